package arcade_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/replay"
	"bitfall/internal/alloctest"
)

func TestAVisitFromStartToInitials(t *testing.T) {
	r := newRig(t)
	r.start(0, "marathon")
	r.lose(0)
	r.wantScreen(arcade.ScreenGameOver)
	score := r.station(0).Match.Total(0).Score
	if top := r.top(); len(top) != 1 || top[0].Points != score || top[0].Name != "" {
		t.Fatalf("at game over, before the initials, the table is %v", top)
	}
	results := r.station(0).Results
	for _, label := range []string{"PIECES A SECOND", "SINGLES", "FOUR LINES", "T-SPINS", "BEST COMBO"} {
		if !slices.ContainsFunc(results.Rows, func(row arcade.Item) bool { return row.Label == label }) {
			t.Errorf("the results lack %s", label)
		}
	}
	if results.Rank != 1 || results.TodayRank != 1 {
		t.Errorf("ranked %d, and %d today", results.Rank, results.TodayRank)
	}

	r.wait(2 * second)
	r.tap(r.p1.start, r.p1.start)
	r.wantScreen(arcade.ScreenName)
	r.tap(r.p1.down, r.p1.right, r.p1.ccw, r.p1.left, r.p1.down, r.p1.down, r.p1.ccw, r.p1.up, r.p1.up, r.p1.ccw, r.p1.ccw)
	r.wantScreen(arcade.ScreenScores)
	if row := r.view.Scores.Rows[0]; row.Name != "BC-" || !row.Fresh {
		t.Errorf("the table shows %+v", row)
	}
	r.untilScreen(arcade.ScreenTitle, 10*second)
	visited := []string{"title", "select", "play", "gameover", "name", "scores", "title"}
	if diff := cmp.Diff(visited, r.screens()); diff != "" {
		t.Error(diff)
	}

	recorded, err := replay.Decode(bytes.NewReader(r.journal.replays[r.top()[0].ID]))
	if err != nil || recorded.Verify() != nil {
		t.Errorf("the stored replay is no good: %v", err)
	}
}

func TestTheStartLevelIsChosenWithinItsRange(t *testing.T) {
	r := newRig(t)
	r.choose(0, "classic")
	r.tap(r.p1.left)
	if got := r.station(0).Choice.Level; got != 0 {
		t.Errorf("level %d is under the range", got)
	}
	r.hold(3*second, r.p1.right)
	r.tap(r.p1.left, r.p1.ccw)
	if got := r.station(0).Match.Game(0).Level(); got != 18 {
		t.Errorf("started at level %d, want 18", got)
	}
}

func TestRudeInitialsAreRefusedEvenAtTheTimeLimit(t *testing.T) {
	r := newRig(t, `cabinet.blocked_names = ["aa"]`)
	r.score()
	padded := []key{r.p1.right, r.p1.up, r.p1.right, r.p1.right}
	r.tap(append(padded, r.p1.start)...)
	if r.wantScreen(arcade.ScreenName); r.station(0).Naming.Cursor != 0 || !r.heard(arcade.SoundRefuse) {
		t.Error(`"A A" was not refused`)
	}
	r.tap(padded...)
	r.untilScreen(arcade.ScreenScores, 30*second)
	if name := r.top()[0].Name; name != "" {
		t.Errorf("stored %q", name)
	}
}

func TestEachModeIsRankedItsOwnWay(t *testing.T) {
	r := newRig(t, "[modes.sprint]", `goal = "4 lines"`)
	r.start(0, "sprint")
	r.lose(0)
	if got := r.station(0).Results; got.Headline != "UNFINISHED" || got.Rank != 0 {
		t.Errorf("a lost sprint gave %+v", got)
	}
	r.untilScreen(arcade.ScreenTitle, 20*second)
	r.bots[0] = bot.New(bot.Top, 1)
	r.start(0, "sprint")
	r.untilScreen(arcade.ScreenGameOver, 30*second)
	if s := r.station(0); s.Banner != "COMPLETE" || s.Table.Heading != "TIME" ||
		s.Table.Rows[0].Value != s.Results.Headline {
		t.Errorf("a finished sprint gave %q, %+v, %+v", s.Banner, s.Results, s.Table)
	}
}

