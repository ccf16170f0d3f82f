// Package rivals is the CPU's cast: who they are, how they play, what they say, and which well each one takes.
package rivals

import (
	"cmp"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

// Rival is one of the cast.
type Rival struct {
	Character model.Character
	// Twin marks the second of a character in one battle.
	Twin bool
	// Greeting opens a contest. Boast follows a win, and Farewell a loss.
	Title, Greeting, Boast, Farewell text.ID

	name, twinName text.ID
	skill          bot.Skill
	style          bot.Style
}

// OnLadder is a ladder's opponent, counted from 1. Each is a skill above the last.
func OnLadder(opponent int) Rival {
	opponent = min(max(opponent, 1), engine.Stages)
	r := [engine.Stages]Rival{
		{
			Character: model.Pip, style: bot.Plain, name: "rival.pip.name", twinName: "rival.pip.twin",
			Title: "rival.pip.title", Greeting: "rival.pip.greeting", Boast: "rival.pip.boast",
			Farewell: "rival.pip.farewell",
		},
		{
			Character: model.Delve, style: bot.Digger, name: "rival.delve.name", twinName: "rival.delve.twin",
			Title: "rival.delve.title", Greeting: "rival.delve.greeting", Boast: "rival.delve.boast",
			Farewell: "rival.delve.farewell",
		},
		{
			Character: model.Jolt, style: bot.Chainer, name: "rival.jolt.name",
			Title: "rival.jolt.title", Greeting: "rival.jolt.greeting", Boast: "rival.jolt.boast",
			Farewell: "rival.jolt.farewell",
		},
		{
			Character: model.Twirl, style: bot.Spinner, name: "rival.twirl.name",
			Title: "rival.twirl.title", Greeting: "rival.twirl.greeting", Boast: "rival.twirl.boast",
			Farewell: "rival.twirl.farewell",
		},
		{
			Character: model.Vigil, style: bot.Watcher, name: "rival.vigil.name",
			Title: "rival.vigil.title", Greeting: "rival.vigil.greeting", Boast: "rival.vigil.boast",
			Farewell: "rival.vigil.farewell",
		},
	}[opponent-1]
	r.skill = bot.Skill(opponent)
	return r
}

// InBattle is the rival in one of the wells that the CPU fills, counted from 0.
// A small battle has the middle of the ladder, and a second player takes the place of the last.
func InBattle(rules *engine.Versus, index int) Rival {
	order := [engine.MaxSides - 1]int{3, 2, 4, 1, 5, 2, 1}
	r := OnLadder(order[index])
	r.Twin = index >= engine.Stages
	r.skill = min(r.skill, cmp.Or(bot.Skill(rules.MaxRivalSkill), bot.Top))
	return r
}

// At is the rival on a side of a match whose first sides belong to so many players. It reports false for theirs.
func At(m *engine.Match, players, side engine.Side) (Rival, bool) {
	switch setup := m.Setup(); {
	case side < players:
		return Rival{}, false
	case setup.Format == engine.Battle:
		return InBattle(setup.Rules.Versus, int(side-players)), true
	default:
		return OnLadder(m.Opponent()), true
	}
}

// Among is At for a match that may have guests: people at other cabinets, who are named by side.
func Among(m *engine.Match, players engine.Side, guests *[engine.MaxSides]string, side engine.Side) (Rival, bool) {
	if guests[side] != "" {
		return Rival{}, false
	}
	for _, guest := range guests[:side] {
		if guest != "" {
			players++
		}
	}
	return At(m, players, side)
}

// Name is the rival's own.
func (r Rival) Name() text.ID {
	if r.Twin {
		return r.twinName
	}
	return r.name
}

// Player is a bot that plays as the rival does.
func (r Rival) Player(seed uint64) *bot.Player { return bot.NewStyled(r.skill, r.style, seed) }
