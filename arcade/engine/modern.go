package engine

const (
	modernHiddenRows = 20
	modernSoftFactor = 20
)

// modern has five kicks a turn, spins, chains, and presses that wait for the next piece.
type modern struct{ evenDelays }

func (modern) geometry(height int) *Geometry {
	g := plainGeometry([Kinds]string{
		I: `....  ..#.  ....  .#..
		    ####  ..#.  ....  .#..
		    ....  ..#.  ####  .#..
		    ....  ..#.  ....  .#..`,

		J: `#..  .##  ...  .#.
		    ###  .#.  ###  .#.
		    ...  .#.  ..#  ##.`,

		L: `..#  .#.  ...  ##.
		    ###  .#.  ###  .#.
		    ...  .##  #..  .#.`,

		O: `.##  .##  .##  .##
		    .##  .##  .##  .##
		    ...  ...  ...  ...`,

		S: `.##  .#.  ...  #..
		    ##.  .##  .##  ##.
		    ...  ..#  ##.  .#.`,

		T: `.#.  .#.  ...  .#.
		    ###  .##  ###  ##.
		    ...  .#.  .#.  .#.`,

		Z: `##.  ..#  ...  .#.
		    .##  .##  ##.  ##.
		    ...  .#.  .##  #..`,
	}, Point{3, height + 1}, height+modernHiddenRows)
	g.spins = true
	threeWide := withReverses([Orientations][]Point{
		{{0, 0}, {-1, 0}, {-1, +1}, {0, -2}, {-1, -2}},
		{{0, 0}, {+1, 0}, {+1, -1}, {0, +2}, {+1, +2}},
		{{0, 0}, {+1, 0}, {+1, +1}, {0, -2}, {+1, -2}},
		{{0, 0}, {-1, 0}, {-1, -1}, {0, +2}, {-1, +2}},
	})
	for _, kind := range []Kind{J, L, S, T, Z} {
		g.kicks[kind] = threeWide
	}
	g.kicks[I] = withReverses([Orientations][]Point{
		{{0, 0}, {-2, 0}, {+1, 0}, {-2, -1}, {+1, +2}},
		{{0, 0}, {-1, 0}, {+2, 0}, {-1, +2}, {+2, -1}},
		{{0, 0}, {+2, 0}, {-1, 0}, {+2, +1}, {-1, -2}},
		{{0, 0}, {+1, 0}, {-2, 0}, {+1, -2}, {-2, +1}},
	})
	return g
}

// withReverses completes a table of clockwise kicks: undoing a turn tries the same offsets, negated.
func withReverses(clockwise [Orientations][]Point) (kicks [Orientations][2][]Point) {
	for from := range Orientation(Orientations) {
		kicks[from][Clockwise] = clockwise[from]
		reverse := &kicks[from.Turned(Clockwise)][CounterClockwise]
		for _, kick := range clockwise[from] {
			*reverse = append(*reverse, Point{-kick.X, -kick.Y})
		}
	}
	return kicks
}

func (modern) traits() traits {
	return traits{sinksOnEntry: true, locksOut: true, offersHandling: true, hardDropPoints: 2}
}

func (modern) idle(g *Game, in input) {
	g.charge(in)
	// A press during the countdown is someone trying the buttons.
	if g.phase == Ready {
		return
	}
	if t, ok := in.pressed.turn(); ok {
		g.hand.earlyTurns = g.hand.earlyTurns.Turned(t)
	}
	g.hand.earlyHold = g.hand.earlyHold || in.pressed.Has(Hold)
}

func (m modern) enter(g *Game, in input) {
	turns, hold := g.hand.earlyTurns, g.rules.Hold && (g.hand.earlyHold || in.pressed.Has(Hold))
	g.hand.earlyTurns, g.hand.earlyHold = 0, false
	// A piece sent straight to hold never enters, so it cannot block out.
	if p := g.next(); hold {
		g.storeAndPlace(p.Kind)
	} else {
		g.place(p)
	}
	if g.Over() {
		return
	}
	if turns.Turned(Clockwise) == 0 {
		g.turn(CCW)
	} else {
		for range turns {
			g.turn(CW)
		}
	}
	m.control(g, in)
}

func (modern) control(g *Game, in input) {
	if !g.steer(in) {
		return
	}
	soft := in.held.Has(Down)
	fell, blocked := g.fallBy(g.softDropDue(in, modernSoftFactor), soft)
	if soft {
		g.stats.Score += fell
	}
	g.settle(blocked)
}

func (modern) score(g *Game, lock *Lock) {
	// A mini cannot clear three lines except by the kick that makes it a full spin.
	points := [...][5]int{
		NoSpin:   {0, 100, 300, 500, 800},
		MiniSpin: {100, 200, 400, 1600},
		FullSpin: {400, 800, 1200, 1600},
	}[lock.Spin][lock.Lines]
	if lock.BackToBack {
		points += points / 2
	}
	points += 50 * lock.Combo
	switch {
	case lock.Perfect && lock.Lines == 4 && lock.BackToBack:
		points += 3200
	case lock.Perfect:
		points += [...]int{0, 800, 1200, 1800, 2000}[lock.Lines]
	}
	lock.Points = points * max(g.level, 1)
	g.stats.Score += lock.Points
	g.raiseLevelByLines(lock, 0)
}
