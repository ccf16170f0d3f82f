package engine

import "cmp"

// AttackTicks is how long an attack in a Battle takes to reach its target. Wells touch only through attacks,
// so a well's tick depends on none of its rivals' buttons from the last half second.
const AttackTicks = 30

// battle is what a Battle adds to a match.
type battle struct {
	sides Side
	// places is 0 for a side that is still in.
	places [MaxSides]int
	// lastTargets is whom each side attacked last or, before its first attack, itself.
	lastTargets [MaxSides]Side
	// underway is a ring of the attacks made in the last AttackTicks steps, by sender.
	underway [AttackTicks][MaxSides]sentAttack
}

type sentAttack struct{ rows, target int8 }

func newBattle(sides Side) *battle {
	b := &battle{sides: sides}
	for side := range sides {
		b.lastTargets[side] = side
	}
	return b
}

// target takes the rivals that are still in by turns, so that attacks spread evenly and no side is favoured.
func (b *battle) target(attacker Side) Side {
	for skipped := range b.sides {
		if rival := (b.lastTargets[attacker] + 1 + skipped) % b.sides; rival != attacker && b.places[rival] == 0 {
			return rival
		}
	}
	return Nobody
}

// stepBattle steps every well before any hears from another.
func (m *Match) stepBattle(buttons *[MaxSides]Buttons) {
	for side := range m.Sides() {
		g := m.Game(side)
		g.Step(buttons[side])
		if buttons[side].Has(Resign) && !g.Over() {
			g.end(ToppedOut)
		}
	}
	m.awardPlaces()
	m.deliverAttacks()
	m.sendAttacks()
}

// deliverAttacks queues the attacks made AttackTicks ago. One whose target has gone out meanwhile is lost.
func (m *Match) deliverAttacks() {
	due := &m.battle.underway[m.steps%AttackTicks]
	for target := range m.Sides() {
		if m.Place(target) != 0 {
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
}

// Attack is rows on their way from one side of a Battle to another. They arrive at the Age of AttackTicks.
type Attack struct {
	From, To  Side
	Rows, Age int
}

// Attacks yields those that are under way, the oldest first. Only a Battle has any.
func (m *Match) Attacks(yield func(Attack) bool) {
	for age := min(AttackTicks-1, m.steps); age >= 0 && m.battle != nil && !m.over; age-- {
		for from, sent := range m.battle.underway[(m.steps-age)%AttackTicks] {
			if sent.rows > 0 && !yield(Attack{Side(from), Side(sent.target), int(sent.rows), age}) {
				return
			}
		}
	}
}

func (m *Match) sendAttacks() {
	b := m.battle
	for side := range m.Sides() {
		rows := m.Game(side).report.Lock.Sent
		if rows == 0 {
			continue
		}
		if target := b.target(side); target != Nobody {
			b.lastTargets[side] = target
			b.underway[m.steps%AttackTicks][side] = sentAttack{int8(rows), int8(target)}
		}
	}
}

// awardPlaces places the sides that went out in this tick, and all the rest if that ends the battle.
func (m *Match) awardPlaces() {
	before := m.battle.places
	playing, ended, goalReached := 0, 0, false
	for side := range m.Sides() {
		switch g := m.Game(side); {
		case !g.Over():
			playing++
		case before[side] == 0:
			ended++
			goalReached = goalReached || g.phase == Completed
		}
	}
	if ended == 0 {
		return
	}
	m.over = goalReached || playing <= 1
	for side := range m.Sides() {
		if before[side] != 0 || !m.over && !m.Game(side).Over() {
			continue
		}
		// A place is the number of sides that did at least as well, itself included.
		for rival := range m.Sides() {
			if before[rival] == 0 && compareResults(m.Game(rival), m.Game(side)) >= 0 {
				m.battle.places[side]++
			}
		}
		if m.Place(side) == 1 {
			m.winner = side
			m.contender(side).wins++
		}
	}
}

// compareResults is positive if a has done better than b: by how it ended, then by rows sent, then by score.
func compareResults(a, b *Game) int {
	return cmp.Or(
		cmp.Compare(a.outcome(), b.outcome()),
		cmp.Compare(a.stats.Sent, b.stats.Sent),
		cmp.Compare(a.stats.Score, b.stats.Score),
	)
}

// outcome puts reaching the goal above playing on, and that above topping out.
func (g *Game) outcome() int {
	switch g.phase {
	case Completed:
		return 1
	case ToppedOut:
		return -1
	default:
		return 0
	}
}
