// Package kept recognises the files that cabinets keep, so that no command's output is written over one.
package kept

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// maxLinks is as many symbolic links as Linux follows in one path.
const maxLinks = 40

// IsName reports whether a name in a data folder is the cabinet's. The stems take in logs, drafts and damaged
// copies. Case is ignored, as some file systems do.
func IsName(name string) bool {
	stems := []string{
		"bitfall.db", "backup.db", "menu-edits.", "price.json", "seats.json", "clock.json", "last-good",
		"meters.json", "sent-settings.json", "restoring.", "before-restore-", "venue.json", "venue.lock",
		"tournament.json",
	}
	return slices.ContainsFunc(stems, func(stem string) bool { return strings.HasPrefix(strings.ToLower(name), stem) })
}

// IsDataFolder reports whether a cabinet has run on dir.
func IsDataFolder(dir string) bool {
	signs := []string{"bitfall.db", "bitfall.db-mark", "backup.db", "menu-edits.json", "last-good"}
	return slices.ContainsFunc(signs, func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	})
}

// Claims reports whether path leads to a file that the cabinet of dataDir, or any other, keeps or may yet make.
// Call it before this process opens a database: closing any descriptor of that file would drop its locks.
func Claims(dataDir, path string) bool {
	own := Resolve(dataDir)
	// Both count: the name given may be a data folder's own link to a file elsewhere.
	dir, name := filepath.Split(strings.TrimRight(path, "/"))
	if keptByName(own, filepath.Join(Resolve(dir), name)) || keptByName(own, Resolve(path)) {
		return true
	}
	target, err := os.Stat(path)
	return err == nil && target.Mode().IsRegular() && (linkedFrom(own, target) || looksKept(path))
}

func keptByName(own, path string) bool {
	for dir := filepath.Dir(path); dir != path; path, dir = dir, filepath.Dir(dir) {
		if IsName(filepath.Base(path)) && (dir == own || IsDataFolder(dir)) {
			return true
		}
	}
	return false
}

// linkedFrom reports whether a data folder holds the target under one of its own names.
func linkedFrom(dir string, target fs.FileInfo) bool {
	folder := os.DirFS(dir)
	names, _ := fs.Glob(folder, "*") // the patterns are sound
	below, _ := fs.Glob(folder, "last-good/*")
	return slices.ContainsFunc(append(names, below...), func(name string) bool {
		info, err := fs.Stat(folder, name)
		return err == nil && IsName(name) && os.SameFile(info, target)
	})
}

// looksKept knows a database, its log and the JSON files by their first bytes, wherever a link or a copy has put them.
func looksKept(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, 64)) // what cannot be read is not known
	signatures := []string{
		"SQLite format 3\x00", "\x37\x7f\x06\x82", "\x37\x7f\x06\x83",
		"{\n  \"version\": 1,\n  \"config\":", "{\n  \"version\": 1,\n  \"seats\":",
	}
	return slices.ContainsFunc(signatures, func(s string) bool { return bytes.HasPrefix(start, []byte(s)) })
}

// Resolve returns the absolute path that a write to path would reach, even through a link to nothing yet.
func Resolve(path string) string {
	if !filepath.IsAbs(path) {
		// Joining would clean away a ".." that follows a link.
		working, _ := os.Getwd()
		path = working + "/" + path
	}
	return resolve(path, maxLinks)
}

func resolve(path string, links int) string {
	resolved, err := filepath.EvalSymlinks(path)
	if err == nil {
		return resolved
	}
	dir, name := filepath.Split(strings.TrimRight(path, "/"))
	// A loop of links, or the like, cannot be written to either.
	if dir == "" || links == 0 || !errors.Is(err, fs.ErrNotExist) {
		return filepath.Clean(path)
	}
	dir = resolve(dir, links)
	target, err := os.Readlink(filepath.Join(dir, name))
	if err != nil {
		return filepath.Join(dir, name)
	}
	if !filepath.IsAbs(target) {
		target = dir + "/" + target
	}
	return resolve(target, links-1)
}

// GiveToOwner lets a service read what a command run by root has written in its folder.
func GiveToOwner(path string) {
	if info, err := os.Stat(filepath.Dir(path)); err == nil && os.Geteuid() == 0 {
		if owner, ok := info.Sys().(*syscall.Stat_t); ok {
			_ = os.Lchown(path, int(owner.Uid), int(owner.Gid)) // some file systems have no owners
		}
	}
}
