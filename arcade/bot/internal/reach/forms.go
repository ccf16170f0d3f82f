package reach

import "bitfall/arcade/engine"

const maxKicks = 5

type offset struct{ x, y int8 }

// form is a piece in one orientation.
type form struct {
	cells [4]offset
	// box is where the anchor lies from the engine's position.
	box offset
	// columns is the number of anchor columns between the walls.
	columns int8
	// highest is the top position under the ceiling.
	highest uint64
	turns   [2]turn
	// arrivals are the kicks that end in this form.
	arrivals [2 * maxKicks]arrival
	arriving int
}

// kick moves an anchor over some lanes, which turns it too, and up some rows.
type kick struct {
	lanes lane
	rows  int8
}

// turn is a quarter turn out of a form.
type turn struct {
	kicks      [maxKicks]kick
	tests      uint8
	centreRule bool
}

// arrival is a kick, with the turn that it belongs to and its place there.
type arrival struct {
	kick
	way  engine.Turn
	test uint8
}

// piece is all that is fixed about one kind.
type piece struct {
	forms [engine.Orientations]form
	// distinct is how many orientations differ: 1, 2 or 4. fold takes a lane to the first with the same cells.
	distinct engine.Orientation
	fold     lane
	spawn    offset
	spins    bool
	// drops is the placements on an empty board.
	drops int
	// fewest is the least presses to each folded lane.
	fewest [lanes]int8
	// inTime is the positions that the hand can get to before gravity has taken the piece lower.
	inTime positions
	// clearTop is the tallest stack over which the piece can go anywhere.
	clearTop int
}

func (p *piece) build(geometry *engine.Geometry, kind engine.Kind, ceiling int) {
	*p = piece{spins: geometry.Spins() && kind == engine.T, distinct: engine.Orientations}
	for o := range engine.Orientation(engine.Orientations) {
		p.forms[o].build(geometry.Shape(kind, o), ceiling)
	}
	for p.distinct > 1 && p.forms[p.distinct/2].cells == p.forms[0].cells {
		p.distinct /= 2
	}
	p.fold, p.spawn = laneOf(p.distinct, 0)-1, p.anchor(geometry.Spawn(kind))
	for o := range engine.Orientation(engine.Orientations) {
		p.buildTurn(geometry, kind, o, engine.Clockwise)
		p.buildTurn(geometry, kind, o, engine.CounterClockwise)
		for x := range p.forms[o].columns {
			fewest, presses := &p.fewest[laneOf(o, x)&p.fold], p.presses(o, x)
			if o < p.distinct {
				*fewest = presses
				p.drops++
			}
			*fewest = min(*fewest, presses)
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
	f.columns = int8(engine.Width - (right - left))
	f.highest = Row(ceiling - 1 - (top - bottom))
}

func (p *piece) buildTurn(geometry *engine.Geometry, kind engine.Kind, o engine.Orientation, way engine.Turn) {
	from, to := &p.forms[o], &p.forms[o.Turned(way)]
	if p.distinct == 1 && from.box == to.box {
		return // turning changes nothing
	}
	t := &from.turns[way]
	t.centreRule = geometry.CentreRule(kind, o)
	for _, by := range geometry.Kicks(kind, o, way) {
		k := kick{laneOf(o.Turned(way)-o, int8(by.X)+to.box.x-from.box.x), int8(by.Y) + to.box.y - from.box.y}
		t.kicks[t.tests], to.arrivals[to.arriving] = k, arrival{k, way, t.tests}
		t.tests++
		to.arriving++
	}
}

func (p *piece) anchor(at engine.Piece) offset {
	box := p.forms[at.Orientation].box
	return offset{at.X + box.x, at.Y + box.y}
}

// presses is the taps that take a piece from its entry to a column and orientation, with no kicks.
func (p *piece) presses(o engine.Orientation, x int8) int8 {
	shifts := x - p.forms[o].box.x - (p.spawn.x - p.forms[0].box.x)
	return max(shifts, -shifts) + int8(min(o, engine.Orientations-o))
}
