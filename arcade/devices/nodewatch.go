package devices

import (
	"cmp"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"

	"bitfall/arcade/text"
)

// udevDelay gives udev time to set the permissions of a new node.
const udevDelay = 500 * time.Millisecond

// nodeWatch keeps the warning about unreadable devices up to date. SDL says
// nothing of a device that it cannot open, so /dev/input is watched directly.
type nodeWatch struct {
	current atomic.Pointer[unreadableNames]
	watcher *fsnotify.Watcher // nil when the folder cannot be watched
}

// unreadableNames holds, for each way of running, the name of a device that is needed and cannot be read.
type unreadableNames struct{ desktop, console string }

func watchNodes(sys system) *nodeWatch {
	w := &nodeWatch{}
	w.scan(sys)
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return w
	}
	if watcher.Add(sys.inputDir()) != nil {
		_ = watcher.Close() // it watches nothing
		return w
	}
	w.watcher = watcher
	go w.run(sys)
	return w
}

func (w *nodeWatch) run(sys system) {
	var due <-chan time.Time
	for open := true; open; {
		select {
		case _, open = <-w.watcher.Events:
			due = time.After(udevDelay)
		case _, open = <-w.watcher.Errors:
			due = time.After(udevDelay)
		case <-due:
			w.scan(sys)
		}
	}
}

func (w *nodeWatch) scan(sys system) {
	var found unreadableNames
	for _, node := range sys.unreadable() {
		name := cmp.Or(node.name, node.path)
		if node.joystick {
			found.desktop = cmp.Or(found.desktop, name)
		}
		if node.joystick || node.keyboard {
			found.console = cmp.Or(found.console, name)
		}
	}
	w.current.Store(&found)
}

func unreadableWarning(name string) text.Message {
	if name == "" {
		return text.Message{}
	}
	return text.New("controls.unreadable", text.Word("device", name))
}

// unreadable returns the name of a device to warn of, or "".
func (w *nodeWatch) unreadable(console bool) string {
	if console {
		return w.current.Load().console
	}
	return w.current.Load().desktop
}

func (w *nodeWatch) close() {
	if w.watcher != nil {
		_ = w.watcher.Close() // nothing is left to do about a failure
	}
}
