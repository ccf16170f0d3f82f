package bot_test

import (
	"math/bits"
	"slices"
	"strings"
	"testing"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
)

// checkHand fails unless every press, of any button, comes at least three ticks after the last.
func checkHand(t *testing.T, name string, buttons []engine.Buttons) {
	t.Helper()
	const gap = engine.TicksPerSecond / 20
	var before engine.Buttons
	last := -gap
	for tick, held := range buttons {
		if held.Has(engine.Continue) {
			t.Fatalf("%s: the bot pressed Continue", name)
		}
		for range bits.OnesCount8(uint8(held &^ before)) {
			if tick-last < gap {
				t.Fatalf("%s: presses in ticks %d and %d", name, last, tick)
			}
			last = tick
		}
		before = held
	}
}

func TestTopSkillPlaysEveryModeWithinItsHandSpeed(t *testing.T) {
	t.Parallel()
	for _, mode := range builtInModes(t) {
		table := newTable(&mode.Rules, mode.DemoLevel, bot.Top, 1)
		checkHand(t, mode.Name, table.record(80))
		finished := table.game.Phase() == engine.Completed
		if stats := table.game.Stats(); !finished && (table.game.Over() || stats.Lines < 20) {
			t.Errorf("%s: %d lines from %d pieces", mode.Name, stats.Lines, stats.Pieces)
		}
	}
}

func TestEverySkillClearsLinesInEveryMode(t *testing.T) {
	for _, mode := range builtInModes(t) {
		for skill := bot.Beginner; skill < bot.Top; skill++ {
			table := newTable(&mode.Rules, mode.StartLevel, skill, 1)
			stats := table.playTo(50)
			// A short mode may be won by then, and a beginner may be buried in one that begins half full.
			mayEnd := table.game.Phase() == engine.Completed || mode.Rules.DigRows > 0 && skill == bot.Beginner
			if stats.Pieces < 50 && !mayEnd || stats.Lines < 6 {
				t.Errorf("%s, skill %d: %d lines from %d pieces", mode.Name, skill, stats.Lines, stats.Pieces)
			}
		}
	}
}

func TestSkillOutOfRangeIsTheNearest(t *testing.T) {
	rules := modeRules(t, "marathon")
	for asked, nearest := range map[bot.Skill]bot.Skill{0: bot.Beginner, 99: bot.Top} {
		if !slices.Equal(newTable(rules, 1, asked, 1).record(5), newTable(rules, 1, nearest, 1).record(5)) {
			t.Errorf("skill %d does not play as %d", asked, nearest)
		}
	}
}

func TestSeedFixesTheGame(t *testing.T) {
	rules := modeRules(t, "marathon")
	for skill := bot.Beginner; skill <= bot.Top; skill++ {
		if !slices.Equal(newTable(rules, 1, skill, 7).record(20), newTable(rules, 1, skill, 7).record(20)) {
			t.Errorf("skill %d played two games from one seed", skill)
		}
	}
}

func TestHiddenPiecesChangeNothingUntilTheyShow(t *testing.T) {
	t.Parallel()
	const common = "TISZLJOTLS"
	for _, mode := range []string{"marathon", "master", "classic"} {
		for _, previews := range []string{"0", "1", "2", "5"} {
			rules := modeRules(t, mode, "previews = "+previews, "hold = true", `gravity = "20g"`, "lock_delay_frames = 30")
			a, b := newScene(t, rules, 1, "", common+"IIIIII"), newScene(t, rules, 1, "", common+"SZSZSZ")
			for a.game.Stats().Dealt == b.game.Stats().Dealt && slices.Equal(a.game.Previews(), b.game.Previews()) {
				if a.step() != b.step() || a.game.Over() {
					t.Fatalf("%s with %s previews: the games part in tick %d, while they look the same",
						mode, previews, a.game.Stats().Ticks)
				}
			}
		}
	}
}

