package link

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"bitfall/arcade/internal/link/status"
)

// lookInterval is how soon a running cabinet notices that a command has joined or left a venue.
const lookInterval = 500 * time.Millisecond

// Link is a cabinet's standing with its venue. While the cabinet is lone it holds no socket and no goroutine,
// only a timer that looks at the membership's file.
type Link struct {
	dir    string
	log    *slog.Logger
	status atomic.Pointer[status.Status]

	ctx  context.Context
	stop context.CancelFunc
	// jobs are what the operator menu has begun, and application the join among them, or nil.
	jobs        sync.WaitGroup
	application atomic.Pointer[application]

	// mutex guards the rest. It is held over the disk and the end of a session, so the frame loop never takes it.
	mutex    sync.Mutex
	features []Feature
	timer    *time.Timer
	// seen is the file as it was last read, or nil.
	seen  fs.FileInfo
	saved Saved
	// endSession is set while a session runs, and returns once it has stopped.
	endSession func()
}

// Open reads the membership in a data folder, so that Status is right from the first frame. Start and Close follow.
func Open(dir string, log *slog.Logger) *Link {
	l := &Link{dir: dir, log: log}
	l.ctx, l.stop = context.WithCancel(context.Background())
	l.status.Store(&status.Status{})
	l.read()
	return l
}

// Status never waits or allocates. A new one is a new pointer.
func (l *Link) Status() *status.Status { return l.status.Load() }

// Start serves the features on each connection, whenever the cabinet is a member, now or later.
func (l *Link) Start(features ...Feature) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.features = features
	l.beginSession()
	l.timer = time.AfterFunc(lookInterval, l.look)
}

// Close returns once every Feature has stopped.
func (l *Link) Close() {
	l.stop()
	l.jobs.Wait()
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.timer != nil {
		l.timer.Stop()
	}
	l.stopSession()
}

func (l *Link) change(change func(*status.Status)) {
	for {
		before := l.status.Load()
		after := *before
		if change(&after); l.status.CompareAndSwap(before, &after) {
			return
		}
	}
}

func (l *Link) look() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.ctx.Err() != nil {
		return
	}
	if now := l.stat(); !sameFile(now, l.seen) {
		l.read()
		l.beginSession()
	}
	l.timer.Reset(lookInterval)
}

// refresh is look for a file that is known to have changed.
func (l *Link) refresh() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.read()
	l.beginSession()
}

func (l *Link) stat() fs.FileInfo {
	info, _ := os.Stat(filepath.Join(l.dir, FileName)) // Load reports why not
	return info
}

func sameFile(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size()
}

// read takes up the file. A session that is connected goes on, unless the file now names another venue or key.
func (l *Link) read() {
	l.seen = l.stat()
	saved, err := Load(l.dir)
	if errors.Is(err, fs.ErrPermission) {
		l.seen = nil // root may be about to hand it over
	}
	if err != nil && l.Status().Trouble != status.Unreadable {
		l.log.Error("the venue's membership cannot be read, so this cabinet plays alone", "error", err)
	}
	same := saved.Key == l.saved.Key && saved.Hub == l.saved.Hub
	if l.saved = saved; same && l.Status().State == status.Connected {
		return
	}
	l.stopSession()
	l.change(func(s *status.Status) {
		if s.State != status.Joining || saved.Hub != "" && !saved.Removed {
			describe(s, saved)
		}
		if err != nil {
			s.Trouble = status.Unreadable
		}
	})
}

// describe is how a cabinet stands while it has no connection.
func describe(s *status.Status, saved Saved) {
	*s = status.Status{Found: s.Found, Searching: s.Searching, Own: s.Own}
	if saved.Hub == "" {
		return
	}
	s.State, s.Cabinet, s.Venue, s.Hub.Name = status.Removed, saved.Key.CabinetID(), saved.Hub, saved.Name
	if len(saved.Addresses) > 0 {
		s.Hub.Address = saved.Addresses[0]
	}
	if !saved.Removed {
		s.State, s.Pages = status.Away, saved.Pages
	}
}

func (l *Link) beginSession() {
	if l.endSession != nil || l.saved.Hub == "" {
		return
	}
	ctx, cancel := context.WithCancel(l.ctx)
	var running sync.WaitGroup
	m := &member{link: l, saved: l.saved}
	running.Go(func() { m.run(ctx) })
	for _, feature := range l.features {
		if attendant, ok := feature.(Attendant); ok {
			running.Go(func() { attendant.Attend(ctx) })
		}
	}
	l.endSession = func() {
		cancel()
		running.Wait()
	}
}

func (l *Link) stopSession() {
	if l.endSession != nil {
		l.endSession()
		l.endSession = nil
	}
}
