// Package pacer keeps the frame loop in time with the monitor, or else with the clock.
package pacer

import (
	"time"

	"bitfall/arcade/engine"
)

// TickLength is the time that one tick stands for.
const TickLength = time.Second / engine.TicksPerSecond

const (
	// maxCatchUp is the most ticks in one frame. A longer gap was a freeze, and is not made up.
	maxCatchUp = 4
	// minMargin is left between the end of drawing and the monitor's refresh, for the GPU and the scheduler.
	minMargin = 3 * time.Millisecond
	// driftMemory and maxDrift accept a monitor within about 1% of the tick rate.
	driftMemory = 64
	maxDrift    = TickLength * 6 / 10
	// A Present that takes longWait is probably waiting for the monitor.
	longWait = 3 * time.Millisecond
	// Attempts to follow the monitor are between minBackoff and maxBackoff frames apart.
	minBackoff = engine.TicksPerSecond
	maxBackoff = 600 * engine.TicksPerSecond
)

// Pacer decides when each frame starts and how many ticks it runs.
//
// It trusts measurements, because drivers misreport both vsync and the refresh rate. While
// frames come back from Present at the tick rate, it follows the monitor: one tick a frame,
// started as late as is safe. Otherwise it keeps time by the clock.
type Pacer struct {
	due time.Duration
	// byClock is when the next frame would start by the clock alone.
	byClock time.Duration

	following bool
	// shown is when the last Present returned, and drift the recent error of following it.
	shown, drift time.Duration
	// work is the recent worst time from a frame's start to its Present.
	work, margin time.Duration
	// missed is the refreshes that the last frame overran.
	missed int
	// frames counts since following last changed; backoff is how many must pass before another try.
	frames, backoff int
}

// New returns a pacer whose first frame is due now.
func New(now time.Duration) Pacer {
	return Pacer{due: now, byClock: now, margin: minMargin}
}

// Due is when the next frame should start.
func (p *Pacer) Due() time.Duration { return p.due }

// Following reports whether frames are paced by the monitor.
func (p *Pacer) Following() bool { return p.following }

// Begin returns the ticks to run in a frame that starts now, which is no sooner than due.
func (p *Pacer) Begin(now time.Duration) int {
	ticks := 1 + p.missed
	if !p.following {
		ticks = 1 + int((now-p.byClock)/TickLength)
	}
	if ticks > maxCatchUp {
		p.byClock, ticks = now, 1
	}
	p.byClock += time.Duration(ticks) * TickLength
	return ticks
}

// End takes the times at which a frame started, was drawn, and came back from Present.
func (p *Pacer) End(started, drawn, shown time.Duration, vsync bool) {
	p.frames++
	p.work = max(min(drawn-started, TickLength), p.work-p.work/driftMemory)
	if p.following {
		p.measure(shown - p.shown)
	} else if vsync && shown-drawn >= longWait && p.frames > p.backoff {
		p.following, p.frames, p.drift, p.missed = true, 0, 0, 0
	}
	p.shown, p.due = shown, p.byClock
	if !p.following {
		return
	}
	p.due = shown + TickLength - p.work - p.margin
	// Once the monitor has proved itself, the clock is set by it. A failed trial leaves the clock as it was.
	if p.frames > driftMemory {
		p.byClock, p.backoff = p.due, 0
	}
}

// measure judges the interval between two frames while following the monitor.
func (p *Pacer) measure(interval time.Duration) {
	refreshes := max((interval+TickLength/2)/TickLength, 1)
	if p.missed = int(refreshes) - 1; refreshes > maxCatchUp {
		return
	}
	if p.missed > 0 {
		p.margin = min(p.margin+2*time.Millisecond, TickLength)
	} else {
		p.margin = max(p.margin-time.Microsecond, minMargin)
	}
	p.drift += interval - refreshes*TickLength - p.drift/driftMemory
	if p.drift.Abs() <= maxDrift {
		return
	}
	p.backoff = min(max(4*p.backoff, minBackoff), maxBackoff)
	p.following, p.frames = false, 0
}
