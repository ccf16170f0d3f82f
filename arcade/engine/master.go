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
	flashing := g.phase == Waiting && g.delayLength-g.delay < masterFlashTicks
	if g.phase != Clearing && !flashing && g.delay > 1 {
		g.charge(in)
	}
}

// enter takes no shift or drop, only a turn that is already held.
func (master) enter(g *Game, in input) {
	if stop, _ := g.NextStop(); g.phase != Ready && g.level < stop-1 {
		g.level++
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
	if !g.steer(in) {
		return
	}
	// A diagonal only shifts, or an 8-way stick would lock a piece on its way to the side.
	if in.held.Has(sideways) && g.rules.revision() >= secondRevision {
		in.held &^= Down
	}
	soft := in.held.Has(Down)
	_, blocked := g.fallBy(g.fallDue(in, g.pace.Speed.Ticks), soft)
	if soft {
		g.motion.soft++
		if g.resting() {
			g.lock(0)
			return
		}
	}
	g.settle(blocked)
}

func (master) score(g *Game, lock *Lock) {
	c := &g.career
	if lock.Lines == 0 {
		c.comboBonus = 0
		return
	}
	c.comboBonus += 2*lock.Lines - 2
	lock.Points = ((g.level+lock.Lines+3)/4 + int(g.motion.soft)) * lock.Lines * (1 + c.comboBonus)
	if lock.Perfect {
		lock.Points *= 4
	}
	g.stats.Score += lock.Points

	before := g.level
	g.level += lock.Lines
	if goal := g.rules.Goal; goal.Kind == GoalLevel {
		g.level = min(g.level, goal.Amount)
	}
	if g.level/masterSection > before/masterSection {
		g.signal(LevelRose)
	}
	g.promote(before)
}

// NextStop is the level that only a clear can reach, if the rule set has level stops.
func (g *Game) NextStop() (level int, ok bool) {
	level = (g.level/masterSection + 1) * masterSection
	if goal := g.rules.Goal; goal.Kind == GoalLevel {
		level = min(level, goal.Amount)
	}
	return level, g.traits.graded
}
