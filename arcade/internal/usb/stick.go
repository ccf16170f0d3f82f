// Package usb does the operator menu's jobs on a USB stick, away from the frame loop.
package usb

import (
	"errors"
	"io"
	"log/slog"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"bitfall/arcade/durable"
	"bitfall/arcade/internal/backup"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
	"bitfall/config"
)

// Parts is what the jobs need. Each is called from the job's goroutine.
type Parts struct {
	Source config.Source
	Find   func() (Mount, error)
	// Books writes the books as CSV.
	Books func(io.Writer) error
	// Restart asks for the cabinet to start again, which puts a staged restore in place.
	Restart func()
	Log     *slog.Logger
}

// Stick does one job at a time, and ignores a request while it is busy. No method blocks.
type Stick struct {
	parts Parts

	mu    sync.Mutex
	state model.StickState
	// staged says that a restore waits for the restart, so that no other job may begin.
	staged bool
}

// New touches no stick until it is given a job.
func New(parts Parts) *Stick { return &Stick{parts: parts} }

// State is how the latest job stands.
func (s *Stick) State() model.StickState {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state
}

// Staged reports whether a restore is waiting for the cabinet to start again.
func (s *Stick) Staged() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.staged
}

// Save writes a backup and the books, under a name that the stick does not have yet.
func (s *Stick) Save(cabinet string, now time.Time) {
	s.start(func(dir string) (model.StickState, error) {
		name := freeName(dir, cabinet, now)
		err := durable.Stream(filepath.Join(dir, name+backup.Extension), func(w io.Writer) error {
			summary, err := backup.Write(w, s.parts.Source, now)
			for _, line := range summary.LeftOut {
				s.parts.Log.Warn("left out of the backup: " + line)
			}
			return err
		})
		if err == nil {
			err = durable.Stream(filepath.Join(dir, name+".csv"), s.parts.Books)
		}
		return model.StickState{Report: text.New("usb.saved", text.Word("file", name))}, err
	})
}

// List looks for backups.
func (s *Stick) List() {
	s.start(func(dir string) (model.StickState, error) {
		found, err := backupsIn(dir)
		if len(found) == 0 {
			return model.StickState{Report: text.New("usb.no_backups")}, err
		}
		return model.StickState{Report: text.New("usb.choose"), Backups: found}, err
	})
}

// Restore stages one of the backups that List found, and asks for a restart.
func (s *Stick) Restore(name string, settingsOnly bool) {
	scope := backup.Everything
	if settingsOnly {
		scope = backup.SettingsOnly
	}
	s.start(func(dir string) (model.StickState, error) {
		file, err := backup.Open(filepath.Join(dir, name))
		if err != nil {
			return model.StickState{}, err
		}
		defer file.Close()
		err = file.Stage(s.parts.Source, scope)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.staged = err == nil
		return model.StickState{}, err
	})
}

type job func(dir string) (model.StickState, error)

func (s *Stick) start(work job) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.state.Busy || s.staged {
		return
	}
	s.state = model.StickState{Busy: true}
	go func() {
		state, err := s.onStick(work)
		if err != nil {
			s.parts.Log.Warn("the job on the USB stick failed", "error", err)
			state = model.StickState{Report: text.New(complaint(err))}
		}
		// What is staged no longer needs the stick, even if that was pulled too soon.
		if s.Staged() {
			state = model.StickState{Report: text.New("usb.restarting")}
			s.parts.Restart()
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.state = state
	}()
}

func (s *Stick) onStick(work job) (model.StickState, error) {
	mount, err := s.parts.Find()
	if err != nil {
		return model.StickState{}, err
	}
	state, err := work(mount.Dir)
	return state, errors.Join(err, mount.Release())
}

func complaint(err error) text.ID {
	switch {
	case errors.Is(err, errNoStick):
		return "usb.no_stick"
	case errors.Is(err, backup.ErrUnusable):
		return "usb.damaged"
	case errors.Is(err, backup.ErrNewer):
		return "usb.newer"
	case errors.Is(err, syscall.ENOSPC):
		return "usb.full"
	case errors.Is(err, syscall.EROFS):
		return "usb.read_only"
	default:
		return "usb.failed"
	}
}
