package engine

import (
	"cmp"
	"math/bits"
)

// This file is garbage that no rival sent: the rows of GoalDig, and those that rise as pieces are placed.

const (
	// usualDigRows stands in for a Rules.DigRows of 0.
	usualDigRows = 10
	// DigHeadroom is the visible rows that the garbage of GoalDig leaves free.
	DigHeadroom = 4
	// MaxRisingPieces is the largest Rules.RisingPieces.
	MaxRisingPieces = 100
)

// RisingRows says what the rows of Rules.RisingPieces look like.
type RisingRows uint8

const (
	// RisePattern repeats a fixed run of 24 rows, which can be learnt.
	RisePattern RisingRows = iota
	// RiseMessy gives each row one hole, which is never under the last.
	RiseMessy
)

// ground is the state of that garbage.
type ground struct {
	// holes is apart from the dealer, so that garbage cannot disturb the pieces.
	holes Random
	// lastHole is that of the last messy row, plus one.
	lastHole int
	// toDig is the rows of the Field that count towards GoalDig, and dug those that have been cleared.
	toDig RowSet
	dug   int
	// pieces counts the locks that cleared nothing since a row last rose, and risen those rows.
	pieces, risen int
}

func (d *ground) messyRow() Row {
	hole := d.holes.Below(Width)
	if d.lastHole > 0 {
		hole = (d.lastHole + d.holes.Below(Width-1)) % Width
	}
	d.lastHole = hole + 1
	return FullRow &^ ColumnBit(hole)
}

// patternRow is the nth row of RisePattern, from 0.
func patternRow(n int) Row {
	// Each gap is its first column and its width.
	gaps := [...][2]int{
		{0, 1}, {0, 1}, {0, 1}, {0, 1}, {9, 1}, {9, 1}, {9, 1}, {9, 1},
		{0, 2}, {0, 1}, {0, 1}, {8, 2}, {9, 1}, {9, 1},
		{2, 1}, {1, 2}, {1, 1}, {7, 1}, {7, 2}, {8, 1},
		{4, 2}, {4, 2}, {4, 1}, {3, 3},
	}
	gap, row := gaps[n%len(gaps)], FullRow
	for x := range gap[1] {
		row &^= ColumnBit(gap[0] + x)
	}
	return row
}

// pushUp brings a row in under the stack. It reports false if that pushed a cell off the top.
func (g *Game) pushUp(row Row) bool {
	g.tiles.raise(row, g.geometry.ceiling)
	copy(g.veil.left[1:], g.veil.left[:])
	g.unveilRow(0)
	g.ground.toDig <<= 1
	return !g.field.raise(row)
}

// Rising is how many more locks that clear nothing will raise a row, out of how many. Both are 0 if none will.
func (g *Game) Rising() (left, every int) {
	if g.rules.RisingPieces == 0 || g.roll.Begun {
		return 0, 0
	}
	every = max(g.rules.RisingPieces-g.level/masterSection, 1)
	return max(every-g.ground.pieces, 1), every
}

// rise follows each lock. It reports false if a row pushed a cell off the top.
func (g *Game) rise(lock *Lock) bool {
	d := &g.ground
	left, _ := g.Rising()
	if left == 0 || lock.Lines > 0 {
		return true
	}
	if left > 1 {
		d.pieces++
		return true
	}
	row := patternRow(d.risen)
	if g.rules.RisingRows == RiseMessy {
		row = d.messyRow()
	}
	d.pieces, d.risen = 0, d.risen+1
	lock.Risen++
	g.signal(GarbageRose)
	return g.pushUp(row)
}

// dig takes cleared rows out of those to dig.
func (d *ground) dig(cleared RowSet) {
	d.dug += bits.OnesCount64(uint64(d.toDig & cleared))
	for cleared != 0 && d.toDig != 0 {
		y := bits.Len64(uint64(cleared)) - 1
		below := RowSet(1)<<y - 1
		d.toDig, cleared = d.toDig&below|d.toDig>>1&^below, cleared&below
	}
}

// ToDig is the rows of the Field that count towards GoalDig, and how many more wait under the floor.
func (g *Game) ToDig() (rows RowSet, buried int) {
	if g.rules.Goal.Kind != GoalDig {
		return 0, 0
	}
	d := &g.ground
	return d.toDig, max(g.rules.Goal.Amount-d.dug-bits.OnesCount64(uint64(d.toDig)), 0)
}

// DigRowsDue is how many of the buried rows come up when the clear delay ends.
func (g *Game) DigRowsDue() int {
	rows, buried := g.ToDig()
	showing := min(cmp.Or(g.rules.DigRows, usualDigRows), g.rules.Height-DigHeadroom)
	return min(showing-bits.OnesCount64(uint64(rows)), buried)
}

// unearth brings up the rows that are due, and returns how many. A stack at the ceiling keeps them down.
func (g *Game) unearth() (rows int) {
	for due := g.DigRowsDue(); rows < due && g.field.Top() < g.keptRows(); rows++ {
		g.pushUp(g.ground.messyRow())
		g.ground.toDig |= 1
	}
	return rows
}
