package cabinets

import (
	"encoding/json"
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"bitfall/arcade/internal/wire"
)

// The list is true only while a hub holds the lock, so one that was killed leaves nobody online.
const (
	onlineName, onlineLockName = "online.json", "online.lock"
	onlineFormat               = 1
)

type onlineList struct {
	Format   int              `json:"format"`
	Cabinets []wire.CabinetID `json:"cabinets"`
}

// onlineFile tells other processes who is online.
type onlineFile struct {
	dir string
	log *slog.Logger
	// lock is nil until the first list is written.
	lock    *flock.Flock
	written []wire.CabinetID
	failing bool
}

func (f *onlineFile) write(online []wire.CabinetID) {
	if f.lock != nil && slices.Equal(online, f.written) {
		return
	}
	err := f.replace(online)
	if err != nil && !f.failing {
		f.log.Warn("audit cannot be told who is online", "error", err)
	}
	if f.failing = err != nil; err == nil {
		f.written = online
	}
}

func (f *onlineFile) replace(online []wire.CabinetID) error {
	data, err := json.Marshal(onlineList{onlineFormat, online})
	if err != nil {
		return err
	}
	path := filepath.Join(f.dir, onlineName)
	if err := os.WriteFile(path+".tmp", data, 0o600); err != nil {
		return err
	}
	if err := os.Rename(path+".tmp", path); err != nil || f.lock != nil {
		return err
	}
	lock := flock.New(filepath.Join(f.dir, onlineLockName))
	locked, err := lock.TryLock()
	if locked { // or else a reader has it for a moment, and the next round will do
		f.lock = lock
	}
	return err
}

func (f *onlineFile) close() {
	if f.lock != nil {
		_ = f.lock.Close() // exit frees it in any case
	}
}

// ReadOnline returns who is online at the hub that runs in a folder. If none runs there, nobody is.
func ReadOnline(dir string) []wire.CabinetID {
	lock := flock.New(filepath.Join(dir, onlineLockName), flock.SetFlag(os.O_RDONLY))
	free, err := lock.TryRLock()
	_ = lock.Close()
	if free || err != nil {
		return nil
	}
	var list onlineList
	data, err := os.ReadFile(filepath.Join(dir, onlineName))
	if err != nil || json.Unmarshal(data, &list) != nil || list.Format != onlineFormat {
		return nil
	}
	return list.Cabinets
}
