package reach

import "bitfall/arcade/engine"

// This file is the short cut for a low stack. All that is open to the sky is known
// to be reachable, so it only works back from the few covered positions.

// slideIntoPockets shifts the piece under overhangs, and reports whether a resting position is still unreached.
func (f *Finder) slideIntoPockets() (unfilled bool) {
	var missing uint64
	for set := f.pockets; set != 0; set &= set - 1 {
		o, x := set.first()
		reached, free := &f.reached[o], f.fits[o][x]
		reached[x] |= fall(free&(reached[(x-1)&laneMask]|reached[(x+1)&laneMask]), free)
		missing |= resting(free) &^ reached[x]
	}
	return missing != 0
}

// turnIntoPockets tries every way into every pocket, until nothing more is found.
func (f *Finder) turnIntoPockets(thorough bool) {
	p, pockets := f.piece, f.pockets
	f.twinned = p.distinct < engine.Orientations
	for o := p.distinct; o < engine.Orientations; o++ {
		twin := p.forms[o].twin % engine.Orientations
		f.reached[o] = f.reached[twin]
		pockets |= f.pockets >> (twin * lanes) & (1<<lanes - 1) << (o * lanes)
	}
	for grew := true; grew; {
		grew = false
		for set := pockets; set != 0; set &= set - 1 {
			o, x := set.first()
			reached, free := &f.reached[o], f.fitsOf(o)[x]
			missing := free &^ reached[x]
			if missing == 0 {
				pockets &^= set & -set
				continue
			}
			early, last := f.turnedInto(o, x, missing)
			if found := early | last | missing&(reached[(x-1)&laneMask]|reached[(x+1)&laneMask]); found != 0 {
				reached[x] |= fall(found, free)
				if grew = true; !thorough && f.pocketsFilled() {
					return
				}
			}
		}
	}
}

func (f *Finder) pocketsFilled() bool {
	for set := f.pockets; set != 0; set &= set - 1 {
		if o, x := set.first(); f.places(o, x) != resting(f.fits[o][x]) {
			return false
		}
	}
	return true
}

// turnedInto picks the wanted positions, which must fit, that a turn from a reached
// one ends in: by the last of five kicks, and by an earlier one.
func (f *Finder) turnedInto(o engine.Orientation, x int, wanted uint64) (early, last uint64) {
	for way := range engine.Turn(2) {
		from := f.piece.forms[o].turns[1-way].to % engine.Orientations
		t, reached := &f.piece.forms[from].turns[way], &f.reached[from]
		for i, kick := range t.kicks[:t.tests] {
			source := (x - int(kick.x)) & laneMask
			starts := reached[source] & lowered(wanted, kick.y)
			if starts == 0 {
				continue
			}
			ends := lowered(f.tryingKick(t, i, source, starts), -kick.y)
			if i == maxKicks-1 {
				last |= ends
			} else {
				early |= ends
			}
		}
	}
	return early, last
}
