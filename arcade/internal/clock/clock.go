// Package clock is the cabinet's own clock: the machine's, plus a correction that is kept in the data folder.
//
// The packaged service may not set the machine's clock. It has no CAP_SYS_TIME, its filter leaves out systemd's
// @clock calls, and timedated wants an administrator's password. A correction needs no rights anywhere.
package clock

import (
	"log/slog"
	"sync"
	"time"

	"bitfall/arcade/internal/schedule"
)

const (
	// leastJump tells a clock that was set from one that drifted.
	leastJump = time.Minute
	// lifetimeYears after the build, a date is taken for a fault: a clock chip that fails can read 2165.
	lifetimeYears = 50
)

// Clock implements schedule.Clock.
type Clock struct {
	machine Machine
	file    *file
	zones   zones

	mu     sync.Mutex
	stored correction
	// bootedAt is the machine's time less its uptime, which moves only when someone sets that clock.
	bootedAt time.Time
	// networked stays set once it is, as the clock keeps good time after the network has gone.
	networked bool
}

// Open reads the correction in a data folder. Nothing is written unless KeepChanges is called.
func Open(dir string, machine Machine) *Clock {
	c := &Clock{machine: machine, file: newFile(dir), zones: zones{dir: machine.ZoneDir}}
	c.stored, c.bootedAt = c.file.read(), machine.Now().Round(0).Add(-machine.Uptime())
	// A machine whose date was impossible, and no longer is, has been put right.
	if c.stored.Offset != 0 && c.impossible(time.Unix(c.stored.MachineTime, 0)) && !c.impossible(machine.Now()) {
		c.stored = correction{}
	}
	c.followNetwork()
	return c
}

// KeepChanges starts saving, in the background. The function that it returns waits a moment for the last save.
func (c *Clock) KeepChanges(log *slog.Logger) (stop func()) {
	c.file.nudge() // Open may have dropped the correction
	return c.file.keep(log, func() correction {
		c.mu.Lock()
		defer c.mu.Unlock()
		return c.stored
	})
}

// Now is the corrected time.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now()
}

// now also notices that the machine's clock was set, which takes the place of any correction.
func (c *Clock) now() time.Time {
	now := c.machine.Now().Round(0)
	bootedAt := now.Add(-c.machine.Uptime())
	if bootedAt.Sub(c.bootedAt).Abs() > leastJump && !c.stored.Networked {
		c.store(correction{Boot: c.machine.Boot})
	}
	c.bootedAt = bootedAt
	return time.Unix(now.Unix()+c.stored.Offset, int64(now.Nanosecond())).In(now.Location())
}

func (c *Clock) store(next correction) {
	if next != c.stored {
		c.stored = next
		c.file.nudge()
	}
}

// followNetwork drops a correction that was made for want of a time server.
func (c *Clock) followNetwork() {
	c.networked = c.networked || c.machine.Networked()
	if c.networked && !c.stored.Networked {
		c.store(correction{})
	}
}

func (c *Clock) impossible(t time.Time) bool {
	return t.Before(c.machine.Built) || t.After(c.machine.Built.AddDate(lifetimeYears, 0, 0))
}

// Check implements schedule.Clock.
func (c *Clock) Check(newestRecord time.Time) schedule.ClockState {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.followNetwork()
	now := c.now()
	// A clock that went back is still wrong when it has caught up with the record, and after a restart.
	// An impossible date needs no such memory: it ends only when the clock is set.
	if next := c.stored; !c.networked && !c.impossible(now) && schedule.Behind(now, newestRecord) {
		next.WentBack = true
		c.store(next)
	}
	state := schedule.ClockState{Corrected: c.stored.Offset != 0, Networked: c.networked}
	switch {
	case c.impossible(now):
		state.Doubt = schedule.Impossible
	case c.networked:
	case c.stored.Lost:
		state.Doubt = schedule.CorrectionLost
	case c.stored.WentBack:
		state.Doubt = schedule.WentBack
	case !c.machine.KeepsTime && c.stored.Boot != c.machine.Boot:
		state.Doubt = schedule.Unset
	}
	return state
}

// Set implements schedule.Clock.
func (c *Clock) Set(now time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now() // so that an earlier jump does not undo this
	machine := c.machine.Now().Unix()
	next := correction{Offset: now.Unix() - machine, MachineTime: machine, Boot: c.machine.Boot, Networked: c.networked}
	// The operator can set only whole minutes, and the machine may know the seconds.
	if max(next.Offset, -next.Offset) < 60 {
		next.Offset = 0
	}
	c.store(next)
}

// Reset implements schedule.Clock.
func (c *Clock) Reset() { c.Set(c.machine.Now()) }

// Countries implements schedule.Clock.
func (c *Clock) Countries() []schedule.Country { return c.zones.list() }
