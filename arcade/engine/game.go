package engine

// Phase is what a game is doing.
type Phase uint8

// The phases of a game.
const (
	// Ready is the countdown before play. The clock has not started.
	Ready Phase = iota
	// Waiting is the entry delay.
	Waiting
	Falling
	// Clearing is the clear delay. The Field has already lost its full rows; the tiles have not.
	Clearing
	ToppedOut
	// Completed is the end of a game that reached its goal, however its credit roll went.
	Completed
	// Barred is the end of a game that came to a Barrier too late.
	Barred
)

// ReadyTicks is the countdown before a round, and after a continue.
const ReadyTicks = 2 * TicksPerSecond

// Start is how a game begins.
type Start struct {
	Seed  uint64
	Level int
	// Countdown is the ticks before the one in which the first piece enters.
	Countdown int
	// Queue fixes the first pieces, and Board the first rows, from the floor up.
	Queue []Kind
	Board []Row
	// Handling counts only if the rules offer a choice.
	Handling Handling
	// SamePieces keeps the player's timing out of the deal, so that games of one seed get the same pieces.
	SamePieces bool
}

// Game is one well in play. It is a plain value: a copy plays on independently.
type Game struct {
	rules    *Rules
	ruleSet  ruleSet
	traits   traits
	geometry *Geometry
	handling Handling
	handicap Handicap

	field Field
	tiles tiles
	veil  veil

	dealer  dealer
	queue   [MaxPreviews]Kind
	stored  Kind
	storing bool

	phase Phase
	// delay is what is left of the Ready, Clearing or Waiting phase, which began at delayLength.
	delay, delayLength int
	// entryDelay follows the clear delay.
	entryDelay int
	cleared    RowSet

	hand   hand
	motion motion
	// pace is fixed as each piece enters, with its delays resolved.
	pace Pace

	startLevel, level int
	// run counts consecutive clearing pieces.
	run        int
	backToBack bool
	continues  int
	career     career
	sections   sections
	trophies   trophies
	// barred is set in the tick that meets a shut barrier.
	barred bool
	roll   Roll
	// rollElapsed is the ticks since the roll began, its lead included.
	rollElapsed int
	incoming    garbageQueue
	ground      ground

	stats  Stats
	report Report
}

// NewGame begins a game. The rules must be valid, and must not change while it is played.
func NewGame(rules *Rules, start Start) *Game {
	g := &Game{rules: rules, geometry: NewGeometry(rules.System, rules.Height)}
	g.begin(start)
	return g
}

// begin starts afresh under the same rules, without allocating.
func (g *Game) begin(start Start) {
	seeds := Random(start.Seed)
	set := g.rules.System.ruleSet()
	*g = Game{
		rules: g.rules, geometry: g.geometry, ruleSet: set, traits: set.traits(),
		field:      NewField(g.geometry.ceiling, start.Board...),
		dealer:     newDealer(g.rules.Randomizer, seeds.Next(), start.Queue),
		incoming:   garbageQueue{holes: Random(seeds.Next())},
		ground:     ground{holes: Random(seeds.Next())},
		startLevel: start.Level, level: start.Level,
	}
	if g.traits.offersHandling {
		g.handling = start.Handling
	}
	for y := range g.field.Top() {
		g.tiles.setGarbage(y, g.field.rows[y])
		g.unveilRow(y)
	}
	g.unearth()
	if g.traits.graded && g.rules.Grading == GradeByLevel {
		g.career.grade = Ungraded
	}
	for i := range g.queueLength() {
		g.queue[i] = g.dealer.deal()
	}
	g.dealer.timed = g.rules.Versus == nil && !start.SamePieces
	g.wait(Ready, start.Countdown)
}

// Step plays one tick with these buttons held. Report then says what happened.
func (g *Game) Step(held Buttons) {
	in := input{held: held, pressed: held &^ g.hand.held}
	g.hand.held = held
	g.hand.downSpent = g.hand.downSpent && held.Has(Down)
	g.report = Report{}
	switch {
	case g.Over():
	case g.phase == Ready && g.delay > 0:
		g.ruleSet.idle(g, in)
		g.delay--
	default:
		g.play(in)
	}
}

func (g *Game) play(in input) {
	if g.roll.Begun {
		g.rollElapsed++
	} else {
		g.stats.Ticks++
	}
	g.dealer.tick()
	rolling, score := g.roll.Begun, g.stats.Score
	switch {
	case g.phase == Falling:
		g.ruleSet.control(g, in)
	case g.delay == 0:
		g.ruleSet.enter(g, in)
	default:
		g.ruleSet.idle(g, in)
		g.delay--
		if g.delay == 0 && g.phase == Clearing {
			g.awaitEntry()
		}
	}
	g.agePiece()
	if rolling {
		g.stats.Score = score // drops pay nothing either
	}
	switch {
	case g.Over():
	case rolling:
		g.rollOn()
	default:
		g.advance()
	}
}

// advance ends a tick of play on the way to the goal.
func (g *Game) advance() {
	if every := g.handicap.slowed(g.rules.TicksPerLevel); every > 0 && g.stats.Ticks%every == 0 {
		g.raiseLevel(1)
	}
	if g.barred {
		g.end(Barred)
	} else if g.goalReached() {
		g.reachGoal()
	}
}

func (g *Game) wait(phase Phase, ticks int) {
	g.phase, g.delay, g.delayLength = phase, ticks, ticks
}

func (g *Game) signal(s Signal) { g.report.Signals |= s }

func (g *Game) raiseLevel(by int) {
	if by > 0 {
		g.climb(by)
		g.signal(LevelRose)
	}
}

// raiseLevelByLines raises the level for every LinesPerLevel lines, but for the first skipped of those steps.
// The clear that finishes a game starts no new level.
func (g *Game) raiseLevelByLines(lock *Lock, skipped int) {
	per, goal := g.rules.LinesPerLevel, g.rules.Goal
	if per == 0 || goal.Kind == GoalLines && g.goalReached() {
		return
	}
	g.raiseLevel(g.stats.Lines/per - max((g.stats.Lines-lock.Lines)/per, skipped))
}

func (g *Game) end(how Phase) {
	if g.roll.Begun {
		how = Completed
	} else if g.barred {
		how = Barred
	}
	g.collapse()
	g.wait(how, 0)
	g.signal(Ended)
}

// revive empties the well and carries on with the same score and level. The empty well earns nothing:
// rows that were still to dig come back, and it is no recovery.
func (g *Game) revive() {
	g.field, g.tiles = NewField(g.geometry.ceiling), tiles{}
	g.run, g.backToBack, g.career.comboBonus, g.career.comboStep = 0, false, 0, 0
	g.trophies.buried, g.ground.toDig, g.ground.pieces = false, 0, 0
	g.unearth()
	g.continues++
	g.wait(Ready, ReadyTicks)
}
