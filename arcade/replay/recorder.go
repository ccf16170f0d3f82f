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
	tracks []track

	sum digest
	// lowBytes has the digest's low byte for each tick that finished, and checkpoints the whole of it now and then.
	lowBytes, checkpoints []byte
}

// Record begins a match. Its rules must be valid.
func Record(setup engine.Setup) *Recorder {
	r := &Recorder{
		match:       engine.NewMatch(setup),
		tracks:      make([]track, trackCount(&setup)),
		lowBytes:    make([]byte, 0, roomTicks),
		checkpoints: make([]byte, 0, checkpointsSize(roomTicks)),
	}
	for side := range r.tracks {
		runs := roomRuns
		if side >= int(r.match.Sides()) {
			runs = roomIdleRuns
		}
		r.tracks[side] = newTrack(runs)
	}
	return r
}

// Match is the match as it stands. Only the Recorder may step it.
func (r *Recorder) Match() *engine.Match { return r.match }

// Step plays and records one tick, with the buttons held on sides 0 and 1.
func (r *Recorder) Step(buttons [2]engine.Buttons) { r.StepAll(buttons[:]) }

// StepAll plays and records one tick. A side past the end of the slice holds no buttons.
// The buttons are kept first, so that a replay reaches a tick that panicked.
func (r *Recorder) StepAll(buttons []engine.Buttons) {
	if r.ticks == tickLimit(len(r.tracks)) || r.interrupted() {
		r.match.StepAll(buttons)
		return
	}
	var held [engine.MaxSides]engine.Buttons
	copy(held[:r.match.Sides()], buttons)
	for side := range r.tracks {
		r.tracks[side].add(held[side])
	}
	r.ticks++

	r.match.StepAll(buttons)

	r.sum = r.sum.with(r.match)
	r.lowBytes = append(r.lowBytes, byte(r.sum))
	if r.ticks%checkpointTicks == 0 {
		r.checkpoints = binary.BigEndian.AppendUint32(r.checkpoints, uint32(r.sum))
	}
}

// interrupted reports whether the last tick recorded never finished.
func (r *Recorder) interrupted() bool { return len(r.lowBytes) < r.ticks }
