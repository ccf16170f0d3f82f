package reach

import (
	"math/bits"

	"bitfall/arcade/engine"
)

// Survey prepares Descent for one board and kind of piece.
func (f *Finder) Survey(b *Board, kind engine.Kind) { f.find(b, kind, false) }

// Descent is what lies under a piece. A doorway is a row from which one move tucks or spins.
type Descent struct {
	// ToRest is the rows that it can fall, and ToDoorway those to the next doorway, or 0 if there is none.
	ToRest, ToDoorway int8
	InDoorway         bool
}

// Descent looks down from a piece of the kind surveyed.
func (f *Finder) Descent(at engine.Piece) (d Descent) {
	anchor := f.piece().anchor(at)
	l, here := laneOf(at.Orientation, anchor.x), Row(int(anchor.y))
	free := f.free(l)
	if free&here == 0 {
		return d // Classic lets a piece enter overlapping
	}
	way := fall(here, free)
	doorways := f.doorways(l, way)
	d.ToRest, d.InDoorway = int8(bits.OnesCount64(way)-1), doorways&here != 0
	if doorways &^= here; doorways != 0 {
		d.ToDoorway = int8(Height(here) - Height(doorways))
	}
	return d
}

func (f *Finder) doorways(l lane, rows uint64) uint64 {
	doorways := rows & (f.covered(l-1) | f.covered(l+1))
	turns := &f.form(l).turns
	for way := range turns {
		t := &turns[way]
		for i := range t.tests {
			if starts := rows & lowered(f.prized(l+t.kicks[i].lanes), t.kicks[i].rows); starts != 0 {
				doorways |= f.tryingKick(t, i, l, starts)
			}
		}
	}
	return doorways
}

// prized is the positions worth turning into: covered ones, and spins.
func (f *Finder) prized(l lane) uint64 {
	prized := f.covered(l)
	if f.piece().spins {
		three, _ := f.corners(l)
		prized |= three & resting(f.free(l))
	}
	return prized
}
