package engine

// A Lead plays the first sides of a match ahead of the others, whose buttons come late.
//
// Until the match or the round ends, their wells do exactly what they will do in the match itself, since no attack
// made in the last AttackDelay ticks can have reached them. So nothing is guessed, and nothing is played again.
type Lead struct {
	agreed, shown *Match
	sides         Side
	// sentAt is the step of each leading side's last attack, whose target is a guess until the match has got there.
	sentAt [MaxSides]int
}

// NewLead leads so many sides of a match that has an AttackDelay, and has not been stepped.
func NewLead(m *Match, sides Side) *Lead {
	return &Lead{agreed: m, shown: NewMatch(m.setup), sides: sides}
}

// Match is a picture to show: the leading wells as they are now, and all else as it is in the match.
// Its Steps are the Lead's, and its reports cover every step since ClearReports. Nobody else may step it.
func (l *Lead) Match() *Match { return l.shown }

// ClearReports begins a frame, in which the Lead and the match may each take any number of steps.
func (l *Lead) ClearReports() {
	for side := range l.shown.Sides() {
		l.shown.Game(side).report = Report{}
	}
}

// CanStep reports whether every attack that lands in the next step is known.
func (l *Lead) CanStep() bool { return l.shown.steps-l.agreed.steps < l.agreed.AttackDelay() }

// Done reports whether the buttons of the leading sides can change nothing more.
func (l *Lead) Done() bool {
	for side := range l.sides {
		if l.shown.battle == nil || !l.shown.Game(side).Over() {
			return l.shown.over
		}
	}
	return true
}

// Step plays one tick of the leading wells, if CanStep allows it. The match must get the same buttons in that step.
func (l *Lead) Step(held []Buttons) {
	m := l.shown
	m.steps++
	switch {
	case m.over:
	case m.interval > 0:
		if m.interval--; m.interval == 0 {
			m.afterInterval()
		}
	default:
		var earlier [MaxSides]Report
		for side := range l.sides {
			g := m.Game(side)
			earlier[side] = g.report
			if g.Step(held[side]); g.report.Lock.Sent > 0 {
				l.sentAt[side] = m.steps
			}
		}
		m.tradeAttacks(l.sides)
		for side := range l.sides {
			m.Game(side).report.include(&earlier[side])
		}
	}
}

// Follow takes in a step of the match. Call it after each.
func (l *Lead) Follow() {
	from, to := l.agreed, l.shown
	to.steps = max(to.steps, from.steps)
	switch {
	case from.over:
		l.Rejoin()
	case from.round < to.round:
	case from.interval == IntervalTicks:
		ahead := to.steps - from.steps
		l.Rejoin()
		to.interval -= ahead
	case from.interval == 0:
		l.followRivals()
	}
}

func (l *Lead) followRivals() {
	from, to := l.agreed, l.shown
	*to.underway.at(from.steps) = *from.underway.at(from.steps)
	for side := range from.Sides() {
		if side >= l.sides {
			l.copyWell(side)
		}
		if from.battle == nil {
			continue
		}
		to.battle.places[side] = from.battle.places[side]
		if l.sentAt[side] <= from.steps {
			to.battle.lastTargets[side] = from.battle.lastTargets[side]
		}
	}
}

// Rejoin puts the leading wells back where the match has them. Follow does so when a round ends, since what they
// did after that never happened. Call it only for a match that is given up.
func (l *Lead) Rejoin() {
	from, to := l.agreed, l.shown
	for side := range from.Sides() {
		told := to.Game(side).report
		l.copyWell(side)
		if side < l.sides {
			to.Game(side).report = told // the match's own was told when the Lead made that step
		}
	}
	if from.battle != nil {
		*to.battle = *from.battle
	}
	clear(to.underway)
	to.round, to.draws, to.interval, to.over, to.winner = from.round, from.draws, from.interval, from.over, from.winner
}

func (l *Lead) copyWell(side Side) {
	earlier := l.shown.Game(side).report
	*l.shown.contender(side) = *l.agreed.contender(side)
	l.shown.Game(side).report.include(&earlier)
}

// include adds an earlier step to a report. Of two locks it keeps the later.
func (r *Report) include(earlier *Report) {
	if !r.Signals.Has(Locked) && earlier.Signals.Has(Locked) {
		r.Lock = earlier.Lock
	}
	r.Signals |= earlier.Signals
}
