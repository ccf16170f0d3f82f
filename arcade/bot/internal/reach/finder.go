package reach

import (
	"math/bits"

	"bitfall/arcade/engine"
)

// Gravity is how a search allows for the piece falling while it is steered. The zero value is no gravity.
type Gravity struct {
	// Instant drops the piece onto the stack after every move. It may enter turned.
	Instant bool
	// PerPress is how far the piece falls between two presses, in sixteenths of a row.
	PerPress int
}

// Fallen is the rows that a piece has lost by its nth press.
func (g Gravity) Fallen(presses int) int { return g.PerPress * presses / 16 }

// Finder searches under one geometry. It holds the result of the last Find, and never allocates.
type Finder struct {
	pieces  [engine.Kinds]piece
	inside  uint64
	gravity Gravity

	piece *piece
	// space is the empty cells. fits is kept for distinct orientations only.
	space         [lanes]uint64
	fits, reached positions
	// pending has a bit for each orientation and column whose moves are yet to be tried.
	pending uint64
}

// Prepare reads the shapes and kicks, for a well with room for ceiling rows and no gravity.
func (f *Finder) Prepare(geometry *engine.Geometry, ceiling int) {
	f.inside = under(ceiling)
	for kind := range engine.Kind(engine.Kinds) {
		f.pieces[kind].build(geometry, kind, ceiling)
	}
	f.applyGravity(Gravity{})
}

// Headroom is the rows under an entering piece.
func (f *Finder) Headroom() int { return int(f.pieces[engine.T].spawn.y) }

// SetGravity changes the gravity of later searches.
func (f *Finder) SetGravity(g Gravity) {
	if g != f.gravity {
		f.applyGravity(g)
	}
}

// kickRoom is the rows under an entering piece that its turns and kicks can touch.
const kickRoom = 5

func (f *Finder) applyGravity(g Gravity) {
	f.gravity = g
	for kind := range f.pieces {
		p := &f.pieces[kind]
		p.clearTop = int(p.spawn.y) - kickRoom
		for o := range engine.Orientation(engine.Orientations) {
			for x := range p.forms[o].columns {
				p.inTime[o][x] = f.inside
				if fallen := g.Fallen(p.presses(o, x)); fallen > 0 {
					highest := int(p.spawn.y+p.forms[o].box.y-p.forms[0].box.y) - fallen
					p.inTime[o][x] = under(highest + 1)
					p.clearTop = min(p.clearTop, highest-1)
				}
			}
		}
		if g.Instant {
			p.clearTop = -1
		}
	}
}

// Find works out every position that a piece can get to from where it enters.
func (f *Finder) Find(b *Board, kind engine.Kind) {
	p := &f.pieces[kind]
	f.piece = p
	for x, column := range b {
		f.space[x] = f.inside &^ column
	}
	pockets := f.mapFits()
	if b.Top() <= p.clearTop {
		f.enterPockets(pockets)
	} else {
		f.enterAtSpawn()
	}
	for f.pending != 0 {
		i := bits.TrailingZeros64(f.pending)
		f.pending &= f.pending - 1
		f.spread(engine.Orientation(i/lanes), i%lanes)
	}
}

// mapFits finds where the piece fits, and takes all that is open to the sky as reached.
// It returns a bit for each orientation and column that has other positions too.
func (f *Finder) mapFits() (pockets uint64) {
	p := f.piece
	for o := range p.distinct {
		o &= engine.Orientations - 1
		form, fits, reached := &p.forms[o], &f.fits[o], &f.reached[o]
		a, b, c, d := form.cells[0], form.cells[1], form.cells[2], form.cells[3]
		for x := range int8(engine.Width) {
			free := lowered(f.space[(x+a.x)&laneMask], a.y) & lowered(f.space[(x+b.x)&laneMask], b.y) &
				lowered(f.space[(x+c.x)&laneMask], c.y) & f.space[(x+d.x)&laneMask]
			covered := free & (free + form.highest)
			fits[x], reached[x] = free, free^covered
			if covered != 0 {
				pockets |= laneBit(o, int(x))
			}
		}
	}
	for o := p.distinct; o < engine.Orientations; o++ {
		twin := p.forms[o].twin
		f.reached[o] = f.reached[twin]
		pockets |= pockets >> (twin * lanes) & (1<<lanes - 1) << (o * lanes)
	}
	return pockets
}

