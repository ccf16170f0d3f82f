package engine

import "sort"

const (
	// MaxRowsPerTick caps gravity, at 20G.
	MaxRowsPerTick = 20
	// MaxSpeedTicks is the largest denominator of a Speed.
	MaxSpeedTicks = 1 << 24
)

// Speed is Rows rows every Ticks ticks. As an exact fraction it never drifts.
type Speed struct{ Rows, Ticks int64 }

// RulesDelay in a Pace leaves that delay as the rules set it.
const RulesDelay = -1

// Pace is how fast the game runs from Level until the curve's next entry.
type Pace struct {
	Level int
	Speed Speed
	// LockDelay and EntryDelay are in ticks, or RulesDelay.
	LockDelay, EntryDelay int
}

// Curve gives the pace of each level. It has at least one entry, in rising order of level.
type Curve []Pace

// At is the pace of a level. The first and last entries hold beyond the ends.
func (c Curve) At(level int) Pace {
	next := sort.Search(len(c), func(i int) bool { return c[i].Level > level })
	return c[max(next-1, 0)]
}
