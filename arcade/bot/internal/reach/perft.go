package reach

import "bitfall/arcade/engine"

const (
	// perftHeight is the Modern well whose pieces enter with their lowest cells in row 19.
	perftHeight  = 19
	perftCeiling = 48
)

// Counter counts sequences of placements, under the rules by which move generators are compared.
type Counter struct {
	finder Finder
	// Spins counts a T once for each grade of spin that it can have in a place.
	Spins bool
}

// NewCounter prepares a Counter for boards of up to so many rows.
func NewCounter(rows int) *Counter {
	c := &Counter{}
	c.finder.Prepare(engine.NewGeometry(engine.Modern, perftHeight), max(rows, perftCeiling))
	return c
}

// Count is the number of ways to place the whole queue. It does not allocate.
func (c *Counter) Count(b Board, queue []engine.Kind) (leaves uint64) {
	if len(queue) == 0 {
		return 1
	}
	var room [MaxPlacements]Placement
	for _, p := range c.finder.Placements(room[:0], &b, queue[0], c.Spins) {
		after := b
		c.finder.Place(&after, p)
		if len(queue) == 2 && !c.Spins {
			leaves += uint64(c.finder.Count(&after, queue[1]))
		} else {
			leaves += c.Count(after, queue[1:])
		}
	}
	return leaves
}
