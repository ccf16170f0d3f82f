package engine

const (
	// MaxRollTicks is the longest credit roll.
	MaxRollTicks = 10 * 60 * TicksPerSecond
	// rollLeadTicks is the wait before a roll that begins with an empty well, and sweepTicks what a row takes to go.
	rollLeadTicks = 150
	sweepTicks    = 3
)

// Roll is the credit roll: play that goes on past the goal, with the Stats and the level frozen.
type Roll struct {
	// Begun is false until the goal is reached, and always in rules with no roll.
	Begun bool
	// Lead is the ticks left before Ticks starts to count, up to Rules.RollTicks.
	Lead, Ticks int
	Lines       int
	// Earned says that this is the invisible roll which decides between M and GM.
	Earned bool
	// Survived says that it was played to its end.
	Survived bool
}

// RollCounts reports whether there is a credit roll that can change a game's place in its table.
func (r *Rules) RollCounts() bool { return r.RollTicks > 0 && r.Grading != GradeByScore }

// Roll is how the credit roll stands.
func (g *Game) Roll() Roll { return g.roll }

// Elapsed counts the ticks of play. Unlike Stats.Ticks, it runs on through the roll.
func (g *Game) Elapsed() int { return g.stats.Ticks + g.rollElapsed }

// reachGoal ends the game, or begins its roll.
func (g *Game) reachGoal() {
	if g.rules.RollTicks == 0 {
		g.end(Completed)
		return
	}
	g.roll = Roll{Begun: true, Earned: g.meritsM()}
	if g.roll.Earned {
		g.award(M)
	}
	if g.rollStack() == g.rules.Stack {
		return
	}
	// The field goes at once, and its tiles when any clear has been shown.
	g.field = NewField(g.geometry.ceiling)
	g.entryDelay = rollLeadTicks
	if g.phase != Clearing {
		g.wait(Waiting, g.entryDelay)
	}
	g.roll.Lead = g.TicksToEntry()
}

func (g *Game) rollStack() Stack {
	if g.roll.Earned {
		return StackInvisible
	}
	return g.rules.RollStack
}

// rollOn ends a tick of the roll.
func (g *Game) rollOn() {
	r := &g.roll
	if r.Lead > 0 {
		r.Lead--
		if swept := (rollLeadTicks - r.Lead) / sweepTicks; g.phase == Waiting {
			clear(g.tiles[:min(swept, MaxRows)])
		}
		return
	}
	r.Ticks++
	if r.Ticks < g.rules.RollTicks {
		return
	}
	r.Survived = true
	if r.Earned {
		g.award(GM)
	}
	g.end(Completed)
}
