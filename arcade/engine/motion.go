package engine

// maxLockResets is how many shifts and turns restart the lock delay under ResetOnMove.
const maxLockResets = 15

// motion is the piece in play, and everything that restarts with each piece.
type motion struct {
	piece Piece
	// fall is the progress towards the next row, out of pace.Speed.Ticks.
	fall int64
	// age counts the ticks since the piece entered or came from hold.
	age int32
	// lockTimer counts ticks at rest, and resets the moves that restarted it.
	lockTimer int16
	resets    int8
	// lowest is the least depth so far, and touched whether the piece has rested since reaching it.
	lowest  int8
	touched bool
	// kick is the test that the last movement used, or 0 if that was no turn.
	kick    int8
	swapped bool
	// soft is the rule set's count towards a drop bonus.
	soft int16
	// sonic is the rows of the longest sonic drop, and turns counts turns for a medal, where there are medals.
	sonic, turns int8
	// softTimer and hang are Classic's: ticks into a soft-drop step, and ticks before gravity starts.
	softTimer int8
	hang      int16
}

func (g *Game) fits(p Piece) bool { return g.geometry.Fits(&g.field, p) }

func (g *Game) resting() bool { return !g.fits(g.motion.piece.Moved(0, -1)) }

// depth is the height that the lock delay watches. Under ResetOnStep it is the box's,
// because turning can lower the bottom cell without the piece having fallen.
func (g *Game) depth() int8 {
	if g.rules.LockReset == ResetOnStep {
		return g.motion.piece.Y
	}
	return g.geometry.bottom(g.motion.piece)
}

// moveTo is every movement of the piece, to a place where it fits.
func (g *Game) moveTo(p Piece, kick int) {
	m := &g.motion
	m.piece, m.kick = p, int8(kick)
	if depth := g.depth(); depth < m.lowest {
		m.lowest, m.lockTimer, m.resets, m.touched = depth, 0, 0, false
	}
	if !m.touched && g.resting() {
		m.touched = true
		g.signal(Landed)
	}
}

// steerTo is a shift or a turn, which may restart the lock delay.
func (g *Game) steerTo(p Piece, kick int) {
	if m := &g.motion; m.touched && g.rules.LockReset != ResetOnStep {
		m.lockTimer = 0
		if g.rules.LockReset == ResetOnMove {
			m.resets = min(m.resets+1, maxLockResets)
		}
	}
	g.moveTo(p, kick)
}

// shift moves the piece by up to columns, as one action, and reports whether it moved.
func (g *Game) shift(direction Buttons, columns int) bool {
	dx := 1
	if direction == Left {
		dx = -1
	}
	p := g.motion.piece
	for ; columns > 0 && g.fits(p.Moved(dx, 0)); columns-- {
		p = p.Moved(dx, 0)
	}
	if p == g.motion.piece {
		return false
	}
	g.steerTo(p, 0)
	g.signal(Shifted)
	return true
}

// turn makes the turn that the buttons ask for, if any.
func (g *Game) turn(asked Buttons) {
	t, ok := asked.turn()
	if !ok {
		return
	}
	if turned, kick := g.geometry.Turn(&g.field, g.motion.piece, t); kick > 0 {
		g.steerTo(turned, kick)
		g.signal(Turned)
		if g.rules.Medals != nil {
			g.motion.turns = min(g.motion.turns+1, maxCountedTurns)
		}
	}
}

// descend steps down up to rows times, and returns how many steps were free.
func (g *Game) descend(rows int) (fell int) {
	p := g.motion.piece
	for ; fell < rows && g.fits(p.Moved(0, -1)); fell++ {
		p.Y--
	}
	if fell > 0 {
		g.moveTo(p, 0)
	}
	return fell
}

// rowsDue adds one tick at rate, a numerator of pace.Speed, and returns the whole rows that makes.
func (g *Game) rowsDue(rate int64) int {
	m, perRow := &g.motion, g.pace.Speed.Ticks
	m.fall += rate
	if m.fall < perRow {
		return 0
	}
	rows := m.fall / perRow
	m.fall -= rows * perRow
	return int(rows)
}

// fallDue is the rows due this tick, at softRate while Down is held and that is faster than gravity.
// A new press takes its first step at once, so that it shows in the next frame.
func (g *Game) fallDue(in input, softRate int64) int {
	speed := g.pace.Speed
	if !in.held.Has(Down) || softRate <= speed.Rows {
		return g.rowsDue(speed.Rows)
	}
	if in.pressed.Has(Down) {
		g.motion.fall = max(g.motion.fall, speed.Ticks-softRate)
	}
	return g.rowsDue(softRate)
}

// fallBy takes the steps that are due, and reports whether one was refused.
func (g *Game) fallBy(due int, soft bool) (fell int, blocked bool) {
	fell = g.descend(due)
	if soft && fell > 0 {
		g.signal(SoftDropped)
	}
	return fell, fell < due
}

// settle ends a tick, locking the piece if its time is up. blocked says that a step down was refused.
func (g *Game) settle(blocked bool) {
	m := &g.motion
	if g.pace.LockDelay == 0 {
		if blocked {
			g.lock(0)
		}
		return
	}
	if !g.resting() {
		return
	}
	m.fall = 0
	m.lockTimer++
	if int(m.lockTimer) >= g.pace.LockDelay || m.resets >= maxLockResets {
		g.lock(0)
	}
}

// hardDrop drops and locks the piece if the buttons ask for that and the rules allow it.
// Otherwise it makes any sonic drop, and reports false.
func (g *Game) hardDrop(asked Buttons) bool {
	if !g.rules.HardDrop {
		g.sonicDrop()
		return false
	}
	if !asked.Has(Drop) {
		return false
	}
	fell := g.descend(MaxRows)
	g.stats.Score += fell * g.traits.hardDropPoints
	g.signal(HardDropped)
	g.lock(fell)
	return true
}

// Drops reports whether Drop does anything.
func (r *Rules) Drops() bool { return r.HardDrop || r.SonicDrop }

// sonicDrop brings the piece to rest while Drop is held. Like a stick pushed up, it yields to every other direction.
func (g *Game) sonicDrop() {
	if !g.rules.SonicDrop || g.hand.held&(Drop|Down|sideways) != Drop {
		return
	}
	if fell := g.descend(MaxRows); fell > 0 {
		g.motion.sonic = max(g.motion.sonic, int8(fell))
		g.signal(SoftDropped)
	}
}
