package reach

import "bitfall/arcade/engine"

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
	// space is the empty cells, and then the same lowered by one, two and three rows.
	space [4 * lanes]uint64
	// fits is kept for distinct orientations only.
	fits, reached positions
	// twinned is set if reached is kept for the other orientations too.
	twinned bool
	// open is set if the piece can go anywhere over the stack. pockets are then the lanes with covered positions.
	open    bool
	pockets laneSet
	// pending are the lanes whose moves are yet to be tried.
	pending laneSet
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

// find works out where a piece can get to from where it enters. Unless it is
// thorough, it may stop once every resting position has been reached.
func (f *Finder) find(b *Board, kind engine.Kind, thorough bool) {
	p := &f.pieces[kind]
	f.piece = p
	var filled uint64
	for x, column := range b {
		filled |= column
		empty := f.inside &^ column
		f.space[x], f.space[lanes+x], f.space[2*lanes+x], f.space[3*lanes+x] = empty, empty<<1, empty<<2, empty<<3
	}
	f.pockets, f.twinned = 0, false
	for o := range p.distinct {
		f.pockets |= f.mapFits(o%engine.Orientations) << (o * lanes % 64)
	}
	if f.open = Height(filled) <= p.clearTop; !f.open {
		f.floodFromSpawn()
	} else if unfilled := f.slideIntoPockets(); unfilled || thorough {
		f.turnIntoPockets(thorough)
	}
}

// mapFits finds where the piece fits in one orientation, and takes all that is open
// to the sky as reached. It returns a bit for each column that has other positions too.
func (f *Finder) mapFits(o engine.Orientation) (pockets laneSet) {
	form, fits, reached := &f.piece.forms[o], &f.fits[o], &f.reached[o]
	a, b, c, d := f.spaceAt(form.cells[0]), f.spaceAt(form.cells[1]), f.spaceAt(form.cells[2]), f.spaceAt(form.cells[3])
	highest := form.highest
	for x := engine.Width - 1; x >= 0; x-- {
		free := a[x] & b[x] & c[x] & d[x]
		// The carry clears the run of free positions that begins at the ceiling.
		covered := free & (free + highest)
		fits[x], reached[x] = free, free^covered
		pockets = pockets<<1 | laneSet((covered|-covered)>>63)
	}
	return pockets
}

// spaceAt is the anchors for which one of the piece's cells is empty.
func (f *Finder) spaceAt(cell offset) *[engine.Width]uint64 {
	return (*[engine.Width]uint64)(f.space[cell.y&3*lanes+cell.x&3:])
}

func (f *Finder) fitsOf(o engine.Orientation) *[lanes]uint64 {
	return &f.fits[f.piece.forms[o%engine.Orientations].twin%engine.Orientations]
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
