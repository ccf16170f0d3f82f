package runner

import (
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/rivals"
)

// WithRivals is the players' controllers, and then the CPU's for each side that is left.
func WithRivals(setup *engine.Setup, players ...Controller) []Controller {
	switch setup.Format {
	case engine.Ladder:
		return append(players, &Ladder{})
	case engine.Battle:
		count := setup.Sides - len(players)
		for index := range count {
			player := rivals.InBattle(setup.Rules.Versus, index).Player(setup.Seed + uint64(index) + 1)
			player.ShareThought(count)
			players = append(players, rival{player})
		}
		return players
	default:
		return players
	}
}

// rival is a bot that can see the well that it attacks.
type rival struct{ player *bot.Player }

// Buttons implements Controller.
func (r rival) Buttons(m *engine.Match, side engine.Side) (engine.Buttons, bool) {
	if m.Setup().Format == engine.Battle && m.Place(side) > 0 {
		return 0, true
	}
	if target := m.Target(side); target != engine.Nobody {
		r.player.Watch(m.Game(target))
	}
	return r.player.Buttons(m.Game(side)), true
}

// Ladder is a ladder's opponents, each a skill above the last. The zero Ladder is ready to play.
type Ladder struct {
	opponent int
	playing  rival
}

// Buttons implements Controller.
func (l *Ladder) Buttons(m *engine.Match, side engine.Side) (engine.Buttons, bool) {
	if l.opponent != m.Opponent() {
		l.opponent = m.Opponent()
		l.playing.player = rivals.OnLadder(l.opponent).Player(m.Setup().Seed + uint64(l.opponent))
	}
	return l.playing.Buttons(m, side)
}
