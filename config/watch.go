package config

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	"github.com/fsnotify/fsnotify"
)

// A watch notices changes to some files. It listens to their folders, because editors save by renaming.
// Comparing stamps catches the rest: a folder that is replaced, a network mount, a system out of watches.
type watch struct {
	notifier *fsnotify.Watcher
	events   <-chan fsnotify.Event
	errors   <-chan error
	// paths has the files, and the targets of those that are links.
	paths  []string
	stamps []os.FileInfo
}

func newWatch(log *slog.Logger) *watch {
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		log.Warn("cannot watch the config; checking it every few seconds instead", "error", err)
		return &watch{}
	}
	return &watch{notifier: notifier, events: notifier.Events, errors: notifier.Errors}
}

// follow watches these files, and takes them as they are now to be unchanged.
func (w *watch) follow(files []string) {
	w.paths = nil
	for _, file := range files {
		file = fullPath(file)
		w.paths = append(w.paths, file)
		if target, err := filepath.EvalSymlinks(file); err == nil && target != file {
			w.paths = append(w.paths, target)
		}
	}
	if w.notifier != nil {
		for _, path := range w.paths {
			_ = w.notifier.Add(filepath.Dir(path)) // a folder that is not there is left to the stamps
		}
	}
	w.stamps = mapped(w.paths, stamp)
}

// concerns goes by the name alone, as a folder that is reached by two paths reports only one of them.
func (w *watch) concerns(event fsnotify.Event) bool {
	_, isMessages := messageFileNamed(filepath.Base(event.Name))
	return isMessages || slices.ContainsFunc(w.paths, func(path string) bool {
		return filepath.Base(path) == filepath.Base(event.Name)
	})
}

// changed reports whether any file differs from when it was last looked at.
func (w *watch) changed() bool {
	before := w.stamps
	w.stamps = mapped(w.paths, stamp)
	return !slices.EqualFunc(before, w.stamps, func(a, b os.FileInfo) bool {
		if a == nil || b == nil {
			return a == b
		}
		return os.SameFile(a, b) && a.Size() == b.Size() && a.Mode() == b.Mode() && a.ModTime().Equal(b.ModTime())
	})
}

// stamp is nil for anything but a plain file: a pipe cannot be read twice.
func stamp(path string) os.FileInfo {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return info
	}
	return nil
}

func (w *watch) close() {
	if w.notifier != nil {
		_ = w.notifier.Close() // there is nothing to lose
	}
}
