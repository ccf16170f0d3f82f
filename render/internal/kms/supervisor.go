package kms

import "slices"

// Times are counted in frames.
const (
	second = 60
	// Attempts to open the display are from firstPause to longestPause apart, as each leaves the keyboard
	// unread for a moment.
	firstPause, longestPause = 2 * second, 32 * second
	// A picture is lost when so many flips fail in a row, and sound again when so many succeed.
	lostAfter, soundAfter = second, 60 * second
	// maxLosses is how often a picture may be lost, with no sound spell between, before opening it again is no use.
	maxLosses = 3
)

// Action is what a window should do before it draws.
type Action uint8

// The actions.
const (
	CarryOn Action = iota
	// Restart stops SDL's video and starts it again, which is the only time that it looks at the sockets.
	Restart
	// Suspend closes the window, until a Restart.
	Suspend
	// GiveUp means that there is a monitor, and no way to put a picture on it.
	GiveUp
)

// Supervisor decides when a display is opened again.
type Supervisor struct {
	// known are the sockets as of the last frame.
	known []Socket
	// waiting says that no window is open. The next attempt is due when waited reaches pause.
	waiting       bool
	waited, pause int
	// failed and flipped count flips in a row.
	failed, flipped, losses int
}

// NewSupervisor starts from the sockets that have a monitor before the first attempt.
func NewSupervisor(connected []Socket) Supervisor { return Supervisor{known: connected} }

// Opened takes the result of an attempt to open the display.
func (s *Supervisor) Opened(ok bool) {
	s.waiting, s.waited, s.failed, s.flipped = !ok, 0, 0, 0
	if ok {
		s.pause = 0
	} else {
		s.pause = min(max(2*s.pause, firstPause), longestPause)
	}
}

// Flipped takes the result of showing a frame.
func (s *Supervisor) Flipped(ok bool) {
	if !ok {
		s.failed, s.flipped = s.failed+1, 0
		return
	}
	s.failed, s.flipped = 0, min(s.flipped+1, soundAfter)
	if s.flipped == soundAfter {
		s.losses = 0
	}
}

// Waiting reports whether no window is open.
func (s *Supervisor) Waiting() bool { return s.waiting }

// Next is called once a frame on a console, with the sockets that have a monitor.
func (s *Supervisor) Next(connected []Socket) Action {
	changed := !slices.Equal(connected, s.known)
	s.known = connected
	switch {
	case len(connected) == 0 && s.failed >= lostAfter:
		s.Opened(false)
		return Suspend
	case len(connected) == 0:
		// Some monitors say that they are gone whenever they change mode, so a window that works is kept.
		return CarryOn
	case changed:
		s.pause, s.losses = 0, 0
		return Restart
	case s.failed < lostAfter:
		return s.retryAfter(s.pause)
	case s.losses == maxLosses:
		return GiveUp
	}
	s.losses++
	return Restart
}

// NextOnDesktop is Next where a display server has the sockets, and attempts cost nothing.
func (s *Supervisor) NextOnDesktop() Action { return s.retryAfter(firstPause) }

func (s *Supervisor) retryAfter(pause int) Action {
	if !s.waiting {
		return CarryOn
	}
	s.waited++
	if s.waited < pause {
		return CarryOn
	}
	return Restart
}
