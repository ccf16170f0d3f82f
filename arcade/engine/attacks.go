package engine

const (
	// AttackTicks is how long an attack in a Battle takes to reach its target, unless Setup.AttackDelay says otherwise.
	// Wells touch only through attacks, so a well's tick depends on none of its rivals' buttons from that long.
	AttackTicks = 30
	// MaxAttackDelay is less than IntervalTicks, so that a Lead learns of a round's end before the next is due.
	MaxAttackDelay = 120
)

// underway is a ring of the attacks made in the last so many steps, by sender.
type underway [][MaxSides]sentAttack

type sentAttack struct{ rows, target int8 }

// at holds the attacks made in a step, until those of the step in which they land take their place.
func (u underway) at(step int) *[MaxSides]sentAttack { return &u[step%len(u)] }

func (s *Setup) attackDelay() int {
	switch {
	case s.AttackDelay > 0 && (s.Format == Battle || s.Format == Duel):
		return min(s.AttackDelay, MaxAttackDelay)
	case s.Format == Battle:
		return AttackTicks
	default:
		return 0
	}
}

// AttackDelay is the ticks that an attack takes to reach its target. With 0 it lands in the tick that made it.
func (m *Match) AttackDelay() int { return len(m.underway) }

// Attack is rows on their way from one side to another. They arrive at the Age of the match's AttackDelay.
type Attack struct {
	From, To  Side
	Rows, Age int
}

// Attacks yields those that are under way, the oldest first.
func (m *Match) Attacks(yield func(Attack) bool) {
	for age := min(m.AttackDelay()-1, m.steps); age >= 0 && !m.over; age-- {
		for from, sent := range m.underway.at(m.steps - age) {
			if sent.rows > 0 && !yield(Attack{Side(from), Side(sent.target), int(sent.rows), age}) {
				return
			}
		}
	}
}

// tradeAttacks ends a step for the first so many sides: what is due lands on them, and what they made sets out.
func (m *Match) tradeAttacks(sides Side) {
	due := m.underway.at(m.steps)
	for target := range sides {
		// An attack whose target has gone out meanwhile is lost.
		if m.Place(target) != 0 || m.Game(target).Over() {
			continue
		}
		// Counting on from the target gives no side's attacks precedence for its number.
		for offset := range m.Sides() {
			if sender := (target + offset) % m.Sides(); Side(due[sender].target) == target {
				m.Game(target).receive(int(due[sender].rows), sender)
			}
		}
	}
	clear(due[:])
	for side := range sides {
		rows := m.Game(side).report.Lock.Sent
		if rows == 0 {
			continue
		}
		if target := m.Target(side); target != Nobody {
			due[side] = sentAttack{int8(rows), int8(target)}
			if m.battle != nil {
				m.battle.lastTargets[side] = target
			}
		}
	}
}

// resigned ends a Duel with an AttackDelay if either side resigns, at any moment of it, and reports whether one did.
func (m *Match) resigned(buttons *[MaxSides]Buttons) bool {
	if m.setup.Format != Duel || m.underway == nil || !(buttons[0] | buttons[1]).Has(Resign) {
		return false
	}
	lead := 0
	for side, sign := range [...]int{-1, 1} {
		if g := m.Game(Side(side)); buttons[side].Has(Resign) {
			lead += sign
			if !g.Over() {
				g.end(ToppedOut)
			}
		}
	}
	m.over, m.interval, m.winner = true, 0, ahead(lead)
	return true
}
