package replay

import (
	"encoding/binary"
	"math"

	"bitfall/arcade/engine"
)

// A Recorder has room from the start for half an hour, with a change of buttons every other tick.
const (
	roomTicks    = 30 * 60 * engine.TicksPerSecond
	roomRuns     = roomTicks / 2
	roomIdleRuns = roomTicks/math.MaxUint8 + 1
)

// Recorder plays a match and keeps what it takes to play it again. It is not safe for concurrent use.
type Recorder struct {
	match  *engine.Match
	ticks  int
	tracks [2]track

	sum digest
	// lowBytes has the digest's low byte for each tick that finished, and checkpoints the whole of it now and then.
	lowBytes, checkpoints []byte
}

// Record begins a match. Its rules must be valid.
func Record(setup engine.Setup) *Recorder {
	r := &Recorder{
		match:       engine.NewMatch(setup),
		tracks:      [2]track{1: newTrack(roomIdleRuns)},
		lowBytes:    make([]byte, 0, roomTicks),
		checkpoints: make([]byte, 0, checkpointsSize(roomTicks)),
	}
	for side := range r.match.Sides() {
		r.tracks[side] = newTrack(roomRuns)
	}
	return r
}

// Match is the match as it stands. Only the Recorder may step it.
func (r *Recorder) Match() *engine.Match { return r.match }

// Step plays and records one tick. The buttons are kept first, so that a replay reaches a tick that panicked.
func (r *Recorder) Step(buttons [2]engine.Buttons) {
	if r.ticks == maxTicks || r.interrupted() {
		r.match.Step(buttons)
		return
	}
	if r.match.Sides() == 1 {
		buttons[1] = 0
	}
	r.tracks[0].add(buttons[0])
	r.tracks[1].add(buttons[1])
	r.ticks++

	r.match.Step(buttons)

	r.sum = r.sum.with(r.match)
	r.lowBytes = append(r.lowBytes, byte(r.sum))
	if r.ticks%checkpointTicks == 0 {
		r.checkpoints = binary.BigEndian.AppendUint32(r.checkpoints, uint32(r.sum))
	}
}

// interrupted reports whether the last tick recorded never finished.
func (r *Recorder) interrupted() bool { return len(r.lowBytes) < r.ticks }
