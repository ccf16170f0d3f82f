package engine

// MaxDelaySteps is the most entries in Rules.Delays.
const MaxDelaySteps = 32

// Delays are the waits, in ticks, from Level until the next entry's.
type Delays struct {
	Level int
	// After a clear the wait is Clear and then EntryAfterClear, which takes the place of Entry.
	Entry, EntryAfterClear, Clear int
	DAS, Lock                     int
}

// Delays are those in force: the curve's, or else those of the level's entry in Rules.Delays, or else the rules' own.
func (g *Game) Delays() Delays {
	r := g.rules
	d := Delays{Entry: r.EntryDelay, EntryAfterClear: r.EntryDelay, Clear: r.ClearDelay, DAS: r.DAS, Lock: r.LockDelay}
	if step := g.delayStep(); step != nil {
		d = *step
	}
	pace := r.Gravity.At(g.paceLevel())
	if pace.LockDelay != RulesDelay {
		d.Lock = pace.LockDelay
	}
	if pace.EntryDelay != RulesDelay {
		d.Entry, d.EntryAfterClear = pace.EntryDelay, pace.EntryDelay
	}
	return d
}

// delayStep is nil below the first entry of Rules.Delays.
func (g *Game) delayStep() *Delays {
	for i := len(g.rules.Delays) - 1; i >= 0; i-- {
		if step := &g.rules.Delays[i]; step.Level <= g.paceLevel() {
			return step
		}
	}
	return nil
}

// das is Delays().DAS, without a search of the curve on every tick.
func (g *Game) das() int {
	if step := g.delayStep(); step != nil {
		return step.DAS
	}
	return g.rules.DAS
}

// paceLevel is the level that sets the speed and the delays.
func (g *Game) paceLevel() int {
	if limit := g.rules.Overtime; limit > 0 && g.stats.Ticks > limit {
		return max(g.level, MaxLevel)
	}
	return g.level
}

func (c *checks) delays(steps []Delays) {
	c.within("number of delay steps", len(steps), 0, MaxDelaySteps)
	lowest := 0
	for _, d := range steps {
		c.within("level of a delay step", d.Level, lowest, MaxLevel)
		lowest = d.Level + 1
		c.within("DAS", d.DAS, 1, MaxDelay)
		for _, ticks := range [...]int{d.Entry, d.EntryAfterClear, d.Clear, d.Lock} {
			c.within("delay", ticks, 0, MaxDelay)
		}
	}
}
