package engine

// queueLength is how many pieces are drawn ahead.
func (g *Game) queueLength() int { return max(g.rules.Previews, 1) }

// draw takes the next piece from the queue.
func (g *Game) draw() Kind {
	kind, last := g.queue[0], g.queueLength()-1
	copy(g.queue[:last], g.queue[1:])
	g.queue[last] = g.dealer.deal()
	g.stats.Dealt[kind]++
	return kind
}

// next is the queue's first piece, as it enters.
func (g *Game) next() Piece {
	g.signal(Entered)
	return g.geometry.Spawn(g.draw())
}

// place puts a new piece in play. It reports false if that ended the game.
func (g *Game) place(p Piece) bool {
	g.pace = g.Pace()
	// Doubled, so that half a row per tick has a whole numerator.
	g.pace.Speed = Speed{2 * g.pace.Speed.Rows, 2 * g.pace.Speed.Ticks}
	g.motion = motion{piece: p}
	if g.stats.Pieces == 0 && !g.storing {
		g.motion.hang = g.traits.firstPieceHang
	}
	g.phase = Falling
	if !g.traits.entersOverlapping && !g.fits(p) {
		g.paint(p)
		g.end(ToppedOut)
		return false
	}
	if g.traits.sinksOnEntry && !g.resting() {
		g.motion.piece.Y--
	}
	g.motion.lowest = g.depth()
	g.motion.touched = g.resting()
	return true
}

// swap uses hold, if the buttons ask for it and it is allowed. It reports whether a piece is still in play.
func (g *Game) swap(asked Buttons) bool {
	if !asked.Has(Hold) || !g.CanHold() {
		return true
	}
	return g.storeAndPlace(g.motion.piece.Kind)
}

func (g *Game) storeAndPlace(leaving Kind) bool {
	coming := g.stored
	if !g.storing {
		coming = g.draw()
	}
	g.stored, g.storing = leaving, true
	g.signal(Swapped)
	alive := g.place(g.geometry.Spawn(coming))
	g.motion.swapped = true
	return alive
}
