package engine

import "math/bits"

// lock settles the piece, clears lines, scores, and starts the delay before the next piece.
func (g *Game) lock(dropped int) {
	p := g.motion.piece
	lock := &g.report.Lock
	*lock = Lock{
		Piece: p, Cells: g.geometry.Cells(p), Dropped: dropped,
		Spin: g.geometry.Spin(&g.field, p, int(g.motion.kick)),
	}
	g.paint(p)
	if !g.fits(p) {
		g.end(ToppedOut)
		return
	}
	g.signal(Locked)
	g.field.land(g.geometry.Shape(p.Kind, p.Orientation), int(p.X), int(p.Y), g.keptRows())
	g.clearLines(lock)
	g.hand.downSpent = g.rules.LockProtection && g.hand.held.Has(Down)
	if g.roll.Begun {
		g.roll.Lines += lock.Lines
	} else {
		g.stats.count(lock)
		g.ruleSet.score(g, lock)
	}

	lockedOut := g.traits.locksOut && int(g.geometry.bottom(p)) >= g.rules.Height
	if lockedOut || !g.tradeGarbage(lock) || !g.rise(lock) {
		g.end(ToppedOut)
		return
	}
	g.delayAfter(lock)
}

// keptRows is how many rows can hold settled cells.
func (g *Game) keptRows() int {
	if g.traits.discardsHidden {
		return g.rules.Height
	}
	return g.geometry.ceiling
}

// paint shows a piece among the settled cells. The piece that ends a game is painted but never lands.
func (g *Game) paint(p Piece) {
	for _, cell := range g.geometry.Cells(p) {
		if cell.Y < g.keptRows() {
			g.tiles[cell.Y][cell.X] = p.Kind.Tile()
			g.unveil(cell.X, cell.Y)
		}
	}
}

func (g *Game) clearLines(lock *Lock) {
	g.cleared = g.field.clear(int(lock.Piece.Y))
	lock.Rows, lock.Lines = g.cleared, bits.OnesCount64(uint64(g.cleared))
	if lock.Lines == 0 {
		g.run = 0
		return
	}
	g.ground.dig(g.cleared)
	lock.Combo = g.run
	g.run++
	lock.BackToBack = g.backToBack && lock.big()
	g.backToBack = lock.big()
	lock.Perfect = g.field.Top() == 0 && g.DigRowsDue() == 0
}

// wipes reports whether a clear delay follows a lock.
func (g *Game) wipes(lock *Lock) bool { return lock.Lines > 0 && g.Delays().Clear > 0 }

func (g *Game) delayAfter(lock *Lock) {
	extraEntry, extraClear := g.ruleSet.extraDelays(g, lock)
	delays := g.Delays()
	g.entryDelay = delays.Entry + extraEntry
	if lock.Lines > 0 {
		g.entryDelay = delays.EntryAfterClear + extraEntry
	}
	if g.wipes(lock) {
		g.wait(Clearing, delays.Clear+extraClear)
		return
	}
	g.awaitEntry()
}

// awaitEntry settles the stack, and starts the entry delay.
func (g *Game) awaitEntry() {
	g.collapse()
	if rows := g.unearth(); rows > 0 {
		g.report.Lock.Risen += rows
		g.signal(GarbageRose)
	}
	g.wait(Waiting, g.entryDelay)
}

// collapse lets the tiles catch up with the Field after a clear.
func (g *Game) collapse() {
	if g.cleared != 0 {
		g.tiles.collapse(g.cleared)
		dropRows(g.veil.left[:], g.cleared)
		g.cleared = 0
		g.signal(Collapsed)
	}
}
