package engine

// Kicks can lift a piece as fast as it falls, and ResetAlways lets it rest for ever, so no lock delay bounds the
// time that one piece takes. A limit on its whole life does, whatever the kicks, the stack and the handling.

const (
	// spareRows is how far above the visible rows a piece may start its fall.
	spareRows = 2
	// spareTicks is the life of a piece beyond its fall and its lock delays.
	spareTicks = 20 * TicksPerSecond
	// spareTicksAlways takes its place under ResetAlways, which is chosen to give time to think.
	spareTicksAlways = 120 * TicksPerSecond
)

// lifeTicks is the most ticks that the piece in play may last: enough to fall the whole well and use every lock reset.
func (g *Game) lifeTicks() int {
	fall := int64(g.rules.Height+spareRows) * g.pace.Speed.Ticks / g.pace.Speed.Rows
	spare := spareTicks
	if g.rules.LockReset == ResetAlways {
		spare = spareTicksAlways
	}
	return int(fall) + (maxLockResets+1)*g.pace.LockDelay + spare
}

// agePiece ends a tick of the piece in play. One whose life is over drops and locks, for no points.
func (g *Game) agePiece() {
	if g.phase != Falling || g.rules.revision() < secondRevision {
		return
	}
	g.motion.age++
	// The first test spares nearly every tick a division.
	if age := int(g.motion.age); age >= spareTicks && age >= g.lifeTicks() {
		g.descend(MaxRows)
		g.lock(0)
	}
}
