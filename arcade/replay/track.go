package replay

import (
	"math"

	"bitfall/arcade/engine"
)

// track is one side's buttons, as runs: buttons[i] is held for lengths[i] ticks, at least 1.
// The two are kept apart because each compresses better alone.
type track struct{ buttons, lengths []byte }

// minTracks is the fewest tracks in a file. A match of one side stores an idle second one.
const minTracks = 2

func trackCount(setup *engine.Setup) int {
	if setup.Format == engine.Battle {
		return min(max(setup.Sides, minTracks), engine.MaxSides)
	}
	return minTracks
}

// tickLimit is the most ticks that a file holds with this many tracks.
func tickLimit(tracks int) int { return maxTicks * minTracks / tracks }

func newTrack(runs int) track {
	return track{buttons: make([]byte, 0, runs), lengths: make([]byte, 0, runs)}
}

func (t *track) add(held engine.Buttons) {
	if last := len(t.buttons) - 1; last >= 0 && t.buttons[last] == byte(held) && t.lengths[last] < math.MaxUint8 {
		t.lengths[last]++
		return
	}
	t.buttons, t.lengths = append(t.buttons, byte(held)), append(t.lengths, 1)
}

// lasts reports whether the track is well formed, and exactly this long.
func (t *track) lasts(ticks int) bool {
	for _, length := range t.lengths {
		if length == 0 {
			return false
		}
		ticks -= int(length)
	}
	return ticks == 0 && len(t.buttons) == len(t.lengths)
}

// Cursor reads one side's buttons from the first tick. A copy reads on independently.
type Cursor struct {
	track track
	run   int
	used  byte
}

// Next returns the buttons held in the next tick. It reports false once the recording has ended.
func (c *Cursor) Next() (engine.Buttons, bool) {
	if c.run == len(c.track.buttons) {
		return 0, false
	}
	held := c.track.buttons[c.run]
	c.used++
	if c.used == c.track.lengths[c.run] {
		c.run, c.used = c.run+1, 0
	}
	return engine.Buttons(held), true
}
