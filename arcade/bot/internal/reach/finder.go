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

// Finder searches under one geometry. It never allocates.
type Finder struct {
	// space is the empty cells. Where other maps have orientations, it has the same lowered by 1, 2 and 3 rows.
	space positions
	// fits is kept for folded lanes only.
	// If twins is halfTurn, what is reached half a turn on has the same cells, and counts too.
	fits, reached positions
	twins         lane
	// open is set if the piece can go anywhere over the stack. pockets are the folded lanes with covered positions.
	open    bool
	pockets laneSet
	// pending are the lanes whose moves are yet to be tried.
	pending laneSet
	// kind is the piece searched for, and fold its own.
	kind engine.Kind
	fold lane

	inside  uint64
	gravity Gravity
	// pieces has a spare entry, so that an index can be masked instead of checked.
	pieces [engine.Kinds + 1]piece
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

func (f *Finder) applyGravity(g Gravity) {
	// kickRoom is the rows under an entering piece that its turns and kicks can touch.
	const kickRoom = 5
	f.gravity = g
	for kind := range engine.Kinds {
		p := &f.pieces[kind]
		p.clearTop = int(p.spawn.y) - kickRoom
		for o := range engine.Orientation(engine.Orientations) {
			for x := range p.forms[o].columns {
				p.inTime[laneOf(o, x)] = f.inside
				if fallen := g.Fallen(int(p.presses(o, x))); fallen > 0 {
					highest := int(p.spawn.y+p.forms[o].box.y-p.forms[0].box.y) - fallen
					p.inTime[laneOf(o, x)] = under(highest + 1)
					p.clearTop = min(p.clearTop, highest-1)
				}
			}
		}
		if g.Instant {
			p.clearTop = -1
		}
	}
}

func (f *Finder) pieceOf(kind engine.Kind) *piece { return &f.pieces[kind%(engine.Kinds+1)] }

func (f *Finder) piece() *piece { return f.pieceOf(f.kind) }

func (f *Finder) form(l lane) *form { return &f.piece().forms[l.orientation()] }

// free is where the piece fits in a lane.
func (f *Finder) free(l lane) uint64 { return f.fits.at(l & f.fold) }

// find works out where a piece can get to from where it enters. Unless it is
// thorough, it may stop once every resting position has been reached.
func (f *Finder) find(b *Board, kind engine.Kind, thorough bool) {
	p := f.pieceOf(kind)
	f.kind, f.fold, f.twins = kind, p.fold, 0
	for x := range b {
		empty := f.inside &^ b[x]
		f.space[x], f.space[lanesEach+x], f.space[2*lanesEach+x], f.space[3*lanesEach+x] = empty, empty<<1, empty<<2, empty<<3
	}
	f.pockets = 0
	for first := lane(0); first < p.fold; first += lanesEach {
		f.pockets |= f.mapFits(first) << (first % lanes)
	}
	f.open = b.Top() <= p.clearTop
	if !f.open {
		f.floodFromSpawn()
	} else if unfilled := f.slideIntoPockets(); unfilled != 0 || thorough {
		f.turnIntoPockets(unfilled, thorough)
	}
}

// mapFits finds where the piece fits in one orientation, and takes all that is open
// to the sky as reached. It returns a bit for each column that has other positions too.
func (f *Finder) mapFits(first lane) (pockets laneSet) {
	form, fits, reached := f.form(first), f.fits.well(first), f.reached.well(first)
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
	return f.space.well(lane(cell.y*lanesEach + cell.x))
}

// empty is a column's empty cells, seen from some rows below. Past the walls there are none.
func (f *Finder) empty(x, rowsUp int8) uint64 { return lowered(f.space[lane(x)%lanesEach], rowsUp) }

// tryingKick picks the positions in a lane from which a turn gets as far as trying kick n.
func (f *Finder) tryingKick(t *turn, n uint8, l lane, from uint64) uint64 {
	for _, k := range t.kicks[:n] {
		from &^= lowered(f.free(l+k.lanes), k.rows)
	}
	if t.centreRule && n > 0 {
		from &^= f.centreBlocked(t, l)
	}
	return from
}

// centreBlocked is the positions in a lane where the turned piece first collides in its box's middle column.
func (f *Finder) centreBlocked(t *turn, l lane) (blocked uint64) {
	inPlace, clearSoFar := t.kicks[0], ^uint64(0)
	// A turn at the left wall wraps into the spare lanes of the orientation before. Two columns on, it does not.
	to, x := f.form(l+inPlace.lanes+2), (l + inPlace.lanes).column()
	for _, cell := range to.cells {
		empty := f.empty(x+cell.x, inPlace.rows+cell.y)
		if to.box.x+cell.x == 1 {
			blocked |= clearSoFar &^ empty
		}
		clearSoFar &= empty
	}
	return blocked
}
