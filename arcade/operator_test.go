package arcade_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"bitfall/arcade"
	"bitfall/arcade/input"
	"bitfall/arcade/ledger"
)

func TestTwoButtonsChangeThePrice(t *testing.T) {
	r := newRig(t)
	r.tap(keyTest)
	r.menu("PRICE", "FREE PLAY")
	r.tap(keyService, keyTest)
	r.menu("COINS PER CREDIT")
	r.tap(keyService, keyService, keyTest)
	r.menu("BACK", "CLOSE MENU")
	r.wantScreen(arcade.ScreenTitle)
	if kept := r.keeper.kept.Coins; kept.FreePlay || kept.CoinsPerCredit != 3 || r.view.Credits != "CREDITS 0  COINS 0/3" {
		t.Errorf("kept %+v, showing %q", kept, r.view.Credits)
	}
}

func TestTheStickAloneWorksTheMenu(t *testing.T) {
	r := newRig(t)
	r.tap(keyTest, r.p2.down, r.p2.down, r.p2.down, r.p2.right, r.p2.left, r.p2.left)
	if got := r.view.Settings.Audio.Volume; got != 70 {
		t.Errorf("volume %d, want 70", got)
	}
	r.tap(r.p2.up, r.p2.right, r.p2.up, r.p2.up, r.p2.up, r.p2.up, r.p2.right)
	r.wantScreen(arcade.ScreenTitle)
}

func TestModesAreSwitchedAndGivenCurves(t *testing.T) {
	r := newRig(t, `cabinet.modes = ["marathon", "sprint"]`)
	before := r.view.Settings
	r.tap(keyTest)
	r.menu("MODES", "MARATHON")
	r.tap(r.p1.right, r.p1.down, r.p1.right)
	after := r.view.Settings.Mode("marathon")
	if after.Curve == "modern" || !cmp.Equal(r.view.Menu.Curve, after.Rules.Gravity) ||
		before.Mode("marathon").Curve != "modern" {
		t.Errorf("the curve is %s, or its plot is stale, or the old settings were changed", after.Curve)
	}
	r.menu("BACK", "SPRINT", "ON OFFER")
	r.tap(keyService)
	if diff := cmp.Diff([]string{"sprint"}, r.view.Settings.Cabinet.Modes); diff != "" {
		t.Errorf("the last mode must stay on: %s", diff)
	}
	r.menu("BACK", "MARATHON")
	r.tap(r.p1.right)
	if diff := cmp.Diff(before.Cabinet.Modes, r.view.Settings.Cabinet.Modes); diff != "" {
		t.Errorf("a mode did not return to its place: %s", diff)
	}
}

func TestAReloadInTheTickOfAMenuPressLeavesAMode(t *testing.T) {
	r := newRig(t)
	r.tap(keyTest)
	r.menu("MODES", "MARATHON")
	r.set(true, r.p1.right)
	r.reload(`cabinet.modes = ["classic"]`)
	if diff := cmp.Diff([]string{"marathon", "classic"}, r.view.Settings.Cabinet.Modes); diff != "" {
		t.Error(diff)
	}
}

func TestEachClearAsksFirstAndTouchesNothingElse(t *testing.T) {
	type holdings struct{ Scores, Credits, PeriodCoins, LifetimeCoins int }
	for path, want := range map[[4]string]holdings{
		{"CLEAR", "CLEAR ALL SCORES"}:                        {0, 1, 3, 3},
		{"SCORES", "MARATHON", "2  ---", "DELETE THE SCORE"}: {1, 1, 3, 3},
		{"CLEAR", "CLEAR THIS PERIOD"}:                       {2, 1, 0, 3},
		{"CLEAR", "CLEAR CREDITS"}:                           {2, 0, 3, 3},
	} {
		r := newRig(t, paid)
		r.tap(r.p1.coin, r.p1.coin, r.p1.coin)
		for range 2 {
			r.score()
			r.untilScreen(arcade.ScreenScores, 30*second)
		}
		now := func() holdings {
			return holdings{len(r.top()), r.ledger.Credits(), r.ledger.Books(ledger.Period).Coins,
				r.ledger.Books(ledger.Lifetime).Coins}
		}
		r.tap(keyTest)
		r.menu(slices.DeleteFunc(path[:], func(label string) bool { return label == "" })...)
		r.tap(keyTest, keyTest)
		if got := now(); got != (holdings{2, 1, 3, 3}) {
			t.Errorf("%s: pressing the same button again left %+v", path[1], got)
		}
		// A score's question goes back to the list, so the second press only opened that score.
		if path[0] == "SCORES" {
			r.menu(path[3])
		}
		r.menu("YES")
		if got := now(); got != want {
			t.Errorf("%s: left %+v, want %+v", path[1], got, want)
		}
	}
}

func TestTheBooksShowTheTakings(t *testing.T) {
	r := newRig(t, paid)
	r.tap(r.p1.coin, r.p2.coin, r.p2.coin, keyService)
	r.score()
	r.tap(keyTest)
	r.menu("BOOKS", "LIFETIME")
	for label, value := range map[string]string{"COINS, SLOT 1": "1", "COINS, SLOT 2": "2",
		"SERVICE CREDITS": "1", "GAMES": "1"} {
		if !slices.Contains(r.view.Menu.Items, arcade.Item{Label: label, Value: value}) {
			t.Errorf("no %s of %s in %v", label, value, r.view.Menu.Items)
		}
	}
	r.menu("BY HOUR")
	r.tap(r.p1.right)
	if got := r.view.Menu.Bars[15]; got.Value != 3 {
		t.Errorf("the coins of 15:00 are %+v", got)
	}
}

