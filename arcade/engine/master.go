package engine

const (
	masterHiddenRows = 1
	// masterSection is the levels between two stops.
	masterSection = 100
	// masterFlashTicks is the start of the entry delay, in which the auto-repeat does not charge.
	masterFlashTicks = 4
)

// master kicks one column, turns pieces as they enter, and counts a level for each piece and line.
type master struct{ evenDelays }

func (master) geometry(height int) *Geometry {
	g := plainGeometry([Kinds]string{
		I: `....  ..#.  ....  ..#.
		    ####  ..#.  ####  ..#.
		    ....  ..#.  ....  ..#.
		    ....  ..#.  ....  ..#.`,

		J: `...  .#.  ...  .##
		    ###  .#.  #..  .#.
		    ..#  ##.  ###  .#.`,

		L: `...  ##.  ...  .#.
		    ###  .#.  ..#  .#.
		    #..  .#.  ###  .##`,

		O: `...  ...  ...  ...
		    .##  .##  .##  .##
		    .##  .##  .##  .##`,

		S: `...  #..  ...  #..
		    .##  ##.  .##  ##.
		    ##.  .#.  ##.  .#.`,

		T: `...  .#.  ...  .#.
		    ###  ##.  .#.  .##
		    .#.  .#.  ###  .#.`,

		Z: `...  ..#  ...  ..#
		    ##.  .##  ##.  .##
		    .##  .#.  .##  .#.`,
	}, Point{3, height}, height+masterHiddenRows)
	for _, kind := range []Kind{J, L, S, T, Z} {
		g.setKicks(kind, []Point{{0, 0}, {+1, 0}, {-1, 0}})
	}
	for _, kind := range []Kind{J, L, T} {
		g.centreRule[kind] = [Orientations]bool{0: true, 2: true}
	}
	return g
}

func (master) traits() traits { return traits{ghostBelowLevel: masterSection, graded: true} }

func (master) idle(g *Game, in input) {
	first, last := masterFlashTicks, 1
	if g.rules.QuickCharge {
		first, last = 1, 2
	}
	flashing := g.phase == Waiting && g.delayLength-g.delay < first
	if g.phase != Clearing && !flashing && g.delay > last {
		g.charge(in)
	}
}

// enter takes no shift or drop, only a turn that is already held.
func (master) enter(g *Game, in input) {
	if stop, _ := g.NextStop(); g.phase != Ready && !g.roll.Begun && g.level < stop-1 {
		g.climb(1)
	}
	p := g.next()
	if t, ok := in.held.turn(); ok {
		turned := p
		turned.Orientation = p.Orientation.Turned(t)
		if g.fits(turned) {
			p = turned
			g.signal(Turned)
		}
	}
	if g.place(p) && g.swap(in.pressed) {
		g.descend(g.rowsDue(g.pace.Speed.Rows))
		if g.resting() {
			g.motion.fall = 0
		}
	}
}

func (master) control(g *Game, in input) {
	if g.career.comboBonus == 0 && !g.roll.Begun {
		g.career.points.decay()
	}
	if !g.steer(in) {
		return
	}
	// A diagonal only shifts, or an 8-way stick would lock a piece on its way to the side.
	if in.held.Has(sideways) && g.rules.revision() >= secondRevision || in.held.Has(Drop) && g.rules.SonicDrop {
		in.held &^= Down
	}
	soft := in.held.Has(Down)
	_, blocked := g.fallBy(g.fallDue(in, g.pace.Speed.Ticks), soft)
	if soft {
		g.motion.soft++
		if g.resting() && g.DownLocks() {
			g.lock(0)
			return
		}
	}
	g.settle(blocked)
}

// DownLocks is false while LockProtection waits for Down to be let go.
func (g *Game) DownLocks() bool { return !g.hand.downSpent || g.level < g.rules.LockProtectionLevel }

func (master) score(g *Game, lock *Lock) {
	defer g.judgeLock()
	c := &g.career
	if lock.Lines == 0 {
		c.comboBonus, c.comboStep = 0, 0
		return
	}
	before, rise := g.level, lock.Lines
	if goal := g.rules.Goal; goal.Kind == GoalLevel {
		rise = min(rise, goal.Amount-before)
	}
	g.climb(rise)
	if g.level/masterSection > before/masterSection {
		g.signal(LevelRose)
	}
	if g.level/masterSection > before/masterSection || before < MaxLevel && g.level == MaxLevel && g.goalReached() {
		g.endSection()
	}

	c.comboBonus += 2*lock.Lines - 2
	lock.Points = g.masterPoints(lock, before)
	g.stats.Score += lock.Points
	g.promote(lock, before)
	if lock.Lines > 1 {
		c.comboStep++
	}
}

// Scoring says how Master rules pay for a clear.
type Scoring uint8

const (
	// ScorePlain pays by level, lines, combo and soft drop.
	ScorePlain Scoring = iota
	// ScoreSpeed adds to that for a sonic drop, the level reached and a quick lock.
	ScoreSpeed
)

// masterPoints is the worth of a clear that began at level before.
func (g *Game) masterPoints(lock *Lock, before int) int {
	const perSpareTick, perfectFactor = 7, 4
	m := &g.motion
	base, bonus := (before+lock.Lines+3)/4+int(m.soft), 0
	if g.rules.Scoring == ScoreSpeed {
		base += 2 * int(m.sonic)
		bonus = (g.level+1)/2 + perSpareTick*max(g.pace.LockDelay-int(m.age), 0)
	}
	points := base*lock.Lines*(1+g.career.comboBonus) + bonus
	if lock.Perfect {
		points *= perfectFactor
	}
	return points
}

// NextStop is the level that only a clear can reach, if the rule set has level stops.
func (g *Game) NextStop() (level int, ok bool) {
	level = (g.level/masterSection + 1) * masterSection
	if goal := g.rules.Goal; goal.Kind == GoalLevel {
		level = min(level, goal.Amount)
	}
	if g.barred {
		level = g.level
	}
	return level, g.traits.graded
}
