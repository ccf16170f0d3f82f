package bot_test

import (
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/config/configtest"
)

func builtInModes(tb testing.TB) []arcade.Mode {
	tb.Helper()
	return configtest.Settings(tb).Modes
}

// modeRules are a built-in mode's rules, changed by any keys of its TOML table.
func modeRules(tb testing.TB, name string, keys ...string) *engine.Rules {
	tb.Helper()
	return &configtest.Settings(tb, append([]string{"[modes." + name + "]"}, keys...)...).Mode(name).Rules
}

// table is a bot at a game.
type table struct {
	game   *engine.Game
	player *bot.Player
}

func newTable(rules *engine.Rules, level int, skill bot.Skill, seed uint64) *table {
	start := engine.Start{Seed: seed, Level: level, Countdown: engine.ReadyTicks}
	return &table{engine.NewGame(rules, start), bot.New(skill, seed)}
}

// newScene is the top skill at a given board and queue.
func newScene(tb testing.TB, rules *engine.Rules, level int, board, queue string) *table {
	tb.Helper()
	rows, err := engine.ParseRows(board)
	if err != nil {
		tb.Fatal(err)
	}
	kinds, err := engine.ParseKinds(queue)
	if err != nil {
		tb.Fatal(err)
	}
	start := engine.Start{Seed: 1, Level: level, Countdown: engine.ReadyTicks, Board: rows, Queue: kinds}
	return &table{engine.NewGame(rules, start), bot.New(bot.Top, 1)}
}

func (t *table) step() engine.Buttons {
	held := t.player.Buttons(t.game)
	t.game.Step(held)
	return held
}

func (t *table) playing(pieces int) bool { return !t.game.Over() && t.game.Stats().Pieces < pieces }

// playTo plays until so many pieces have locked, or the game is over.
func (t *table) playTo(pieces int) *engine.Stats {
	for t.playing(pieces) {
		t.step()
	}
	return t.game.Stats()
}

// record is playTo, returning the buttons of each tick.
func (t *table) record(pieces int) (buttons []engine.Buttons) {
	for t.playing(pieces) {
		buttons = append(buttons, t.step())
	}
	return buttons
}
