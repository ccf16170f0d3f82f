package engine

// This file is what a spectator can see of a match. Nothing in it changes the match.

// Setup is how the match began. Callers must not change it.
func (m *Match) Setup() *Setup { return &m.setup }

// Sides is the number of wells, 1 or 2.
func (m *Match) Sides() Side {
	if m.setup.Format == Solo {
		return 1
	}
	return 2
}

// Game is one side's well. The pointer stays the same from round to round.
func (m *Match) Game(side Side) *Game { return &m.games[side] }

// Total is one side's totals over all rounds.
func (m *Match) Total(side Side) Stats { return m.earlier[side].plus(m.games[side].stats) }

// Steps counts the calls of Step.
func (m *Match) Steps() int { return m.steps }

// Over reports whether the match has its result.
func (m *Match) Over() bool { return m.over }

// Completed reports whether side 0 reached its goal, or beat the whole ladder.
func (m *Match) Completed() bool {
	return m.setup.Format == Solo && m.games[0].phase == Completed || m.beaten == Stages
}

// CanContinue reports whether Continue on side 0 would revive the match.
func (m *Match) CanContinue() bool { return m.over && m.setup.Format != Duel && !m.Completed() }

// Continues counts the times the match was revived.
func (m *Match) Continues() int { return m.continues }

// Round counts the rounds against the present opponent, from 1.
func (m *Match) Round() int { return m.round }

// Interval is the ticks left of the pause after a round, or 0.
func (m *Match) Interval() int { return m.interval }

// Wins is the rounds that a side has won against the present opponent.
func (m *Match) Wins(side Side) int { return m.wins[side] }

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

// Beaten is how many of a ladder's opponents have lost, and the ticks of play when the last one did.
func (m *Match) Beaten() (opponents, tick int) { return m.beaten, m.beatenTick }