func TestChangedRulesStartANewTableAndTheOldOneReturns(t *testing.T) {
	r := newRig(t)
	r.score()
	r.tap(r.p1.down, r.p1.start, r.p1.start)
	rows := func() int { return len(r.station(0).Table.Rows) }
	r.reload("[modes.marathon]", `gravity = "classic"`)
	if rows() != 0 {
		t.Error("the score carried over to other rules")
	}
	r.reload("[modes.marathon]", `title = "LONG HAUL"`)
	if rows() != 1 {
		t.Error("the old table did not return")
	}
}

func TestAReloadLeavesAGameAlone(t *testing.T) {
	play := func(edit ...string) uint32 {
		r := newRig(t)
		r.start(0, "marathon")
		r.reload(edit...)
		r.wait(10 * second)
		r.wantScreen(arcade.ScreenPlay)
		return r.station(0).Match.Hash()
	}
	if play() != play(paid, `cabinet.modes = ["classic"]`, "[modes.marathon]", `gravity = "20g"`) {
		t.Error("the game changed")
	}
}

func TestPauseResumesExactlyWhereItStopped(t *testing.T) {
	r := newRig(t)
	r.start(0, "marathon")
	r.wait(100)
	match := r.station(0).Match
	for _, keys := range [][2]key{{keyPause, keyPause}, {keyEsc, r.p1.start}, {r.p1.start, r.p1.ccw}} {
		hash, steps := match.Hash(), match.Steps()
		piece, _ := match.Game(0).Piece()
		r.tap(keys[0])
		r.wait(10 * second)
		if r.wantScreen(arcade.ScreenPause); match.Hash() != hash || match.Steps() != steps || r.station(0).Match != match {
			t.Fatal("the game moved, or left the screen, while paused")
		}
		r.hold(engine.ReadyTicks+3, keys[1])
		r.wantScreen(arcade.ScreenPlay)
		if now, _ := match.Game(0).Piece(); now.Orientation != piece.Orientation {
			t.Error("the button that closed the menu turned the piece")
		}
	}
}

func TestThePauseMenu(t *testing.T) {
	r := newRig(t)
	r.start(0, "marathon")
	r.tap(r.p1.drop)
	first := r.station(0).Match
	r.tap(keyPause, r.p1.down, r.p1.start)
	if r.wantScreen(arcade.ScreenPlay); r.station(0).Match == first || len(r.top()) > 0 {
		t.Error("RESTART must begin a new game, and rank nothing")
	}
	r.wait(engine.ReadyTicks)
	r.tap(r.p1.drop, keyPause, r.p1.down, r.p1.down, r.p1.start)
	if r.wantScreen(arcade.ScreenGameOver); len(r.top()) != 1 || r.count(arcade.EventGameOver, false) != 2 {
		t.Error("END GAME must record the game")
	}

	r = newRig(t)
	r.start(0, "marathon")
	r.tap(r.p1.drop, keyPause, r.p1.up, r.p1.start)
	if r.cabinet.Close(); !r.cabinet.Done() || len(r.top()) != 1 {
		t.Error("EXIT must end the program, and keep the score")
	}
}

func TestOneSeatCannotSteerTheOtherIntoEndingItsGame(t *testing.T) {
	r := newRig(t)
	r.start(0, "marathon")
	r.start(1, "marathon")
	r.tap(keyPause, r.p2.down, r.p1.start)
	r.wantScreen(arcade.ScreenPlay)
	r.wantStage(0, arcade.StagePlaying)
}

func TestARestartTakesTheRulesOfTheMoment(t *testing.T) {
	r := newRig(t)
	r.start(0, "marathon")
	r.reload("modes.marathon.height = 12")
	r.tap(keyPause, r.p1.down, r.p1.start)
	if got := r.station(0).Match.Setup().Rules.Height; got != 12 {
		t.Errorf("the well is %d high", got)
	}
}

