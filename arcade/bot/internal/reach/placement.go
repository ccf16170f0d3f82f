package reach

import (
	"math/bits"

	"bitfall/arcade/engine"
)

// Placement is four cells where a piece rests. X and Y are its leftmost column and lowest row,
// and Orientation is the first that covers those cells.
type Placement struct {
	Kind        engine.Kind
	Orientation engine.Orientation
	X, Y        int8
	Spin        engine.Spin
	// Tucked is a place that the piece cannot be dropped into.
	Tucked bool
}

// MaxPlacements is more than any board offers: each orientation and column can rest in at most every other row.
const MaxPlacements = engine.Orientations * engine.Width * engine.MaxRows / 2

// places is where the piece can rest in a lane.
func (f *Finder) places(l lane) uint64 {
	return (f.reached.at(l) | f.reached.at(l^f.twins)) & resting(f.free(l))
}

// Count is the number of placements that a piece has, spins aside.
func (f *Finder) Count(b *Board, kind engine.Kind) (n int) {
	f.find(b, kind, false)
	if !f.open {
		for l := range f.fold {
			n += bits.OnesCount64(f.places(l))
		}
		return n
	}
	// Every lane has one place under the sky, so only the pockets need counting.
	for set := f.pockets; set != 0; set &= set - 1 {
		n += bits.OnesCount64(f.places(set.first())) - 1
	}
	return n + f.piece().drops
}

// Placements appends every placement of a piece.
// With spins, a T comes once for each grade of spin that it can have there.
func (f *Finder) Placements(list []Placement, b *Board, kind engine.Kind, spins bool) []Placement {
	p := f.pieceOf(kind)
	spins = spins && p.spins
	f.find(b, kind, spins)
	for o := range p.distinct {
		for x := range p.forms[o].columns {
			l, at := laneOf(o, x), Placement{Kind: kind, Orientation: o, X: x}
			plain := f.places(l)
			if spins {
				var mini, full uint64
				plain, mini, full = f.grade(l, plain)
				list = appendRows(list, at, engine.MiniSpin, mini, mini)
				list = appendRows(list, at, engine.FullSpin, full, full)
			}
			list = appendRows(list, at, engine.NoSpin, plain, f.covered(l))
		}
	}
	return list
}

func appendRows(list []Placement, at Placement, spin engine.Spin, rows, tucked uint64) []Placement {
	for ; rows != 0; rows &= rows - 1 {
		at.Y, at.Spin, at.Tucked = int8(Height(rows)-1), spin, rows&-rows&tucked != 0
		list = append(list, at)
	}
	return list
}

// covered is the positions that fit but are not open to the sky.
func (f *Finder) covered(l lane) uint64 {
	free := f.free(l)
	return free & (free + f.form(l).highest)
}

// corners is a T's positions with three corners of its box filled, and those with both corners beside its point filled.
func (f *Finder) corners(l lane) (three, front uint64) {
	o, box := l.orientation(), f.form(l).box
	left, top := l.column()-box.x, -box.y
	// Clockwise from the top left, so that corners o and o+1 flank the point.
	filled := [4]uint64{^f.empty(left, top), ^f.empty(left+2, top), ^f.empty(left+2, top-2), ^f.empty(left, top-2)}
	a, b, c, d := filled[o%4], filled[(o+1)%4], filled[(o+2)%4], filled[(o+3)%4]
	return a&b&(c|d) | c&d&(a|b), a & b
}

// grade sorts a T's places by the spins that they can be reached with.
func (f *Finder) grade(l lane, places uint64) (plain, mini, full uint64) {
	three, front := f.corners(l)
	if three &= places; three == 0 {
		return places, 0, 0
	}
	early, last := f.turnedInto(l, three)
	unturned := f.reached.at(l)<<1 | f.reached.beside(l)
	if spawn := f.piece().spawn; l == laneOf(0, spawn.x) {
		unturned |= Row(int(spawn.y))
	}
	return places &^ ((early | last) &^ unturned), early &^ front, early&front | last
}

// Place settles a piece on a board, and returns the lines that it clears.
func (f *Finder) Place(b *Board, p Placement) (lines int) {
	row, cells := Row(int(p.Y)), &f.pieceOf(p.Kind).forms[p.Orientation%engine.Orientations].cells
	b[p.X+cells[0].x] |= row >> (cells[0].y & 3)
	b[p.X+cells[1].x] |= row >> (cells[1].y & 3)
	b[p.X+cells[2].x] |= row >> (cells[2].y & 3)
	b[p.X+cells[3].x] |= row
	return b.Clear()
}

// PlacementOf describes a resting piece of the engine's.
func (f *Finder) PlacementOf(at engine.Piece, spin engine.Spin) Placement {
	p := f.pieceOf(at.Kind)
	anchor := p.anchor(at)
	return Placement{Kind: at.Kind, Orientation: at.Orientation % p.distinct, X: anchor.x, Y: anchor.y, Spin: spin}
}

// Presses estimates the shifts and turns that a placement takes.
func (f *Finder) Presses(at Placement) int {
	return int(f.pieceOf(at.Kind).fewest[laneOf(at.Orientation, at.X)%lanes])
}

// Blocked reports whether a piece would overlap the stack as it enters.
func (f *Finder) Blocked(b *Board, kind engine.Kind) bool {
	p := &f.pieces[kind]
	for _, cell := range &p.forms[0].cells {
		if b[p.spawn.x+cell.x]&Row(int(p.spawn.y+cell.y)) != 0 {
			return true
		}
	}
	return false
}
