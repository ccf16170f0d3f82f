package backup

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"bitfall/arcade/durable"
	"bitfall/config"
)

// The new files wait in one folder, whose name says how far the restore has got. Each step can be done again,
// so after a power cut it goes on from there. A draft counts for nothing.
const (
	draftFolder   = "restoring.draft"
	stagedFolder  = "restoring.staged"  // whole and checked; the old files are untouched
	savedFolder   = "restoring.saved"   // the old files are backed up, and are being moved out
	clearedFolder = "restoring.cleared" // the new files are being moved in
	// oldFolder gathers what is replaced, and ends as before-restore-N.
	oldFolder = "restoring.old"
	savedName = "cabinet" + Extension
)

// A swap puts staged files in place of a data folder's own.
type swap struct {
	source config.Source
	now    time.Time
	move   func(from, to string) error
}

func newSwap(source config.Source, now time.Time) swap { return swap{source, now, move} }

// move renames, and makes that outlast a power cut before the next step.
func move(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return errors.Join(durable.Sync(filepath.Dir(to)), durable.Sync(filepath.Dir(from)))
}

func (s swap) path(names ...string) string {
	return filepath.Join(s.source.DataDir, filepath.Join(names...))
}

func (s swap) pending() bool {
	return slices.ContainsFunc([]string{stagedFolder, savedFolder, clearedFolder, oldFolder},
		func(name string) bool { return exists(s.path(name)) })
}

func (s swap) finish() (saved string, err error) {
	for _, step := range []struct {
		folder string
		do     func() error
	}{{stagedFolder, s.saveOld}, {savedFolder, s.moveOut}, {clearedFolder, s.moveIn}} {
		if !exists(s.path(step.folder)) {
			continue
		}
		if err := step.do(); err != nil {
			return "", fmt.Errorf("the restore is unfinished, and goes on at the next start: %w", err)
		}
	}
	return s.nameOld()
}

func (s swap) saveOld() error {
	if err := os.MkdirAll(s.path(oldFolder), 0o755); err != nil {
		return err
	}
	// A folder that is too damaged to be backed up is the one that most needs restoring. Its files are kept in any case.
	_ = durable.Stream(s.path(oldFolder, savedName), func(w io.Writer) error {
		_, err := Write(w, s.source, s.now)
		return err
	})
	if err := handOver(s.path(oldFolder), s.source.DataDir); err != nil {
		return err
	}
	return s.move(s.path(stagedFolder), s.path(savedFolder))
}

// moveOut takes with each file all that the cabinet would check it against.
func (s swap) moveOut() error {
	replaced := []string{configFolder, editsName, "menu-edits.backup.json", "price.json", "last-good", seatsName}
	if exists(s.path(savedFolder, databaseName)) {
		for _, suffix := range []string{"", "-wal", "-shm", "-journal", "-mark"} {
			replaced = append(replaced, databaseName+suffix, "backup.db"+suffix)
		}
	}
	// After a backup from before it joined, a cabinet keeps its key. A new one would count its takings twice.
	if exists(s.path(savedFolder, venueName)) {
		replaced = append(replaced, venueName)
	}
	for _, name := range replaced {
		if !exists(s.path(name)) {
			continue
		}
		if err := s.move(s.path(name), s.path(oldFolder, name)); err != nil {
			return err
		}
	}
	return s.move(s.path(savedFolder), s.path(clearedFolder))
}

func (s swap) moveIn() error {
	entries, err := os.ReadDir(s.path(clearedFolder))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := s.move(s.path(clearedFolder, entry.Name()), s.path(entry.Name())); err != nil {
			return err
		}
	}
	return os.Remove(s.path(clearedFolder))
}

func (s swap) nameOld() (saved string, err error) {
	if !exists(s.path(oldFolder)) {
		return "", nil
	}
	for n := 1; saved == "" || exists(saved); n++ {
		saved = s.path(fmt.Sprint("before-restore-", n))
	}
	if err := s.move(s.path(oldFolder), saved); err != nil {
		return "", err
	}
	if file := filepath.Join(saved, savedName); exists(file) {
		return file, nil
	}
	return saved, nil
}