func laneBit(o engine.Orientation, x int) uint64 { return 1 << ((uint(o)*lanes + uint(x)) & 63) }

func (f *Finder) fitsOf(o engine.Orientation) *[lanes]uint64 {
	return &f.fits[f.piece.forms[o%engine.Orientations].twin%engine.Orientations]
}

// enterPockets looks for ways in from the sky. Working back from the few pockets is quicker than trying every move.
func (f *Finder) enterPockets(pockets uint64) {
	for ; pockets != 0; pockets &= pockets - 1 {
		i := bits.TrailingZeros64(pockets)
		o, x := engine.Orientation(i/lanes)%engine.Orientations, i%lanes
		reached, free := &f.reached[o], f.fitsOf(o)[x]
		f.add(o, x, free&(reached[(x-1)&laneMask]|reached[(x+1)&laneMask]))
		if missing := free &^ reached[x]; missing != 0 {
			early, last := f.turnedInto(o, x, missing)
			f.add(o, x, early|last)
		}
	}
}

func (f *Finder) enterAtSpawn() {
	f.reached = positions{}
	p := f.piece
	x := int(p.spawn.x)
	entry := Row(int(p.spawn.y)) & f.fits[0][x]
	f.add(0, x, entry)
	if f.gravity.Instant {
		f.turnFrom(0, x, entry)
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
		f.pending |= laneBit(o, x)
	}
}

// spread tries every move from the positions reached in one orientation and column.
func (f *Finder) spread(o engine.Orientation, x int) {
	from, fits := f.reached[o][x], f.fitsOf(o)
	f.add(o, x-1, from&fits[(x-1)&laneMask])
	f.add(o, x+1, from&fits[(x+1)&laneMask])
	f.turnFrom(o, x, from)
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

// turnedInto picks the wanted positions, which must fit, that a turn from a reached one ends in: by the last of five kicks, or an earlier.
func (f *Finder) turnedInto(o engine.Orientation, x int, wanted uint64) (early, last uint64) {
	for way := range engine.Turn(2) {
		from := f.piece.forms[o].turns[1-way].to % engine.Orientations
		t := &f.piece.forms[from].turns[way]
		for i, kick := range t.kicks[:t.tests] {
			source := (x - int(kick.x)) & laneMask
			starts := f.reached[from][source] & lowered(wanted, kick.y)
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

// tryingKick picks the positions in column x from which a turn gets as far as trying kick n.
func (f *Finder) tryingKick(t *turn, n, x int, from uint64) uint64 {
	fits := f.fitsOf(t.to)
	for _, kick := range t.kicks[:n] {
		from &^= lowered(fits[(x+int(kick.x))&laneMask], kick.y)
	}
	if n > 0 && t.centreRule {
		from &^= f.centreBlocked(t, x)
	}
	return from
}

// centreBlocked is the positions in column x where the turned piece first collides in its box's middle column.
func (f *Finder) centreBlocked(t *turn, x int) (blocked uint64) {
	to, inPlace, clearSoFar := &f.piece.forms[t.to], t.kicks[0], ^uint64(0)
	for _, cell := range to.cells {
		empty := lowered(f.space[(x+int(inPlace.x+cell.x))&laneMask], inPlace.y+cell.y)
		if to.box.x+cell.x == 1 {
			blocked |= clearSoFar &^ empty
		}
		clearSoFar &= empty
	}
	return blocked
}
