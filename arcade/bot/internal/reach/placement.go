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

// places is where the last piece searched can rest, in one of its distinct orientations.
func (f *Finder) places(o engine.Orientation, x int) uint64 {
	reached := f.reached[o][x]
	if f.twinned {
		reached |= f.reached[o^2][x]
	}
	return reached & resting(f.fits[o][x])
}

// Count is the number of placements that a piece has, spins aside.
func (f *Finder) Count(b *Board, kind engine.Kind) (n int) {
	f.find(b, kind, false)
	if f.open {
		// Every lane has one place under the sky, so only the pockets need counting.
		for set := f.pockets; set != 0; set &= set - 1 {
			n += bits.OnesCount64(f.places(set.first())) - 1
		}
		return n + f.piece.drops
	}
	for o := range f.piece.distinct {
		for x := range engine.Width {
			n += bits.OnesCount64(f.places(o%engine.Orientations, x))
		}
	}
	return n
}

// Placements appends every placement of a piece. With spins, a T comes once for each grade of spin that it can have there.
func (f *Finder) Placements(list []Placement, b *Board, kind engine.Kind, spins bool) []Placement {
	spins = spins && f.pieces[kind].spins
	f.find(b, kind, spins)
	for o := range f.piece.distinct {
		o %= engine.Orientations
		form := &f.piece.forms[o]
		for x := range min(form.columns, engine.Width) {
			at := Placement{Kind: kind, Orientation: o, X: int8(x)}
			plain, covered := f.places(o, x), f.covered(o, x)
			if spins {
				var mini, full uint64
				plain, mini, full = f.grade(o, x, plain)
				list = appendRows(list, at, engine.MiniSpin, mini, mini)
				list = appendRows(list, at, engine.FullSpin, full, full)
			}
			list = appendRows(list, at, engine.NoSpin, plain, covered)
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
func (f *Finder) covered(o engine.Orientation, x int) uint64 {
	free := f.fitsOf(o)[x&laneMask]
	return free & (free + f.piece.forms[o].highest)
}

// corners is a T's positions with three corners of its box filled, and those with both corners beside its point filled.
func (f *Finder) corners(o engine.Orientation, x int) (three, front uint64) {
	box := f.piece.forms[o].box
	left, right := f.space[(x-int(box.x))&laneMask], f.space[(x-int(box.x)+2)&laneMask]
	// Clockwise from the top left, so that corners o and o+1 flank the point.
	filled := [4]uint64{^lowered(left, -box.y), ^lowered(right, -box.y), ^lowered(right, -box.y-2), ^lowered(left, -box.y-2)}
	a, b, c, d := filled[o%4], filled[(o+1)%4], filled[(o+2)%4], filled[(o+3)%4]
	return a&b&(c|d) | c&d&(a|b), a & b
}

// grade sorts a T's places by the spins that they can be reached with.
func (f *Finder) grade(o engine.Orientation, x int, places uint64) (plain, mini, full uint64) {
	three, front := f.corners(o, x)
	if three &= places; three == 0 {
		return places, 0, 0
	}
	early, last := f.turnedInto(o, x, three)
	reached := &f.reached[o]
	unturned := reached[x]<<1 | reached[(x-1)&laneMask] | reached[(x+1)&laneMask]
	if spawn := f.piece.spawn; o == 0 && x == int(spawn.x) {
		unturned |= Row(int(spawn.y))
	}
	return places &^ ((early | last) &^ unturned), early &^ front, early&front | last
}

// Place settles a piece on a board, and returns the lines that it clears.
func (f *Finder) Place(b *Board, p Placement) (lines int) {
	row := Row(int(p.Y))
	for _, cell := range &f.pieces[p.Kind].forms[p.Orientation%engine.Orientations].cells {
		b[p.X+cell.x] |= row >> (cell.y & 63)
	}
	return b.Clear()
}

// PlacementOf describes a resting piece of the engine's.
func (f *Finder) PlacementOf(at engine.Piece, spin engine.Spin) Placement {
	p := &f.pieces[at.Kind]
	anchor := p.anchor(at)
	return Placement{Kind: at.Kind, Orientation: p.forms[at.Orientation].twin, X: anchor.x, Y: anchor.y, Spin: spin}
}

// Presses estimates the shifts and turns that a placement takes.
func (f *Finder) Presses(at Placement) int {
	return int(f.pieces[at.Kind].fewest[at.Orientation%engine.Orientations][at.X&laneMask])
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
