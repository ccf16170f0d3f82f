package engine

import "cmp"

// battle is what a Battle adds to a match.
type battle struct {
	sides Side
	// places is 0 for a side that is still in.
	places [MaxSides]int
	// lastTargets is whom each side attacked last or, before its first attack, itself.
	lastTargets [MaxSides]Side
}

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
	m.tradeAttacks(m.Sides())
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