func TestASecondPlayerDropsInWithoutDisturbingTheFirst(t *testing.T) {
	play := func(meanwhile func(*rig)) uint32 {
		r := newRig(t)
		r.bots[0] = bot.New(3, 1)
		r.start(0, "marathon")
		match := r.station(0).Match
		meanwhile(r)
		r.until("a minute of play", 60*second, func() bool { return match.Steps() == 60*second })
		if r.view.Tick-int64(match.Steps()) > second {
			t.Error("the first game was held up")
		}
		return match.Hash()
	}
	alone := play(func(*rig) {})
	beside := play(func(r *rig) {
		r.choose(1, "ultra")
		if slices.ContainsFunc(r.station(1).Choice.Modes, func(m *arcade.Mode) bool { return m.Name == "versus" }) {
			t.Error("versus is on offer beside a game")
		}
		r.tap(r.p2.start)
		r.wait(3 * second)
		r.tap(r.p2.start)
		r.lose(1)
		r.until("the second player's initials", 20*second, func() bool { return r.station(1).Stage == arcade.StageNaming })
		r.tap(r.p2.right, r.p2.start)
		r.wantStage(1, arcade.StageVacant)
		if top := r.top(); top[0].Name != "AA" || top[0].Table.Mode != "ultra" {
			t.Errorf("the second player's score is %+v", top[0])
		}
		for _, pan := range []arcade.Pan{arcade.PanLeft, arcade.PanRight} {
			if !slices.ContainsFunc(r.events, func(e arcade.Event) bool { return e.Kind == arcade.EventSound && e.Pan == pan }) {
				t.Errorf("nothing was heard from side %d", pan)
			}
		}
	})
	if alone != beside {
		t.Error("the first player's game came out differently")
	}
}

func TestEitherSeatPlaysAloneUnlessTheCabinetHasOne(t *testing.T) {
	r := newRig(t)
	r.start(1, "classic")
	if r.wantStage(0, arcade.StageVacant); r.view.Solo {
		t.Error("the empty seat lost its place")
	}
	r = newRig(t, "cabinet.players = 1")
	r.tap(r.p2.start)
	r.wantScreen(arcade.ScreenTitle)
	if r.start(0, "classic"); !r.view.Solo {
		t.Error("a one-seat cabinet does not fill the screen")
	}
}

func TestSteadyPlayAllocatesNothing(t *testing.T) {
	r := newRig(t, paid)
	r.tap(r.p1.coin, r.p2.coin)
	r.start(0, "versus")
	player, game := bot.New(2, 1), r.station(0).Match.Game(0)
	if n := alloctest.SecondRun(func() {
		for range 5 * second {
			var frame input.Frame
			frame.Seats[0].Buttons = player.Buttons(game)
			r.cabinet.Tick(frame)
		}
	}); n > 0 {
		t.Errorf("%v allocations in five seconds", n)
	}
}

func TestPlayBesideAnotherGameAllocatesNothing(t *testing.T) {
	r := newRig(t, paid, quarters, freeAtFour, `cabinet.languages = ["en", "fr"]`)
	r.pass(time.Hour)
	r.start(0, "easy")
	r.start(1, "daily")
	r.bots = [arcade.Seats]*bot.Player{bot.New(3, 1), bot.New(3, 2)}
	// The first of AllocsPerRun's two calls is not counted.
	if n := alloctest.SecondRun(func() {
		for range 5 * second {
			r.events = r.events[:0]
			r.wait(1)
		}
	}); n > 0 {
		t.Errorf("%v allocations in five seconds", n)
	}
}

// Whatever visitors do, the money adds up, and the cabinet finds its own way back to attract.
func TestNoVisitorTrapsTheCabinet(t *testing.T) {
	met := map[string]int{}
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			c := newCrowd(t, seed, met)
			for range 450 {
				c.act()
			}
			for limit := 3600 * second; !c.view.Screen.Attract(); limit-- {
				if c.tick(); limit == 0 {
					t.Fatalf("left on the %s screen", c.view.Screen)
				}
			}
			c.audit()
		})
	}
	for _, what := range []string{"versus", "battle", "marathon", "classic", "daily", "easy",
		"a duel", "a battle of two", "a challenge", "a continue", "a handicap"} {
		if met[what] == 0 {
			t.Errorf("no visitor met %s: %v", what, met)
		}
	}
}

func TestEachFamilyOfModesHasItsTuneAndANewcomerDoesNotChangeIt(t *testing.T) {
	for mode, want := range map[string]arcade.Tune{
		"marathon": arcade.NoTune, "classic": arcade.TuneRetro, "master": arcade.TuneSummit, "sprint": arcade.TuneDash,
	} {
		r := newRig(t)
		r.start(1, mode)
		r.start(0, "original")
		if got := r.view.Music; got.Song != want || got.Tune != arcade.TuneGame1 {
			t.Errorf("%s has %+v", mode, got)
		}
	}
}
