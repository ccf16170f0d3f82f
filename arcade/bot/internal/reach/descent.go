package reach

import "bitfall/arcade/engine"

// Survey prepares Descent for one board and kind of piece.
func (f *Finder) Survey(b *Board, kind engine.Kind) { f.find(b, kind, false) }

// Descent says what lies under a piece of the kind surveyed: how many rows it can fall, and how many it
// must fall to the next doorway, or 0 if there is none. A doorway is a row from which one move tucks or spins.
func (f *Finder) Descent(at engine.Piece) (toRest, toDoorway int) {
	anchor := f.piece.anchor(at)
	o, x, y := at.Orientation, int(anchor.x), int(anchor.y)
	below := fall(Row(y), f.fitsOf(o)[x&laneMask]) &^ Row(y)
	if below == 0 {
		return 0, 0
	}
	if doorways := f.doorways(o, x, below); doorways != 0 {
		toDoorway = y + 1 - Height(doorways)
	}
	return y + 1 - Height(resting(below)), toDoorway
}

func (f *Finder) doorways(o engine.Orientation, x int, rows uint64) uint64 {
	doorways := rows & (f.covered(o, x-1) | f.covered(o, x+1))
	for way := range f.piece.forms[o].turns {
		t := &f.piece.forms[o].turns[way]
		for i, kick := range t.kicks[:t.tests] {
			if starts := rows & lowered(f.prized(t.to, x+int(kick.x)), kick.y); starts != 0 {
				doorways |= f.tryingKick(t, i, x, starts)
			}
		}
	}
	return doorways
}

// prized is the positions worth turning into: covered ones, and spins.
func (f *Finder) prized(o engine.Orientation, x int) uint64 {
	prized := f.covered(o, x)
	if f.piece.spins {
		three, _ := f.corners(o, x)
		prized |= three & resting(f.fitsOf(o)[x&laneMask])
	}
	return prized
}
