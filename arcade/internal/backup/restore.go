package backup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"bitfall/arcade/durable"
	"bitfall/arcade/store"
	"bitfall/config"
)

// Scope is how much of a backup is restored.
type Scope uint8

// SettingsOnly leaves the folder's own books, scores and replays, and its place in a venue.
const (
	Everything Scope = iota
	SettingsOnly
)

// ErrInUse means that a cabinet is running on the data folder.
var ErrInUse = errors.New("a cabinet is running on this data folder")

// Restore puts the backup into the data folder of source. It returns a backup of what was there, or else a folder
// with those files.
func (f *File) Restore(source config.Source, scope Scope, now time.Time) (saved string, err error) {
	if !exists(source.DataDir) {
		if err := os.MkdirAll(source.DataDir, 0o755); err != nil {
			return "", err
		}
		defer func() { _ = os.Remove(source.DataDir) }() // it goes only if it is still empty
	}
	unlock, err := lock(source.DataDir)
	if err != nil {
		return "", err
	}
	defer unlock()
	if _, err := newSwap(source, now).finish(); err != nil {
		return "", err
	}
	if err := f.Stage(source, scope); err != nil {
		return "", err
	}
	return newSwap(source, now).finish()
}

// Stage checks the backup's contents and leaves them in the data folder, for Finish to put in place.
// It is for the process that holds that folder. If it fails, nothing has changed.
func (f *File) Stage(source config.Source, scope Scope) error {
	draft := filepath.Join(source.DataDir, draftFolder)
	if err := os.RemoveAll(draft); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(draft) }()
	if err := f.unpack(draft, scope); err != nil {
		return err
	}
	if scope == Everything {
		if err := store.CheckCopy(draft); errors.Is(err, store.ErrNewer) {
			return ErrNewer
		} else if err != nil {
			return unusable("%v", err)
		}
	}
	if err := config.Import(source, draft); errors.As(err, new(syscall.Errno)) {
		return err
	} else if err != nil {
		return unusable("%v", err)
	}
	if err := handOver(draft, source.DataDir); err != nil {
		return err
	}
	return move(draft, filepath.Join(source.DataDir, stagedFolder))
}

// Finish completes a restore that was staged or cut short, and must come before any use of the data folder.
// It returns what Restore does, or "" if there was nothing to do.
func Finish(source config.Source, now time.Time) (saved string, err error) {
	s := newSwap(source, now)
	if !s.pending() {
		return "", nil
	}
	unlock, err := lock(source.DataDir)
	if err != nil {
		return "", err
	}
	defer unlock()
	return s.finish()
}

// AwaitFree gives books that have been closed on a slow disk up to a minute to let go of their folder.
func AwaitFree(dir string) {
	for range 600 {
		if unlock, err := lock(dir); err == nil {
			unlock()
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// lock takes the lock that a running cabinet holds.
func lock(dir string) (unlock func(), err error) {
	l := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if locked, err := l.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("%w: %s; stop it first, or restore from its operator menu", ErrInUse, dir)
	}
	return func() { _ = l.Close() }, nil
}

// handOver syncs a tree. If root made it, it is given to the owner of the data folder, who must be able to write there.
func handOver(tree, dataDir string) error {
	info, err := os.Stat(dataDir)
	if err != nil {
		return err
	}
	owner := info.Sys().(*syscall.Stat_t)
	return filepath.WalkDir(tree, func(path string, _ fs.DirEntry, err error) error {
		if err == nil && os.Geteuid() == 0 && owner.Uid != 0 {
			err = os.Lchown(path, int(owner.Uid), int(owner.Gid))
		}
		if err != nil {
			return err
		}
		return durable.Sync(path)
	})
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
