package arcade_test

import (
	"slices"
	"strings"
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/ledger"
)

func TestACreditIsSpentWhenPlayBegins(t *testing.T) {
	r := newRig(t, paid, "coins.coins_per_credit = 3", "coins.slot_values = [1, 2]")
	r.tap(r.p2.coin, r.p1.start)
	if r.wantScreen(arcade.ScreenTitle); r.view.Credits != "CREDITS 0  COINS 2/3" {
		t.Errorf("the part credit shows as %q", r.view.Credits)
	}
	r.tap(r.p1.coin, r.p1.start, r.p2.start)
	r.wantStage(0, arcade.StageChoosing)
	r.wantStage(1, arcade.StageVacant)
	r.wantCredits(1)
	r.tap(r.p1.start)
	r.wantScreen(arcade.ScreenPlay)
	r.wantCredits(0)
}

func TestCoinsCountOnEveryScreen(t *testing.T) {
	r := newRig(t, paid, "coins.continue = true")
	coins := 0
	insert := func(screen arcade.Screen) {
		t.Helper()
		r.wantScreen(screen)
		r.tap(r.p2.coin)
		if coins++; r.ledger.Books(ledger.Lifetime).CoinsBySlot[1] != coins {
			t.Fatalf("a coin was lost on the %s screen", screen)
		}
	}
	insert(arcade.ScreenTitle)
	r.tap(r.p1.start)
	insert(arcade.ScreenSelect)
	r.tap(r.p1.start)
	insert(arcade.ScreenPlay)
	r.tap(keyPause)
	insert(arcade.ScreenPause)
	r.tap(keyPause)
	r.lose(0)
	insert(arcade.ScreenContinue)
	r.untilScreen(arcade.ScreenGameOver, 20*second)
	insert(arcade.ScreenGameOver)
	r.untilScreen(arcade.ScreenName, 20*second)
	insert(arcade.ScreenName)
	r.tap(keyTest)
	insert(arcade.ScreenOperator)
	r.menu("CONTROLS", "SET-UP WIZARD")
	insert(arcade.ScreenWizard)
	last := r.events[slices.IndexFunc(r.events, func(e arcade.Event) bool { return e.Count == int64(coins) })]
	if last.Slot != 2 {
		t.Errorf("the meter stepped for slot %d", last.Slot)
	}
}

func TestTheCapHoldsCoinsBackAndSaysSo(t *testing.T) {
	r := newRig(t, paid, "coins.max_credits = 2")
	r.tap(r.p1.coin, r.p1.coin, r.p1.coin)
	locked := slices.ContainsFunc(r.events, func(e arcade.Event) bool { return e.Kind == arcade.EventLockout && e.On })
	if r.view.Credits != "CREDITS 2 +1" || !locked {
		t.Errorf("showing %q, lockout %v", r.view.Credits, locked)
	}
	r.start(0, "marathon")
	r.wantCredits(2)
}

func TestAStuckSwitchGivesOneCoinAndAWarning(t *testing.T) {
	r := newRig(t, paid)
	r.set(true, r.p1.coin)
	r.wait(5 * second)
	r.wantCredits(1)
	if !strings.Contains(r.view.Notice, "SLOT 1") || strings.Count(r.log.String(), "stuck") != 1 {
		t.Errorf("notice %q, log %q", r.view.Notice, r.log.String())
	}
}

func TestPaidPlayCannotBeHeld(t *testing.T) {
	r := newRig(t, paid, "timers.pause_seconds = 20", `cabinet.modes = ["marathon", "sprint"]`)
	r.tap(keyService, r.p1.start)
	for range 30 {
		r.hold(second, r.p1.down)
	}
	r.wantScreen(arcade.ScreenPlay)
	r.tap(keyPause)
	r.wait(15 * second)
	r.tap(keyPause, keyPause)
	if got := r.view.Menu.Countdown; got != 5 {
		t.Errorf("the second pause has %d s, want what the first left", got)
	}
	r.untilScreen(arcade.ScreenPlay, 5*second)
	r.tap(keyPause)
	r.wantScreen(arcade.ScreenPlay)
}

