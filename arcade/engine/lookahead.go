package engine

// This file lets a bot try buttons out on the real rules, knowing no more than a player does.

// Seen is a copy of the game without what a player cannot see: the dealer, the
// unshown part of the queue, and the holes of waiting garbage. It plays on like
// the original until one of those comes into view.
func (g *Game) Seen() Game {
	seen := *g
	seen.dealer = dealer{}
	clear(seen.queue[g.rules.Previews:])
	seen.incoming, seen.ground.holes = g.incoming.seen(g.stats.Ticks), 0
	return seen
}

// Agrees reports whether two games are at the same tick, with the same stack, piece and controls.
func (g *Game) Agrees(other *Game) bool {
	return g.Elapsed() == other.Elapsed() && g.phase == other.phase && g.delay == other.delay &&
		g.hand == other.hand && g.motion == other.motion && g.field == other.field
}

// Moment is what steers a game from one lock to the next. It is a tenth the size of a Game.
type Moment struct {
	hand    hand
	motion  motion
	pace    Pace
	queue   [MaxPreviews]Kind
	stored  Kind
	storing bool
	phase   Phase

	delay, delayLength, level, ticks int

	roll        Roll
	rollElapsed int
}

// Mark records the present moment.
func (g *Game) Mark(m *Moment) {
	m.hand, m.motion, m.pace = g.hand, g.motion, g.pace
	m.queue, m.stored, m.storing = g.queue, g.stored, g.storing
	m.phase, m.delay, m.delayLength = g.phase, g.delay, g.delayLength
	m.level, m.ticks = g.level, g.stats.Ticks
	m.roll, m.rollElapsed = g.roll, g.rollElapsed
}

// Rewind returns a Seen game to a moment with no lock between then and now. Score and tiles are not put back.
func (g *Game) Rewind(m *Moment) {
	g.hand, g.motion, g.pace = m.hand, m.motion, m.pace
	g.queue, g.stored, g.storing = m.queue, m.stored, m.storing
	g.phase, g.delay, g.delayLength = m.phase, m.delay, m.delayLength
	g.level, g.stats.Ticks = m.level, m.ticks
	g.roll, g.rollElapsed = m.roll, m.rollElapsed
}

// TicksToEntry is the ticks before the one in which the next piece enters, between pieces.
func (g *Game) TicksToEntry() int {
	if g.phase == Clearing {
		return g.delay + g.entryDelay
	}
	return g.delay
}

// Swapped reports whether the piece in play, or the one that locked in this tick, came by a use of hold.
func (g *Game) Swapped() bool {
	return g.motion.swapped && (g.phase == Falling || g.report.Signals.Has(Locked))
}

// PendingSpin is the spin that the piece in play would score if it locked where it is.
func (g *Game) PendingSpin() Spin {
	if g.motion.piece.Kind != T || !g.resting() {
		return NoSpin
	}
	return g.geometry.Spin(&g.field, g.motion.piece, int(g.motion.kick))
}

// Spins reports whether the rule set rewards T-spins.
func (g *Geometry) Spins() bool { return g.spins }

// Run is how many pieces in a row have cleared lines.
func (g *Game) Run() int { return g.run }
