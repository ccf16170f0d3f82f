package judge

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/botgame"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
	"bitfall/config/configtest"
)

func play(tb testing.TB, name string, seconds int) botgame.Played {
	tb.Helper()
	mode, err := botgame.Mode(name)
	if err != nil {
		tb.Fatal(err)
	}
	plan := botgame.Plan{Mode: mode, Seed: 7, Skill: 2, Ticks: seconds * engine.TicksPerSecond, Day: 20_000}
	return botgame.Begin(plan).Finish(time.Now())
}

func judge(tb testing.TB, p botgame.Played) Finding {
	tb.Helper()
	finding, err := Check(tb.Context(), p.Game, p.Replay)
	if err != nil {
		tb.Fatal(err)
	}
	return finding
}

// journal keeps the games that a cabinet puts on record.
type journal struct{ games []botgame.Played }

func (j *journal) Record(e ledger.Entry) {
	if finished, ok := e.Change.(ledger.Finished); ok {
		j.games = append(j.games, botgame.Played{Game: wire.GameOf("", finished.Score), Replay: finished.Replay})
	}
}

func (*journal) Replay(ledger.ID) ([]byte, ledger.ReplayStatus) { return nil, ledger.ReplayMissing }
func (*journal) WantsState() bool                               { return false }

// visit has players tap Start on a real cabinet until it has recorded so many games. They play well for a while
// after each start or continue, and then pile their pieces up.
func visit(t *testing.T, players, games int, toml ...string) []botgame.Played {
	var j journal
	cabinet := arcade.New(arcade.Parts{
		Settings: configtest.Settings(t, toml...), Ledger: ledger.Resume(ledger.State{}, &j, time.Now),
		Log: slog.New(slog.DiscardHandler), Seed: 5,
	})
	hands, played := [...]*bot.Player{bot.New(3, 1), bot.New(3, 2)}, 0
	view := cabinet.Tick(input.Frame{})
	for tick := 0; len(j.games) < games; tick++ {
		if tick > 20*60*engine.TicksPerSecond {
			t.Fatalf("only %d games ended", len(j.games))
		}
		frame := input.Frame{Activity: true}
		for seat := range players {
			switch s, pressed := &view.Stations[seat], &frame.Seats[seat]; {
			case view.Screen == arcade.ScreenDemo || s.Stage != arcade.StagePlaying:
				if played *= seat; tick%20 == 0 {
					pressed.Held, pressed.Pressed = input.SetOf(input.Start), input.SetOf(input.Start)
				}
			case played < (10+5*seat)*engine.TicksPerSecond:
				pressed.Buttons = hands[seat].Buttons(s.Match.Game(s.Side))
			default:
				pressed.Buttons = engine.Down | engine.Drop*engine.Buttons(tick%2)
			}
		}
		played++
		view = cabinet.Tick(frame)
	}
	return j.games
}

func TestWhatARealCabinetRecordsIsVerified(t *testing.T) {
	only := func(mode string) string { return `cabinet.modes = ["` + mode + `"]` }
	var all []botgame.Played
	for _, mode := range configtest.Settings(t).Cabinet.Modes {
		all = append(all, visit(t, 1, 1, only(mode))...)
	}
	all = slices.Concat(all,
		visit(t, 2, 2, only("battle")), visit(t, 2, 1, only("versus")), visit(t, 2, 2, only("classic")),
		visit(t, 1, 2, only("marathon"), "coins.continue = true"), visit(t, 1, 2, only("versus"), "coins.continue = true"))
	var continued, secondSide, duel bool
	for _, game := range all {
		finding := judge(t, game)
		if finding.Fault != "" {
			t.Errorf("%+v: %+v", game.Game, finding)
		}
		continued, secondSide = continued || game.Game.Continues > 0, secondSide || finding.Side == 1
		duel = duel || game.Game.Players == 2
	}
	if !continued || !secondSide || !duel {
		t.Errorf("the games lack a kind: continued %t, second side of a battle %t, duel %t", continued, secondSide, duel)
	}
}

func TestEveryFalseClaimIsRefused(t *testing.T) {
	games := map[string]botgame.Played{}
	for _, c := range []struct {
		mode, says string
		fault      Fault
		alter      func(*wire.Game)
	}{
		{"marathon", "score: the cabinet claims", OtherFigures, func(g *wire.Game) { g.Score++ }},
		{"marathon", "lines", OtherFigures, func(g *wire.Game) { g.Lines++ }},
		{"marathon", "level", OtherFigures, func(g *wire.Game) { g.Level++ }},
		{"marathon", "ticks", OtherFigures, func(g *wire.Game) { g.Ticks-- }},
		{"marathon", "continues", OtherFigures, func(g *wire.Game) { g.Continues++ }},
		{"marathon", `"ultra"`, OtherRules, func(g *wire.Game) { g.Mode = "ultra" }},
		{"marathon", "ranked by", OtherRules, func(g *wire.Game) { g.Ranking = ledger.ByLevel }},
		{"marathon", "the rules", OtherRules, func(g *wire.Game) { g.Rules = "0123456789abcdef" }},
		{"marathon", "pieces", OtherPieces, func(g *wire.Game) { g.Rules += "-daily" }},
		{"daily", "pieces of 2024-10-05", OtherPieces, func(g *wire.Game) { g.Day++ }},
		{"sprint", "completed", OtherFigures, func(g *wire.Game) { g.Completed, g.Listed = true, true }},
		{"master", "grade:", OtherFigures, func(g *wire.Game) { g.Grade++ }},
		{"master", "grade name", OtherFigures, func(g *wire.Game) { g.GradeName = "GM" }},
		{"master", "ticks to the grade", OtherFigures, func(g *wire.Game) { g.GradeTicks++ }},
		{"versus", "stage", OtherFigures, func(g *wire.Game) { g.Stage++ }},
		{"versus", "has none", OtherFigures, func(g *wire.Game) { g.Listed = true }},
		{"battle", "place", OtherFigures, func(g *wire.Game) { g.Stage = 1 }},
		{"battle", "has none", OtherFigures, func(g *wire.Game) { g.Listed = true }},
	} {
		game, played := games[c.mode]
		if !played {
			game = play(t, c.mode, 12)
			if games[c.mode] = game; judge(t, game).Fault != "" {
				t.Fatalf("an honest game of %s: %+v", c.mode, judge(t, game))
			}
		}
		c.alter(&game.Game)
		if got := judge(t, game); got.Fault != c.fault || !strings.Contains(got.Detail, c.says) {
			t.Errorf("%s, %q: got %+v", c.mode, c.says, got)
		}
	}
}

