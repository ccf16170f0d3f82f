package config

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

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
	// onDisk and backupOnDisk are the files as they were last read or written. backup is empty unless it was sound.
	onDisk, backupOnDisk []byte
	backup               editsFile
	// damaged says that onDisk has still to be set aside, and restored that the backup stood in for it.
	damaged, restored bool
	// doubted says that the edits may not be those that were last saved, and priceHeld that the price was put back.
	doubted, priceHeld bool
	// A file that is unreadable, or from a newer release, may not be replaced.
	unreadable error
	newer      bool
}

// openEdits only reads. Nothing that it finds is fatal. saved is the digest of what was last saved, if that is known.
func openEdits(dir, saved string) *editStore {
	e := &editStore{dir: dir}
	if dir == "" {
		return e
	}
	e.backupOnDisk, _ = readAtMost(filepath.Join(dir, editsBackupName), lenient.MaxSize) // none is an unsound one
	backup, backupSound := decodeEdits(e.backupOnDisk)
	if backupSound {
		e.backup = backup
	}
	e.onDisk, e.unreadable = readAtMost(filepath.Join(dir, editsName), lenient.MaxSize)
	if missing(e.unreadable) { // the operator's way to forget the edits, or damage
		e.unreadable, e.doubted = nil, saved != "" || e.backupOnDisk != nil
		return e
	}
	stored, sound := decodeEdits(e.onDisk)
	e.newer = stored.Version > editsVersion
	switch {
	case sound && (bytes.Equal(e.onDisk, e.backupOnDisk) || digest(e.onDisk) == saved):
		e.editsFile = stored
	case backupSound && (!sound || digest(e.backupOnDisk) == saved):
		e.editsFile, e.restored, e.doubted = backup, true, digest(e.backupOnDisk) != saved
	case sound:
		e.editsFile, e.doubted = stored, true
	default:
		e.Lost, e.doubted = true, true
	}
	e.damaged = (!sound || e.restored) && !e.untouchable()
	return e
}

func (e *editStore) untouchable() bool { return e.unreadable != nil || e.newer }

// decodeEdits is strict with its own version, in which a misspelt name can only be damage.
func decodeEdits(content []byte) (stored editsFile, sound bool) {
	if err := json.Unmarshal(content, &stored); stored.Version > editsVersion {
		return stored, err == nil
	}
	sound = decodeStrictly(content, &stored)
	return stored, sound && stored.Version == editsVersion && stored.Edits != nil
}

func decodeStrictly[T any](content []byte, into *T) bool {
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.DisallowUnknownFields()
	return json.Valid(content) && decoder.Decode(into) == nil
}

func encode[T any](stored T) ([]byte, error) {
	content, err := json.MarshalIndent(stored, "", "  ")
	return append(content, '\n'), err
}

// save writes the edits and their backup, if either differs.
func (e *editStore) save() error {
	if e.dir == "" || e.untouchable() || e.onDisk == nil && e.backupOnDisk == nil && len(e.Edits) == 0 {
		return nil
	}
	e.Version, e.Edits = editsVersion, append([]edit{}, e.Edits...)
	content, err := encode(e.editsFile)
	if err != nil || bytes.Equal(content, e.onDisk) && bytes.Equal(content, e.backupOnDisk) && !e.damaged {
		return err
	}
	// The damaged file is copied and then replaced, so that no power cut leaves the folder looking as if it had no edits.
	if e.damaged {
		name := fmt.Sprintf("menu-edits.damaged-%s.json", digest(e.onDisk))
		if err := durable.WriteFile(filepath.Join(e.dir, name), e.onDisk, e.mode()); err != nil {
			return err
		}
		e.damaged = false
	}
	for _, name := range []string{editsBackupName, editsName} {
		if err := durable.WriteFile(filepath.Join(e.dir, name), content, e.mode()); err != nil {
			return err
		}
	}
	e.onDisk, e.backupOnDisk = content, content
	return nil
}

// mode keeps a PIN from the machine's other users.
func (e *editStore) mode() fs.FileMode {
	if slices.ContainsFunc(e.Edits, func(ed edit) bool { return ed.Key == "cabinet.pin" }) {
		return 0o600
	}
	return 0o644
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
