package reach

import (
	"math/bits"

	"bitfall/arcade/engine"
)

// Positions here are anchors: a piece's leftmost column and lowest row. Orientations
// that cover the same cells then have the same position, wherever their boxes are.

// lanes is the columns of a map. Those past the well stay empty, so that an index may wrap instead of being checked.
const (
	lanes    = 16
	laneMask = lanes - 1
	maxKicks = 5
)

// positions is a set of anchors for each orientation.
type positions [engine.Orientations][lanes]uint64

// laneSet has a bit for each orientation and column.
type laneSet uint64

func (s laneSet) first() (o engine.Orientation, x int) {
	i := uint(bits.TrailingZeros64(uint64(s)))
	return engine.Orientation(i / lanes % engine.Orientations), int(i % lanes)
}

type offset struct{ x, y int8 }

// form is a piece in one orientation.
type form struct {
	cells [4]offset
	// box is where the anchor lies from the engine's position.
	box offset
	// columns is the number of anchor columns between the walls.
	columns int
	// highest is the top position under the ceiling.
	highest uint64
	// twin is the first orientation with the same cells.
	twin  engine.Orientation
	turns [2]turn
}

// turn is a quarter turn out of a form, with its kicks from anchor to anchor.
type turn struct {
	to         engine.Orientation
	kicks      [maxKicks]offset
	tests      int
	centreRule bool
}

// piece is all that is fixed about one kind.
type piece struct {
	forms [engine.Orientations]form
	// distinct is how many orientations differ. They come first.
	distinct engine.Orientation
	spawn    offset
	spins    bool
	// drops is the placements on an empty board.
	drops int
	// fewest is the least presses to each column, for the distinct orientations.
	fewest [engine.Orientations][lanes]int8
	// inTime is the positions that the hand can get to before gravity has taken the piece lower.
	inTime positions
	// clearTop is the tallest stack over which the piece can go anywhere.
	clearTop int
}

func (p *piece) build(geometry *engine.Geometry, kind engine.Kind, ceiling int) {
	*p = piece{spins: geometry.Spins() && kind == engine.T}
	for o := range engine.Orientation(engine.Orientations) {
		f := &p.forms[o]
		f.build(geometry.Shape(kind, o), ceiling)
		for p.forms[f.twin].cells != f.cells {
			f.twin++
		}
		if f.twin == o {
			p.distinct++
			p.drops += f.columns
		}
	}
	for o := range engine.Orientation(engine.Orientations) {
		p.buildTurn(geometry, kind, o, engine.Clockwise)
		p.buildTurn(geometry, kind, o, engine.CounterClockwise)
	}
	p.spawn = p.anchor(geometry.Spawn(kind))
	for o := range engine.Orientation(engine.Orientations) {
		twin := p.forms[o].twin
		for x := range engine.Width {
			if presses := int8(p.presses(o, x)); twin == o || presses < p.fewest[twin][x] {
				p.fewest[twin][x] = presses
			}
		}
	}
}

func (f *form) build(shape *engine.Shape, ceiling int) {
	left, right := engine.Width, 0
	for _, cell := range shape.Cells {
		left, right = min(left, cell.X), max(right, cell.X)
	}
	top, bottom := shape.Cells[0].Y, shape.Cells[3].Y
	for i, cell := range shape.Cells {
		f.cells[i] = offset{int8(cell.X - left), int8(cell.Y - bottom)}
	}
	f.box = offset{int8(left), int8(bottom)}
	f.columns = engine.Width - (right - left)
	f.highest = Row(ceiling - 1 - (top - bottom))
}

func (p *piece) buildTurn(geometry *engine.Geometry, kind engine.Kind, o engine.Orientation, way engine.Turn) {
	t := &p.forms[o].turns[way]
	t.to, t.centreRule = o.Turned(way), geometry.CentreRule(kind, o)
	from, to := p.forms[o].box, p.forms[t.to].box
	if p.distinct == 1 && from == to {
		return // turning changes nothing
	}
	for i, kick := range geometry.Kicks(kind, o, way) {
		t.kicks[i] = offset{int8(kick.X) + to.x - from.x, int8(kick.Y) + to.y - from.y}
		t.tests++
	}
}

func (p *piece) anchor(at engine.Piece) offset {
	box := p.forms[at.Orientation].box
	return offset{at.X + box.x, at.Y + box.y}
}

// presses is the taps that take a piece from its entry to a column and orientation, with no kicks.
func (p *piece) presses(o engine.Orientation, x int) int {
	shifts := x - int(p.forms[o].box.x) - int(p.spawn.x-p.forms[0].box.x)
	return max(shifts, -shifts) + int(min(o, engine.Orientations-o))
}
