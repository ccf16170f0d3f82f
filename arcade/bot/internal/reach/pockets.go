package reach

// This file is the short cut for a low stack. All that is open to the sky is known
// to be reachable, so it only works back from the few covered positions.

// halfTurn is the lanes between an orientation and its opposite.
const halfTurn = 2 * lanesEach

// slideIntoPockets shifts the piece under overhangs, and returns the lanes where a resting position is still unreached.
func (f *Finder) slideIntoPockets() (unfilled laneSet) {
	for set := f.pockets; set != 0; set &= set - 1 {
		l := set.first()
		free := f.fits[l]
		f.reached[l] |= fall(free&f.reached.beside(l), free)
		if resting(free)&^f.reached[l] != 0 {
			unfilled |= set & -set
		}
	}
	return unfilled
}

// turnIntoPockets tries every way into every pocket, until nothing more is found.
func (f *Finder) turnIntoPockets(unfilled laneSet, thorough bool) {
	pockets := f.pockets
	if f.fold == halfTurn-1 {
		*f.reached.well(halfTurn), *f.reached.well(halfTurn + lanesEach) = *f.reached.well(0), *f.reached.well(lanesEach)
		f.twins, pockets = halfTurn, pockets|pockets<<halfTurn
	}
	for grew := true; grew; {
		grew = false
		for set := pockets; set != 0; set &= set - 1 {
			l := set.first()
			free := f.free(l)
			missing := free &^ f.reached[l]
			if missing == 0 {
				pockets &^= set & -set
				continue
			}
			early, last := f.turnedInto(l, missing)
			found := early | last | missing&f.reached.beside(l)
			if found == 0 {
				continue
			}
			f.reached[l], grew = f.reached[l]|fall(found, free), true
			if f.places(l) == resting(free) {
				unfilled &^= 1 << (l & f.fold)
			}
			if unfilled == 0 && !thorough {
				return
			}
		}
	}
}

// turnedInto picks the wanted positions, which must fit, that a turn from a reached
// one ends in: by the last of five kicks, and by an earlier one.
func (f *Finder) turnedInto(l lane, wanted uint64) (early, last uint64) {
	form := f.form(l)
	for _, a := range form.arrivals[:form.arriving] {
		source := l - a.lanes
		starts := f.reached.at(source) & lowered(wanted, a.rows)
		if starts == 0 {
			continue
		}
		ends := lowered(f.tryingKick(&f.form(source).turns[a.way%2], a.test, source, starts), -a.rows)
		if a.test == maxKicks-1 {
			last |= ends
		} else {
			early |= ends
		}
	}
	return early, last
}
