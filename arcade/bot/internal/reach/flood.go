package reach

import "bitfall/arcade/engine"

// This file searches outward from the entering piece. It is right for any board and any gravity.

func (f *Finder) floodFromSpawn() {
	f.reached, f.twinned = positions{}, f.piece.distinct < engine.Orientations
	x := int(f.piece.spawn.x)
	entry := Row(int(f.piece.spawn.y)) & f.fits[0][x]
	f.add(0, x, entry)
	if f.gravity.Instant {
		f.turnFrom(0, x, entry)
	}
	for f.pending != 0 {
		o, x := f.pending.first()
		f.pending &= f.pending - 1
		from, fits := f.reached[o][x], f.fitsOf(o)
		f.add(o, x-1, from&fits[(x-1)&laneMask])
		f.add(o, x+1, from&fits[(x+1)&laneMask])
		f.turnFrom(o, x, from)
	}
}

// add takes positions that fit as reached, with all that they fall through.
func (f *Finder) add(o engine.Orientation, x int, found uint64) {
	o, x = o%engine.Orientations, x&laneMask
	reached := &f.reached[o][x]
	if found &= f.piece.inTime[o][x] &^ *reached; found == 0 {
		return
	}
	free := f.fitsOf(o)[x]
	found = fall(found, free)
	if f.gravity.Instant {
		found &= resting(free)
	}
	if found&^*reached != 0 {
		*reached |= found
		f.pending |= 1 << (uint(o)*lanes + uint(x))
	}
}

// turnFrom turns both ways. Positions that a kick suits drop out before the next is tried, which keeps the kicks' order.
func (f *Finder) turnFrom(o engine.Orientation, x int, from uint64) {
	for way := range f.piece.forms[o].turns {
		t := &f.piece.forms[o].turns[way]
		fits, untried := f.fitsOf(t.to), from
		for i := 0; i < t.tests && untried != 0; i++ {
			kick := t.kicks[i]
			to := (x + int(kick.x)) & laneMask
			turned := lowered(untried, -kick.y) & fits[to]
			f.add(t.to, to, turned)
			untried &^= lowered(turned, kick.y)
			if i == 0 && t.centreRule && untried != 0 {
				untried &^= f.centreBlocked(t, x)
			}
		}
	}
}