func TestAnAbandonedFreeSelectStartsNothing(t *testing.T) {
	r := newRig(t)
	r.tap(r.p1.start)
	r.untilScreen(arcade.ScreenTitle, 21*second)
	if r.count(arcade.EventStart, false) > 0 {
		t.Error("a game began")
	}
}

func TestAContinueCostsACreditAndMarksTheScore(t *testing.T) {
	r := newRig(t, paid, "coins.continue = true")
	r.tap(r.p1.coin)
	r.start(0, "marathon")
	r.lose(0)
	first := r.top()[0].Points
	r.tap(r.p1.start)
	r.wantScreen(arcade.ScreenContinue)
	r.tap(r.p1.coin, r.p1.start)
	r.wantScreen(arcade.ScreenPlay)
	r.wantCredits(0)
	r.lose(0)
	r.untilScreen(arcade.ScreenGameOver, 12*second)
	r.untilScreen(arcade.ScreenName, 13*second)
	r.tap(r.p1.down, r.p1.start)
	rows := r.view.Scores.Rows
	top := r.top()
	if len(top) != 2 || top[0].Points != first || rows[0].Continued || !rows[1].Continued ||
		rows[0].Name+rows[1].Name != "BB" {
		t.Errorf("the record of %d must stand, with the continued game under it: %+v", first, rows)
	}
	if b := r.ledger.Books(ledger.Lifetime); b.Games != 1 || b.Continues != 1 || b.Modes[0].Finished != 1 {
		t.Errorf("the books are %+v", b)
	}
}

func TestAContinueIsSoldAtThePriceOfTheMoment(t *testing.T) {
	r := newRig(t, "coins.continue = true")
	r.start(0, "marathon")
	r.reload(paid, "coins.continue = true")
	r.lose(0)
	r.tap(r.p1.start)
	r.wantScreen(arcade.ScreenContinue)
}

func TestTwoSeatsCannotKeepEachOtherOnSelect(t *testing.T) {
	r := newRig(t, paid)
	r.tap(r.p1.coin, r.p1.coin)
	r.choose(0, "versus")
	r.choose(1, "versus")
	for turn := 0; r.view.Screen == arcade.ScreenSelect; turn++ {
		if turn == 20 {
			t.Fatal("still choosing")
		}
		a, b := keysOf(turn%2), keysOf(1-turn%2)
		r.tap(a.start, b.down, b.up, a.down, a.up)
		r.wait(3 * second)
	}
	r.wantScreen(arcade.ScreenPlay)
}

func TestScrollingThroughPricesMakesNoCredits(t *testing.T) {
	r := newRig(t, paid, "coins.coins_per_credit = 3")
	r.tap(r.p1.coin, r.p1.coin, keyTest)
	r.menu("PRICE")
	r.tap(r.p1.down, r.p1.left, r.p1.left, r.p1.right, r.p1.right, keyEsc, keyEsc)
	if r.view.Credits != "CREDITS 0  COINS 2/3" {
		t.Errorf("showing %q", r.view.Credits)
	}
}

func TestStartLampsFollowTheCredits(t *testing.T) {
	r := newRig(t, paid)
	want := func(lamps [arcade.Seats]arcade.Lamp) {
		t.Helper()
		var got [arcade.Seats]arcade.Lamp
		for _, e := range r.events {
			if e.Kind == arcade.EventLamp {
				got[e.Seat] = e.Lamp
			}
		}
		if got != lamps {
			t.Errorf("lamps %v, want %v", got, lamps)
		}
	}
	want([...]arcade.Lamp{arcade.LampOff, arcade.LampOff})
	r.tap(r.p1.coin)
	want([...]arcade.Lamp{arcade.LampBlink, arcade.LampBlink})
	r.tap(r.p2.start)
	want([...]arcade.Lamp{arcade.LampOff, arcade.LampOn})
}
