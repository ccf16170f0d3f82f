package engine

// MaxBarriers is the most entries in Rules.Barriers.
const MaxBarriers = 10

// Barrier stops a game that reaches Level after more than Ticks of play.
type Barrier struct{ Level, Ticks int }

// NextBarrier is the first that has not been passed, if there is one. In the Barred phase it is the one that was met.
func (g *Game) NextBarrier() (Barrier, bool) {
	for _, b := range g.rules.Barriers {
		if b.Level > g.level || g.barred && b.Level == g.level {
			return b, true
		}
	}
	return Barrier{}, false
}

// climb raises the level, but no further than a barrier that has shut.
func (g *Game) climb(by int) {
	before := g.level
	g.level += by
	for _, b := range g.rules.Barriers {
		if (before < b.Level || g.barred && before == b.Level) && g.level >= b.Level && g.stats.Ticks > b.Ticks {
			g.level, g.barred = b.Level, true
			return
		}
	}
}

func (c *checks) barriers(barriers []Barrier) {
	c.within("number of barriers", len(barriers), 0, MaxBarriers)
	lowest := 1
	for _, b := range barriers {
		c.within("level of a barrier", b.Level, lowest, MaxLevel)
		lowest = b.Level + 1
		c.within("time of a barrier", b.Ticks, 1, maxGoal)
	}
}
