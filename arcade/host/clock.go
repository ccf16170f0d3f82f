package host

import "time"

// Clock is the real clock. Setting the date does not move it.
type Clock struct{ start time.Time }

// NewClock returns a clock that reads zero now.
func NewClock() Clock { return Clock{start: time.Now()} }

// Now is the time since the clock was made.
func (c Clock) Now() time.Duration { return time.Since(c.start) }

// Sleep returns once d has passed, and never before. It does not spin.
func (c Clock) Sleep(d time.Duration) {
	end := c.Now() + d
	// A signal cuts a sleep short, and the Go runtime sends signals of its own.
	for left := d; left > 0; left = end - c.Now() {
		sleepThread(left)
	}
}
