package reach

// This file searches outward from the entering piece. It is right for any board and any gravity.

func (f *Finder) floodFromSpawn() {
	f.reached, f.twins = positions{}, halfTurn&^f.fold
	spawn := f.piece().spawn
	l := laneOf(0, spawn.x)
	entry := Row(int(spawn.y)) & f.free(l)
	f.add(l, entry)
	if f.gravity.Instant {
		f.turnFrom(l, entry)
	}
	for f.pending != 0 {
		l = f.pending.first()
		f.pending &= f.pending - 1
		from := f.reached[l]
		f.add(l-1, from&f.free(l-1))
		f.add(l+1, from&f.free(l+1))
		f.turnFrom(l, from)
	}
}

// add takes positions that fit as reached, with all that they fall through.
func (f *Finder) add(l lane, found uint64) {
	l %= lanes
	if found &= f.piece().inTime[l] &^ f.reached[l]; found == 0 {
		return
	}
	found = fall(found, f.free(l))
	if f.gravity.Instant {
		found &= resting(f.free(l))
	}
	if found&^f.reached[l] != 0 {
		f.reached[l] |= found
		f.pending |= 1 << l
	}
}

// turnFrom turns both ways.
// Positions that a kick suits drop out before the next is tried, which keeps the kicks' order.
func (f *Finder) turnFrom(l lane, from uint64) {
	turns := &f.form(l).turns
	for way := range turns {
		t, untried := &turns[way], from
		for i := uint8(0); i < t.tests && untried != 0; i++ {
			k := t.kicks[i]
			turned := lowered(untried, -k.rows) & f.free(l+k.lanes)
			f.add(l+k.lanes, turned)
			untried &^= lowered(turned, k.rows)
			if i == 0 && t.centreRule && untried != 0 {
				untried &^= f.centreBlocked(t, l)
			}
		}
	}
}
