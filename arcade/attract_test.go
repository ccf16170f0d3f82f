package arcade_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"bitfall/arcade"
	"bitfall/arcade/bot"
)

func TestTheShowCyclesWithoutTouchingTheBooks(t *testing.T) {
	r := newRig(t, "attract.demo_seconds = 15")
	r.untilScreen(arcade.ScreenDemo, 8*second)
	r.untilScreen(arcade.ScreenTitle, 100*second)
	if diff := cmp.Diff([]string{"title", "demo", "scores", "demo", "howto", "demo", "title"}, r.screens()); diff != "" {
		t.Error(diff)
	}
	if r.count(arcade.EventClear, true) == 0 {
		t.Error("the demos cleared no lines")
	}
	if r.count(arcade.EventLock, false)+r.count(arcade.EventStart, false) > 0 {
		t.Error("a demo's events were not marked as such")
	}
	if r.journal.entries > 0 {
		t.Errorf("an idle cabinet made %d writes", r.journal.entries)
	}
}

func TestDemosRotateThroughTheModesAtTheirDemoLevels(t *testing.T) {
	r := newRig(t, `attract.pages = ["demo"]`, "attract.demo_seconds = 5")
	for _, name := range r.view.Settings.Cabinet.Modes {
		s := r.station(0)
		if s.Mode.Name != name || s.Match.Setup().Level != s.Mode.DemoLevel || r.view.Caption != "DEMO" {
			t.Fatalf("%s: showing %s from level %d as %q", name, s.Mode.Name, s.Match.Setup().Level, r.view.Caption)
		}
		if duel := r.station(1).Stage == arcade.StagePlaying; duel != (name == "versus") || duel == r.view.Solo {
			t.Errorf("%s: second well %v, solo %v", name, duel, r.view.Solo)
		}
		r.wait(5 * second)
	}
	if first := r.events[1]; first.Kind != arcade.EventStart || !first.Demo {
		t.Errorf("the first demo began with %+v", first)
	}
}

func TestARecordGameIsShownWithItsHolder(t *testing.T) {
	r := newRig(t, `cabinet.modes = ["marathon"]`, "attract.demo_seconds = 5")
	r.start(0, "marathon")
	r.bots[0] = bot.New(bot.Top, 1)
	r.wait(30 * second)
	r.bots[0] = nil
	r.lose(0)
	r.untilScreen(arcade.ScreenName, 20*second)
	r.tap(r.p1.down, r.p1.right, r.p1.right, r.p1.right, r.p1.start)

	r.until("the record game", 120*second, func() bool { return r.view.Caption == "RECORD GAME" })
	if !strings.HasPrefix(r.view.Subcaption, "BAA") {
		t.Errorf("subcaption %q does not name the holder", r.view.Subcaption)
	}
	match := r.station(0).Match
	r.until("its end", 6*second, match.Over)
	if top := r.top(); len(top) != 1 || match.Total(0).Score != top[0].Points {
		t.Errorf("the replay scored %d; the table is %v", match.Total(0).Score, top)
	}
}

func TestEveryPageAnswersInTheSameTick(t *testing.T) {
	for _, page := range []string{"title", "demo", "scores", "howto"} {
		r := newRig(t, paid, fmt.Sprintf("attract.pages = [%q]", page))
		r.wait(second)
		if r.view.Screen.String() != page || r.view.Prompt != "INSERT COIN" {
			t.Fatalf("%s: on %s, prompting %q", page, r.view.Screen, r.view.Prompt)
		}
		r.set(true, r.p1.coin)
		r.wait(1)
		if r.view.Prompt != "PRESS START" || r.view.Credits != "CREDITS 1" || !r.heard(arcade.SoundCoin) {
			t.Errorf("%s: a coin gave %q and %q", page, r.view.Prompt, r.view.Credits)
		}

		r = newRig(t, fmt.Sprintf("attract.pages = [%q]", page))
		r.set(true, r.p2.start)
		r.wait(1)
		r.wantScreen(arcade.ScreenSelect)
	}
}

