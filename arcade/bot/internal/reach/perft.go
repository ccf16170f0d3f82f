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
func (c *Counter) Count(b *Board, queue []engine.Kind) uint64 {
	if len(queue) == 0 {
		return 1
	}
	if len(queue) == 1 && !c.Spins {
		c.finder.Find(b, queue[0])
		return uint64(c.finder.Count())
	}
	return c.branch(b, queue)
}

func (c *Counter) branch(b *Board, queue []engine.Kind) (leaves uint64) {
	// Room for all but contrived boards, which spill to the heap.
	var room [128]Placement
	for _, p := range c.finder.Placements(room[:0], b, queue[0], c.Spins) {
		after := *b
		c.finder.Place(&after, p)
		leaves += c.Count(&after, queue[1:])
	}
	return leaves
}
