package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"golang.org/x/sys/unix"

	"bitfall/arcade/durable"
)

const (
	databaseName = "bitfall.db"
	backupName   = "backup.db"
	markName     = databaseName + "-mark" // so that removing bitfall.db* removes it too
)

// A folder is the data folder's files.
type folder struct {
	dir, database, backup, mark string
	// The lock is on the folder itself, which needs no room and no right to write.
	flock *flock.Flock
}

func newFolder(dir string) folder {
	if abs, err := filepath.Abs(dir); err == nil {
		dir = abs
	}
	return folder{
		dir:      dir,
		database: filepath.Join(dir, databaseName),
		backup:   filepath.Join(dir, backupName),
		mark:     filepath.Join(dir, markName),
		flock:    flock.New(dir, flock.SetFlag(os.O_RDONLY)),
	}
}

// lock makes the folder if need be, and claims it until unlock or exit.
func (f folder) lock() error {
	if err := os.MkdirAll(f.dir, 0o755); err != nil {
		return err
	}
	locked, err := f.flock.TryLock()
	if err == nil && !locked {
		return fmt.Errorf("%w: %s; stop it, or give this one its own with --data-dir", errInUse, f.dir)
	}
	return err
}

func (f folder) unlock() {
	_ = f.flock.Close() // exit frees it in any case
}

// lacksRoomFor is false if the file system does not say.
func (f folder) lacksRoomFor(bytes int64) bool {
	var disk unix.Statfs_t
	return unix.Statfs(f.dir, &disk) == nil && disk.Blocks > 0 && disk.Bavail*uint64(disk.Bsize) < uint64(bytes)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// writable asks first, as SQLite opens a read-only file without complaint.
func writable(path string) error {
	if err := unix.Faccessat(unix.AT_FDCWD, path, unix.W_OK, unix.AT_EACCESS); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// fileSize is 0 for a file that is not there.
func fileSize(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// suffixes name the files that make up one database, the main file first.
func suffixes() []string { return []string{"", "-wal", "-shm", "-journal"} }

// setAside renames a database, if there is one, to the first free NAME.damaged-N.
// The main file goes first: without its log it could pass for a sound but older
// database.
func setAside(path string, log *slog.Logger) error {
	target := ""
	for n := 1; target == "" || anyExists(target); n++ {
		target = fmt.Sprintf("%s.damaged-%d", path, n)
		if _, err := os.Lstat(target); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, suffix := range suffixes() {
		if err := os.Rename(path+suffix, target+suffix); err == nil {
			log.Warn("a damaged file was moved aside", "path", target+suffix)
		} else if exists(path + suffix) {
			return err
		}
	}
	return nil
}

func anyExists(path string) bool {
	for _, suffix := range suffixes() {
		if _, err := os.Lstat(path + suffix); err == nil {
			return true
		}
	}
	return false
}

// install has build make a database under a temporary name, and puts it at
// path in such a way that a power cut leaves either the old file or the new.
func install(path string, build func(draft string) error) error {
	draft := path + ".tmp"
	discard(draft)
	defer discard(draft)
	if err := build(draft); err != nil {
		return err
	}
	if err := durable.Sync(draft); err != nil {
		return err
	}
	if err := os.Rename(draft, path); err != nil {
		return err
	}
	return durable.Sync(filepath.Dir(path))
}

func discard(draft string) {
	for _, suffix := range suffixes() {
		_ = os.Remove(draft + suffix) // one that stays makes the build fail
	}
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return errors.Join(err, source.Close())
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close(), source.Close())
}