func TestHowToPlayEndsInAFourLineClearAtAnyLength(t *testing.T) {
	for modes, lessons := range map[string]int{"marathon": 6, "classic": 4} {
		for _, seconds := range []int{3, 7, 16, 60} {
			r := newRig(t, `attract.pages = ["howto", "title"]`, fmt.Sprintf("attract.howto_seconds = %d", seconds),
				fmt.Sprintf("cabinet.modes = [%q]", modes), `controls.player1.left = ["key J"]`)
			page := r.view.HowTo
			r.untilScreen(arcade.ScreenTitle, (seconds+1)*second)
			if got := page.Game.Stats().Clears[3]; got != 1 || len(page.Lessons) != lessons {
				t.Errorf("%s, %d s: %d four-line clears in %d lessons", modes, seconds, got, len(page.Lessons))
			}
			if got := page.Lessons[0].Controls[0]; !strings.HasPrefix(got, "J / ") {
				t.Errorf("moving is shown as %q, not as it is bound", got)
			}
		}
	}
}

func TestAttractSound(t *testing.T) {
	for setting, want := range map[string][]bool{
		"off":        {false, false, false, false, false},
		"occasional": {true, false, false, false, true},
		"on":         {true, true, true, true, true},
	} {
		r := newRig(t, `attract.pages = ["demo"]`, "attract.demo_seconds = 5", fmt.Sprintf("attract.sound = %q", setting))
		for cycle, audible := range want {
			r.events = nil
			r.wait(4 * second)
			effects := slices.ContainsFunc(r.events, func(e arcade.Event) bool { return e.Kind == arcade.EventSound })
			if music := r.view.Music.Tune != arcade.NoTune; music != audible || effects != audible {
				t.Errorf("%s, cycle %d: music %v, effects %v", setting, cycle, music, effects)
			}
			r.wait(second)
		}
	}
}

func TestTheScreenDimsAndWakes(t *testing.T) {
	r := newRig(t, `attract.pages = ["title"]`, "attract.dim_after_minutes = 1")
	r.wait(59 * second)
	if r.view.Dimmed {
		t.Fatal("dimmed early")
	}
	r.wait(2 * second)
	if !r.view.Dimmed {
		t.Fatal("did not dim")
	}
	const unboundKey = 24
	r.tap(unboundKey)
	if r.view.Dimmed {
		t.Error("did not wake")
	}
}

func TestExitAfterIdleWaitsForAttract(t *testing.T) {
	r := newRig(t, "cabinet.exit_after_idle_seconds = 10")
	r.start(0, "marathon")
	r.wait(20 * second)
	if r.cabinet.Done() {
		t.Fatal("exited during a game")
	}
	r.until("the exit", 600*second, r.cabinet.Done)
	if !r.view.Screen.Attract() {
		t.Errorf("exited from %s", r.view.Screen)
	}
}

func TestConfigProblemsShowInAttractAndTheMenu(t *testing.T) {
	r := newRig(t)
	r.keeper.pending = &arcade.SettingsUpdate{Problems: []string{"line 3 is wrong"}}
	r.wait(1)
	if !r.view.Flagged || r.view.Notice != "" {
		t.Errorf("a broken edit: flagged %v, notice %q", r.view.Flagged, r.view.Notice)
	}
	r.keeper.pending = &arcade.SettingsUpdate{Problems: []string{"line 3 is wrong"}, LastGood: true}
	r.wait(1)
	if !strings.Contains(r.view.Notice, "LAST GOOD COPY") {
		t.Errorf("notice %q", r.view.Notice)
	}
	r.tap(keyTest)
	if !slices.Contains(r.view.Menu.Warnings, "line 3 is wrong") {
		t.Errorf("the menu warns of %q", r.view.Menu.Warnings)
	}
	r.reload()
	r.tap(keyEsc)
	if r.wantScreen(arcade.ScreenTitle); r.view.Flagged || r.view.Notice != "" {
		t.Error("the mark outlasted the problem")
	}
}
