package engine

// This file is what a spectator can see of a match. Nothing in it changes the match.

// Setup is how the match began. Callers must not change it.
func (m *Match) Setup() *Setup { return &m.setup }

// Sides is the number of wells, from 1 to MaxSides.
func (m *Match) Sides() Side { return m.setup.sides() }

// Game is one side's well. The pointer stays the same from round to round.
func (m *Match) Game(side Side) *Game { return &m.contender(side).game }

// Total is one side's totals over all rounds.
func (m *Match) Total(side Side) Stats { return m.contender(side).earlier.plus(m.Game(side).stats) }

// Steps counts the calls of Step and StepAll.
func (m *Match) Steps() int { return m.steps }

// Over reports whether the match has its result.
func (m *Match) Over() bool { return m.over }

// Completed reports whether side 0 reached its goal, or beat the whole ladder.
func (m *Match) Completed() bool {
	return m.setup.Format == Solo && m.Game(0).phase == Completed || m.beaten == Stages
}

// CanContinue reports whether Continue on side 0 would revive the match.
func (m *Match) CanContinue() bool {
	return m.over && (m.setup.Format == Solo || m.setup.Format == Ladder) && !m.Completed() &&
		m.Game(0).phase != Barred
}

// Continues counts the times the match was revived.
func (m *Match) Continues() int { return m.continues }

// Round counts the rounds against the present opponent, from 1.
func (m *Match) Round() int { return m.round }

// Interval is the ticks left of the pause after a round, or 0.
func (m *Match) Interval() int { return m.interval }

// Wins is the rounds that a side has won against the present opponent.
func (m *Match) Wins(side Side) int { return m.contender(side).wins }

// WinsNeeded is the rounds that it takes to beat an opponent.
func (m *Match) WinsNeeded() int {
	switch m.setup.Format {
	case Duel:
		return m.setup.Rules.Versus.Rounds/2 + 1
	case Ladder:
		return m.setup.Rules.Versus.LadderRounds/2 + 1
	default:
		return 1
	}
}

// Winner is the side that won the match or, in an interval, the round. Otherwise it is Nobody.
func (m *Match) Winner() Side { return m.winner }

// Place is where a side finished, or 0 while that is open. 1 won. Sides that tie share the worse place.
func (m *Match) Place(side Side) int {
	switch {
	case m.battle != nil:
		return m.battle.places[side]
	case !m.over:
		return 0
	case side == m.winner:
		return 1
	default:
		return int(m.Sides())
	}
}

// KnockedOutBy is who sent the last garbage that rose in a well that has topped out. Otherwise it is Nobody.
func (m *Match) KnockedOutBy(side Side) Side {
	g := m.Game(side)
	if g.phase != ToppedOut || g.stats.Risen == 0 {
		return Nobody
	}
	return Side(g.incoming.lastSender)
}

// Target is who gets a side's next attack, or Nobody if it has no rival left.
func (m *Match) Target(side Side) Side {
	switch m.setup.Format {
	case Solo:
		return Nobody
	case Battle:
		return m.battle.target(side)
	default:
		return 1 - side
	}
}

// Beaten is how many of a ladder's opponents have lost, and the ticks of play when the last one did.
func (m *Match) Beaten() (opponents, tick int) { return m.beaten, m.beatenTick }

// Opponent is the one of a ladder's that is in the other well, from 1. One that has lost stays until the next begins.
func (m *Match) Opponent() int {
	if m.decided() && m.winner == 0 {
		return m.beaten
	}
	return m.beaten + 1
}

// Standing counts the sides that have no place yet.
func (m *Match) Standing() (sides int) {
	for side := range m.Sides() {
		if m.Place(side) == 0 {
			sides++
		}
	}
	return sides
}

// KnockOuts counts the wells that a side has knocked out.
func (m *Match) KnockOuts(side Side) (count int) {
	for rival := range m.Sides() {
		if m.KnockedOutBy(rival) == side {
			count++
		}
	}
	return count
}
