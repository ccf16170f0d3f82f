package engine

const (
	classicHiddenRows = 2
	classicMaxScore   = 999_999
	// classicSoftTicks is the ticks between soft-drop steps.
	classicSoftTicks = 2
	// classicWipeTicks is the beat that the steps of a line clear wait for.
	classicWipeTicks = 4
)

// classic has no kicks, one slow auto-repeat that a wall can charge, and delays that depend on height.
type classic struct{}

func (classic) geometry(height int) *Geometry {
	g := plainGeometry([Kinds]string{
		I: `....  ..#.  ....  ..#.
		    ....  ..#.  ....  ..#.
		    ####  ..#.  ####  ..#.
		    ....  ..#.  ....  ..#.`,

		J: `...  .#.  #..  .##
		    ###  .#.  ###  .#.
		    ..#  ##.  ...  .#.`,

		L: `...  ##.  ..#  .#.
		    ###  .#.  ###  .#.
		    #..  .#.  ...  .##`,

		O: `...  ...  ...  ...
		    ##.  ##.  ##.  ##.
		    ##.  ##.  ##.  ##.`,

		S: `...  .#.  ...  .#.
		    .##  .##  .##  .##
		    ##.  ..#  ##.  ..#`,

		T: `...  .#.  .#.  .#.
		    ###  ##.  ###  .##
		    .#.  .#.  ...  .#.`,

		Z: `...  ..#  ...  ..#
		    ##.  .##  ##.  .##
		    .##  .#.  .##  .#.`,
	}, Point{4, height}, height+classicHiddenRows)
	g.spawn[I] = Point{3, height + 1}
	return g
}

func (classic) traits() traits {
	return traits{entersOverlapping: true, discardsHidden: true, firstPieceHang: 96}
}

// idle does nothing: the auto-repeat counter is frozen between pieces.
func (classic) idle(*Game, input) {}

func (c classic) enter(g *Game, in input) {
	g.place(g.next())
	c.control(g, in)
}

func (c classic) control(g *Game, in input) {
	g.swap(in.pressed)
	c.shift(g, in)
	g.turn(in.pressed)
	if g.hardDrop(in.pressed) || c.hanging(g, in) {
		return
	}
	due := g.rowsDue(g.pace.Speed.Rows)
	soft := c.softStep(&g.motion, in)
	if soft {
		due, g.motion.fall = max(due, 1), 0
	}
	fell, blocked := g.fallBy(due, soft)
	if soft && fell > 0 {
		g.motion.soft++
	}
	g.settle(blocked)
}

// shift uses one counter for both directions, which only a new press restarts.
func (classic) shift(g *Game, in input) {
	if in.held.Has(Down) || !in.held.Has(sideways) {
		return
	}
	direction := Left
	if in.held.Has(Right) {
		direction = Right
	}
	h, free := &g.hand, true
	if in.pressed.Has(sideways) {
		h.charge = 0
		free = g.shift(direction, 1)
	} else {
		h.charge++
		if int(h.charge) >= g.das() {
			free = g.repeatShift(direction)
		}
	}
	if !free {
		h.charge = int16(g.das())
	}
}

// hanging holds the first piece up. Its fall timer runs meanwhile, but banks no more than one row.
func (classic) hanging(g *Game, in input) bool {
	m, speed := &g.motion, g.pace.Speed
	if in.pressed.Has(Down) {
		m.hang = 0
	}
	if m.hang == 0 {
		return false
	}
	m.hang--
	m.fall = max(min(m.fall+speed.Rows, speed.Ticks-speed.Rows), 0)
	return true
}

// softStep reports whether a soft-drop step is due. A run needs a new press of Down, alone.
func (classic) softStep(m *motion, in input) bool {
	switch {
	case in.held&(Down|sideways) != Down:
		m.softTimer, m.soft = 0, 0
	case m.softTimer == classicSoftTicks:
		m.softTimer = 1
		return true
	case m.softTimer > 0 || in.pressed.Has(Down):
		m.softTimer++
	}
	return false
}

func (classic) score(g *Game, lock *Lock) {
	// A high start level waits longer for its first rise.
	g.raiseLevelByLines(lock, min(g.startLevel, max(9, g.startLevel-6)))
	lock.Points = plainPoints(lock.Lines)*(g.level+1) + int(g.motion.soft)
	g.stats.Score = min(g.stats.Score+lock.Points, classicMaxScore)
}

func (classic) extraDelays(g *Game, lock *Lock) (entry, clearing int) {
	// Every pivot enters in the top visible row.
	pivot := g.rules.Height - 1 - int(g.geometry.Spawn(lock.Piece.Kind).Y-lock.Piece.Y)
	forHeight := 2 * min((pivot+2)/4, 4)
	if !g.wipes(lock) || g.rules.revision() < secondRevision {
		return forHeight, ticksToBeat(g.stats.Ticks)
	}
	// The console spends the delay for height first, and only then waits for the beat.
	return 0, forHeight + ticksToBeat(g.stats.Ticks+forHeight)
}

// ticksToBeat is what a wipe that starts after a tick must wait, to end on the beat.
func ticksToBeat(tick int) int { return classicWipeTicks - 1 - tick%classicWipeTicks }