func TestTheTestsMakeSoundsAndShowSwitches(t *testing.T) {
	r := newRig(t)
	r.tap(keyTest)
	r.menu("TESTS", "SOUNDS")
	r.tap(r.p1.right)
	if r.view.Music.Tune != arcade.TuneTitle {
		t.Errorf("playing %s", r.view.Music.Tune)
	}
	for len(r.view.Menu.Items)-2 > r.view.Menu.Cursor {
		r.tap(r.p1.down, r.p1.ccw)
		if r.view.Menu.Editing {
			r.tap(r.p1.ccw)
		}
	}
	for sound := range arcade.Sounds {
		if !r.heard(sound) {
			t.Errorf("%s cannot be tested", sound)
		}
	}

	r.menu("BACK", "INPUT TEST")
	r.set(true, r.p2.drop, keyEsc)
	r.wait(2 * second)
	if !slices.Contains(r.view.Menu.Lights[1].Lights, arcade.Light{Label: "DROP", On: true}) || r.cabinet.Done() {
		t.Errorf("lights %v, exited %v", r.view.Menu.Lights, r.cabinet.Done())
	}
	r.set(false, r.p2.drop, keyEsc)
	r.hold(4*second, r.p1.left)
	if r.view.Menu.Title != "TESTS" {
		t.Errorf("holding left led to %s", r.view.Menu.Title)
	}
}

func TestTheWizardsBindingsAreKeptAndPlay(t *testing.T) {
	r := newRig(t, "cabinet.players = 1")
	r.tap(keyTest)
	r.menu("CONTROLS", "SET-UP WIZARD")
	r.wait(2 * second)
	// The keypad's digits, for one player's ten controls, in the order of input.PlayerActions.
	const keypad = 89
	for i := range input.PlayerActions() {
		r.tap(keypad + key(i))
		r.wait(second)
	}
	r.until("the cabinet's own controls to be skipped", 20*second, func() bool {
		return strings.Contains(r.view.Menu.Text, "SAVE")
	})
	r.tap(keypad)
	r.untilScreen(arcade.ScreenOperator, 3*second)
	got := r.keeper.kept.Controls.Players[0].Bindings[input.Left]
	if !strings.Contains(strings.ToLower(fmt.Sprint(got)), "keypad 1") {
		t.Errorf("kept %v for left", got)
	}
	r.tap(keyEsc, keyEsc, keypad+key(input.Start))
	r.wantScreen(arcade.ScreenSelect)
}

func TestTheMenuHoldsAGameAndGivesItBackPaused(t *testing.T) {
	r := newRig(t, "timers.operator_seconds = 30")
	r.start(0, "marathon")
	match := r.station(0).Match
	steps := match.Steps()
	r.tap(keyTest)
	r.untilScreen(arcade.ScreenPause, 31*second)
	if r.station(0).Match != match || match.Steps() != steps {
		t.Error("the game moved or was lost")
	}
}

func TestHoldingExits(t *testing.T) {
	for _, keys := range [][]key{{keyEsc}, {keysOf(1).coin, keysOf(1).start}} {
		r := newRig(t)
		if r.hold(second-1, keys...); r.cabinet.Done() {
			t.Errorf("%v exited too soon", keys)
		}
		if r.hold(second, keys...); !r.cabinet.Done() {
			t.Errorf("%v did not exit", keys)
		}
	}
}

func (r *rig) chord() { r.hold(4*second, r.p1.down, r.p1.ccw, r.p1.cw) }

func TestTheChordOpensTheMenuAndChoosesNothing(t *testing.T) {
	r := newRig(t)
	r.chord()
	if r.wantScreen(arcade.ScreenOperator); r.view.Menu.Title != "OPERATOR" || r.view.Menu.Cursor != 0 {
		t.Errorf("on %s, at item %d", r.view.Menu.Title, r.view.Menu.Cursor)
	}
	r = newRig(t, "cabinet.operator_chord = false")
	r.chord()
	r.wantScreen(arcade.ScreenTitle)
}

func TestALockedCabinetGivesPlayersNoWayOut(t *testing.T) {
	r := newRig(t, "cabinet.allow_exit = false")
	r.chord()
	r.wantScreen(arcade.ScreenTitle)
	r.hold(2*second, keyEsc)
	r.cabinet.RequestExit()
	r.hold(2*second, r.p1.coin, r.p1.start)
	r.tap(r.p1.start, keyPause)
	r.wantScreen(arcade.ScreenPause)
	if r.cabinet.Done() || slices.Contains(r.view.Menu.Items, arcade.Item{Label: "EXIT"}) {
		t.Errorf("exited %v; the pause menu has %v", r.cabinet.Done(), r.view.Menu.Items)
	}
}

func TestThePINGuardsTheMenu(t *testing.T) {
	r := newRig(t, "cabinet.allow_exit = false", `cabinet.pin = "019"`)
	right := []key{r.p1.right, r.p1.up, r.p1.right, r.p1.down, r.p1.right}
	wrong := []key{keyTest, keyService, keyTest, keyTest}
	r.chord()
	r.tap(right...)
	if r.view.Menu.Title != "OPERATOR" {
		t.Fatalf("the right PIN led to %s", r.view.Menu.Title)
	}
	r.tap(keyEsc, keyTest)
	for range 3 {
		r.tap(wrong...)
	}
	r.tap(right...)
	if r.view.Menu.Text != "LOCKED" {
		t.Fatalf("three wrong PINs led to %s: %s", r.view.Menu.Title, r.view.Menu.Text)
	}
	r.untilScreen(arcade.ScreenTitle, 40*second)
	r.wait(25 * second)
	r.tap(keyTest)
	r.tap(right...)
	if r.view.Menu.Title != "OPERATOR" {
		t.Errorf("after the wait, the right PIN led to %s", r.view.Menu.Title)
	}
}
