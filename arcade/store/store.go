// Package store keeps a ledger in SQLite, and prints it for `bitfall audit`.
//
// Open only reads. Every write, even the making or mending of the database,
// is done by one goroutine behind a queue, so a slow, full or read-only disk
// never holds up start-up or a frame.
package store

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/adrg/xdg"

	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// The reasons for which Open refuses a folder.
var (
	errInUse = errors.New("another Bitfall is using this data folder")
	ErrNewer = errors.New("the database is from a newer Bitfall")
)

// DefaultDir returns the data folder to use when none is named: systemd's
// state directory under a service, else bitfall in the XDG state folder.
func DefaultDir() string {
	if dir, _, _ := strings.Cut(os.Getenv("STATE_DIRECTORY"), ":"); dir != "" {
		return dir
	}
	return filepath.Join(xdg.StateHome, "bitfall")
}

// Owns reports whether a path leads to something already in the data folder, which an export must not overwrite.
func Owns(dir, path string) bool {
	target, err := os.Stat(path)
	if err != nil {
		return false
	}
	// A folder that cannot be listed has nothing to export either.
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		info, err := entry.Info()
		return err == nil && os.SameFile(info, target)
	})
}

// A Store is a data folder in use by a cabinet.
type Store struct {
	ledger *ledger.Ledger
	writer *writer
	close  func() error
}

// timing is the writer's pace.
type timing struct {
	retry       time.Duration // between attempts on a failing disk
	backupDelay time.Duration // from a change to its backup
	backupGap   time.Duration // the least between two backups
	closeBackup time.Duration // allowed for the backup at Close
	closeLimit  time.Duration // allowed for all of Close
}

func normalTiming() timing {
	return timing{
		retry:       2 * time.Second,
		backupDelay: 2 * time.Second,
		backupGap:   time.Minute,
		closeBackup: 400 * time.Millisecond,
		closeLimit:  700 * time.Millisecond,
	}
}

// Open loads the ledger kept in dir and starts saving its changes. It fails
// only if the folder is in use, or with ErrNewer; any other trouble becomes a Warning.
func Open(dir string, now func() time.Time, log *slog.Logger) (*Store, error) {
	return open(dir, now, log, normalTiming())
}

func open(dir string, now func() time.Time, log *slog.Logger, pace timing) (*Store, error) {
	w := newWriter(newFolder(dir), log, pace)
	l, err := w.load(now)
	if err != nil {
		w.folder.unlock()
		return nil, err
	}
	s := &Store{ledger: l, writer: w}
	s.close = sync.OnceValue(s.finish)
	go w.run()
	return s, nil
}

// Ledger returns the ledger, which belongs to the frame loop's goroutine.
func (s *Store) Ledger() *ledger.Ledger { return s.ledger }

// Warning returns the gravest of Warnings as one short line of English, or ""
// when all is well. It is cheap enough for every frame.
func (s *Store) Warning() string {
	faults, losses := s.writer.status.faults(), s.ledger.Losses()
	switch {
	case !faults.saving.IsZero():
		return faults.saving.String()
	case len(losses) > 0:
		return losses[0].Kind.Message().String()
	case !faults.backup.IsZero():
		return faults.backup.String()
	}
	return ""
}

// Warnings returns what is failing now, and each loss that the operator has yet
// to acknowledge. It does not block, and allocates only if there are any.
func (s *Store) Warnings() (warnings []text.Message) {
	faults := s.writer.status.faults()
	if !faults.saving.IsZero() {
		warnings = append(warnings, faults.saving)
	}
	for _, loss := range s.ledger.Losses() {
		warnings = append(warnings, loss.Message())
	}
	if !faults.backup.IsZero() {
		warnings = append(warnings, faults.backup)
	}
	return warnings
}

// Close saves what is waiting and frees the folder, in under a second. Call it
// from the ledger's goroutine. An error means that changes were not saved.
func (s *Store) Close() error { return s.close() }

func (s *Store) finish() error {
	s.ledger.Flush()
	close(s.writer.stop)
	limit := time.After(s.writer.timing.closeLimit)
	poll := time.NewTicker(5 * time.Millisecond)
	defer poll.Stop()
	for {
		select {
		case <-poll.C:
			s.ledger.Flush() // the writer may need the state to mend the database
		case err := <-s.writer.done:
			return s.unsaved(err)
		case <-limit:
			return s.unsaved(errors.New("the disk did not answer in time"))
		}
	}
}

func (s *Store) unsaved(cause error) error {
	if n := len(s.writer.queue.waiting()); n > 0 {
		return fmt.Errorf("could not save the last %d change(s) in %s: %w", n, s.writer.folder.dir, cause)
	}
	return nil
}
