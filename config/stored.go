package config

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"

	"bitfall/arcade/durable"
	"bitfall/config/lenient"
)

// What the data folder holds.
const (
	editsName       = "menu-edits.json"
	editsBackupName = "menu-edits.backup.json"
	editsVersion    = 1
	lastGoodFolder  = "last-good"
)

// editsFile is the stored form of the menu's edits.
type editsFile struct {
	Version int `json:"version"`
	// Config is the file that the edits were last laid over, or empty for the defaults.
	Config string `json:"config"`
	// Lost says that earlier edits could not be recovered, and that the operator has changed nothing since.
	Lost  bool   `json:"lost,omitempty"`
	Edits []edit `json:"edits"`
}

// editStore is the edits in memory, and what is known of their file.
type editStore struct {
	editsFile
	dir string
	// onDisk is the file as it was last read or written.
	onDisk []byte
	// damaged says that onDisk has still to be set aside, and restored that the backup stood in for it.
	damaged, restored bool
	// untouchable says why the file may not be replaced, if so.
	untouchable string
}

// openEdits only reads. Nothing that it finds is fatal.
func openEdits(dir string) *editStore {
	e := &editStore{dir: dir}
	if dir == "" {
		return e
	}
	text, err := readAtMost(filepath.Join(dir, editsName), lenient.MaxSize)
	if missing(err) {
		return e
	}
	e.onDisk = text
	stored, sound := decodeEdits(text)
	switch {
	case err != nil:
		e.untouchable = "cannot be read (" + reason(err) + ")"
	case stored.Version > editsVersion:
		e.untouchable = "is from a newer Bitfall"
	default:
		e.damaged = !sound
	}
	if !sound {
		backup, _ := readAtMost(filepath.Join(dir, editsBackupName), lenient.MaxSize) // no backup is an unsound one
		if stored, e.restored = decodeEdits(backup); !e.restored {
			stored = editsFile{Lost: true}
		}
	}
	e.editsFile = stored
	return e
}

func decodeEdits(text []byte) (stored editsFile, sound bool) {
	err := json.Unmarshal(text, &stored)
	return stored, err == nil && stored.Version >= 1
}

func (e *editStore) warnings() (lines []string) {
	if e.untouchable != "" {
		lines = append(lines,
			fmt.Sprintf("%s %s, so it is left alone and menu changes are not saved", editsName, e.untouchable))
	} else if e.restored {
		lines = append(lines, editsName+" was damaged; its backup is in use")
	}
	if e.Lost {
		lines = append(lines, "the menu's settings were lost: check the price and free play, and set them again")
	}
	return lines
}

// save writes the edits and their backup, if they differ from the file.
func (e *editStore) save() error {
	if e.dir == "" || e.untouchable != "" || e.onDisk == nil && len(e.Edits) == 0 {
		return nil
	}
	e.Version, e.Edits = editsVersion, append([]edit{}, e.Edits...)
	text, err := json.MarshalIndent(e.editsFile, "", "  ")
	if text = append(text, '\n'); err != nil || bytes.Equal(text, e.onDisk) && !e.damaged {
		return err
	}
	// The damaged file is copied and then replaced, so that no power cut leaves the folder looking as if it had no edits.
	if e.damaged {
		name := fmt.Sprintf("menu-edits.damaged-%s.json", digest(e.onDisk))
		if err := durable.WriteFile(filepath.Join(e.dir, name), e.onDisk, 0o644); err != nil {
			return err
		}
		e.damaged = false
	}
	for _, name := range []string{editsBackupName, editsName} {
		if err := durable.WriteFile(filepath.Join(e.dir, name), text, 0o644); err != nil {
			return err
		}
	}
	e.onDisk = text
	return nil
}

func digest(data []byte) string { return fmt.Sprintf("%.6x", sha256.Sum256(data)) }

// lastGoodPath is where the last good copy of one config is kept.
func (s Source) lastGoodPath(path string) string {
	return filepath.Join(s.DataDir, lastGoodFolder, digest([]byte(fullPath(path)))+".toml")
}

func (s Source) lastGood(path string) (text []byte, found bool) {
	if s.DataDir == "" || path == "" {
		return nil, false
	}
	text, err := readAtMost(s.lastGoodPath(path), lenient.MaxSize+1)
	return text, err == nil
}

// lastUsed is the first of the files searched for that a cabinet has run on, or "".
func (s Source) lastUsed() string {
	for _, path := range s.candidates() {
		if _, found := s.lastGood(path); found {
			return path
		}
	}
	return ""
}