func TestRecoversFromDroppedAndStrayPresses(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"marathon", "classic", "master"} {
		table, random := newTable(modeRules(t, mode), 5, bot.Top, 1), engine.Random(1)
		var asked []engine.Buttons
		for table.playing(60) {
			held := table.player.Buttons(table.game)
			asked = append(asked, held)
			_, falling := table.game.Piece()
			if falling && table.game.Stats().Ticks%5 == 0 && !held.Has(engine.Down|engine.Drop) {
				held = [...]engine.Buttons{0, 0, 0, 0, 0, 0, 0, engine.Left}[random.Below(8)]
			}
			table.game.Step(held)
		}
		checkHand(t, mode, asked)
		if stats := table.game.Stats(); stats.Lines < 14 {
			t.Errorf("%s: %d lines from %d pieces", mode, stats.Lines, stats.Pieces)
		}
	}
}

func TestPlaysOnThroughRounds(t *testing.T) {
	t.Parallel()
	m := engine.NewMatch(engine.Setup{Rules: *modeRules(t, "versus"), Seed: 1, Level: 1, Format: engine.Duel})
	winner, loser := bot.New(bot.Top, 1), bot.New(bot.Beginner, 2)
	var buttons []engine.Buttons
	for !m.Over() {
		held := winner.Buttons(m.Game(0))
		if m.Interval() > 0 && m.Interval() < engine.IntervalTicks && held != 0 {
			t.Fatal("buttons held between rounds")
		}
		buttons = append(buttons, held)
		m.Step([2]engine.Buttons{held, loser.Buttons(m.Game(1))})
	}
	checkHand(t, "versus", buttons)
	if m.Wins(0) != 2 || m.Wins(1) != 0 || m.Game(0).Stats().Sent == 0 {
		t.Errorf("the match ended %d to %d, with %d rows sent in the last round",
			m.Wins(0), m.Wins(1), m.Game(0).Stats().Sent)
	}
}

func TestTakesTheMoveOnOffer(t *testing.T) {
	const tripleSlot = "##......../#........./#.########/#..#######/#.########"
	rightWell := strings.Repeat("/#########.", 4)
	for name, c := range map[string]struct {
		mode, board, queue string
		level, lines       int
		spin               engine.Spin
	}{
		"spin double":         {"marathon", "####....../###...####/####.#####", "TOOOOO", 1, 2, engine.FullSpin},
		"spin triple":         {"marathon", tripleSlot, "TOOOOO", 1, 3, engine.FullSpin},
		"spin triple at 20G":  {"marathon", tripleSlot, "TOOOOO", 20, 3, engine.FullSpin},
		"tuck with no delay":  {"classic", "#........./.......###", "IO", 19, 0, engine.NoSpin},
		"turn on entry, 20G":  {"master", "###......." + rightWell, "IO", 600, 4, engine.NoSpin},
		"far well, fast fall": {"classic", strings.Repeat("#########./", 5) + rightWell[1:], "IO", 19, 4, engine.NoSpin},
	} {
		table := newScene(t, modeRules(t, c.mode, "hold = false"), c.level, c.board, c.queue)
		table.playTo(1)
		lock := table.game.Report().Lock
		tucked := lock.Cells[0] == (engine.Point{})
		if lock.Lines != c.lines || lock.Spin != c.spin || c.lines == 0 && !tucked {
			t.Errorf("%s: %+v", name, lock)
		}
	}
}

func TestPerftTakesRowsFromTheFloorUp(t *testing.T) {
	rows, err := engine.ParseRows("####....../###...####/####.#####")
	if err != nil {
		t.Fatal(err)
	}
	if got := bot.Perft(rows, []engine.Kind{engine.T, engine.I, engine.S}); got != 11_831 {
		t.Errorf("%d leaves, want 11831", got)
	}
	full := slices.Repeat([]engine.Row{engine.FullRow &^ engine.ColumnBit(0)}, engine.MaxRows)
	if got := bot.Perft(full, []engine.Kind{engine.T}); got != 0 {
		t.Errorf("%d leaves on a full board", got)
	}
}
