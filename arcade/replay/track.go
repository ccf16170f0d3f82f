package replay

import (
	"math"

	"bitfall/arcade/engine"
)

// track is one side's buttons, as runs: buttons[i] is held for lengths[i] ticks, at least 1.
// The two are kept apart because each compresses better alone.
type track struct{ buttons, lengths []byte }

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

// cursor reads a track from its start.
type cursor struct {
	track track
	run   int
	used  byte
}

func (c *cursor) next() engine.Buttons {
	held := c.track.buttons[c.run]
	if c.used++; c.used == c.track.lengths[c.run] {
		c.run, c.used = c.run+1, 0
	}
	return engine.Buttons(held)
}