// rerecord plays a replay's buttons into a new one, after a change, and then so many ticks with none held.
func rerecord(t *testing.T, file []byte, change func(*replay.Replay), idle int) []byte {
	recorded, err := replay.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	change(recorded)
	recorder := replay.Record(recorded.Setup)
	var tracks [engine.MaxSides]replay.Cursor
	for side := range tracks {
		tracks[side] = recorded.Track(engine.Side(side))
	}
	for range recorded.Length() + idle {
		var held [engine.MaxSides]engine.Buttons
		for side := range held {
			held[side], _ = tracks[side].Next()
		}
		recorder.StepAll(held[:])
	}
	return recorder.Encode(recorded.Info)
}

func TestABattleWithoutItsRivalsIsRefused(t *testing.T) {
	game := play(t, "battle", 5)
	game.Game.Listed, game.Replay = true, rerecord(t, game.Replay, func(r *replay.Replay) { r.Setup.Sides = 2 }, 0)
	if got := judge(t, game); got.Fault != OtherRules {
		t.Errorf("got %+v", got)
	}
}

// A linked battle's replay runs on to the end of the match.
func TestAClaimHoldsInAReplayThatGoesOnAfterItsWellIsOut(t *testing.T) {
	mode, err := botgame.Mode("battle")
	if err != nil {
		t.Fatal(err)
	}
	game := botgame.Begin(botgame.Plan{Mode: mode, Seed: 1, TiresAt: 1, Ticks: 60 * engine.TicksPerSecond})
	played := game.Finish(time.Now())
	out := game.Match().Steps()
	played.Replay = rerecord(t, played.Replay, func(*replay.Replay) {}, 60*engine.TicksPerSecond)
	if got := judge(t, played); got.Fault != "" || game.Match().Place(0) == 0 {
		t.Errorf("out at tick %d, in place %d: %+v", out, game.Match().Place(0), got)
	}
}

func TestACopyHasTheSamePrintHoweverItsFileDiffers(t *testing.T) {
	game := play(t, "marathon", 20)
	original := judge(t, game)
	game.Replay = rerecord(t, game.Replay, func(r *replay.Replay) { r.Info.Title = "Another title" }, 3)
	game.Game.Ticks += 3
	if again := judge(t, game); again.Print == "" || again.Print != original.Print || again.Title != "Another title" {
		t.Errorf("got %+v, then %+v", original, again)
	}
	if longer := judge(t, play(t, "marathon", 25)); longer.Print == original.Print {
		t.Error("another game with the same pieces has the same print")
	}
}

func TestADamagedReplayIsRefused(t *testing.T) {
	game, random := play(t, "marathon", 12), rand.New(rand.NewPCG(1, 1))
	faults := map[Fault]int{}
	for range 300 {
		damaged := botgame.Played{Game: game.Game, Replay: slices.Clone(game.Replay)}
		body := damaged.Replay[:len(damaged.Replay)-crc32.Size]
		body[random.IntN(len(body))] ^= 0xFF
		binary.BigEndian.PutUint32(damaged.Replay[len(body):], crc32.ChecksumIEEE(body))
		faults[judge(t, damaged).Fault]++
	}
	// A few bytes, such as the title's, make no difference to the game.
	if faults[""] > 10 || faults[Crashed] > 0 || faults[Unreadable] == 0 || faults[Altered] == 0 {
		t.Errorf("got %v", faults)
	}
}

func TestPlayingStopsAtTheTimeLimitAndSurvivesAPanic(t *testing.T) {
	game := play(t, "marathon", 70)
	late, cancel := context.WithDeadline(t.Context(), time.Now())
	defer cancel()
	if got, err := Check(late, game.Game, game.Replay); got.Fault != TooSlow || err != nil {
		t.Errorf("out of time: %+v, %v", got, err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if got, err := Check(stopped, game.Game, game.Replay); !errors.Is(err, context.Canceled) {
		t.Errorf("a hub that is stopping made the finding %+v", got)
	}
	if got := guarded(func() Finding { panic("no such row") }); got.Fault != Crashed {
		t.Errorf("after a panic: %+v", got)
	}
}

func BenchmarkCheckThreeMinutes(b *testing.B) {
	game := play(b, "marathon", 180)
	for b.Loop() {
		judge(b, game)
	}
}
