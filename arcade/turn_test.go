package arcade_test

import (
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/input"
)

// These tests try to hold a paid cabinet, and to spoil another player's turn.

func lockedRig(t *testing.T, toml ...string) *rig {
	return newRig(t, append(toml, paid, "cabinet.allow_exit = false", `cabinet.pin = "0042"`)...)
}

// feed runs one tick on a frame that no keyboard could make.
func (r *rig) feed(frame input.Frame) { r.view = r.cabinet.Tick(frame) }

// heldUp is the ticks that the first game stands still while something is done to it, every second for five minutes.
func (r *rig) heldUp(meddle func()) (ticks int) {
	match := r.station(0).Match
	began, steps := r.view.Tick, match.Steps()
	for i := 0; i < 300 && !match.Over(); i++ {
		if r.view.Screen == arcade.ScreenPlay {
			meddle()
		}
		r.wait(second)
	}
	return int(r.view.Tick-began) - (match.Steps() - steps)
}

func TestUnpluggingDrawsOnThePauseAllowance(t *testing.T) {
	for allowance, want := range map[string]int{"20": 20 * second, "5": 15 * second} {
		r := lockedRig(t, "timers.pause_seconds = "+allowance)
		r.tap(r.p1.coin)
		r.start(0, "marathon")
		var lost input.Frame
		lost.Seats[0].Lost, lost.Seats[0].Unplugged = true, true
		if got := r.heldUp(func() { r.feed(lost) }); got < want || got > want+2*second {
			t.Errorf("with an allowance of %s s the game stood still for %d ticks, want %d", allowance, got, want)
		}
	}
}

func TestThePINScreenCannotHoldAPaidGame(t *testing.T) {
	r := lockedRig(t, "timers.pause_seconds = 20")
	r.tap(r.p1.coin)
	r.start(0, "marathon")
	if got := r.heldUp(func() { r.tap(keyTest) }); got < 50*second || got > 110*second {
		t.Errorf("the game stood still for %d s, want two PIN screens of 50", got/second)
	}
}

func TestALongHoldThrowsNobodyOffSelect(t *testing.T) {
	r := lockedRig(t)
	r.tap(r.p1.coin, r.p1.start)
	r.feed(input.Frame{WizardRequested: true})
	r.wantScreen(arcade.ScreenSelect)

	// The player is pressing Start at that very moment.
	frame := input.Frame{WizardRequested: true}
	frame.Seats[0].Held, frame.Seats[0].Pressed = input.SetOf(input.Start), input.SetOf(input.Start)
	r.feed(frame)
	r.wantScreen(arcade.ScreenPlay)

	r = lockedRig(t)
	r.tap(r.p1.coin)
	r.set(true, r.p1.start)
	r.wait(5 * second)
	r.feed(input.Frame{WizardRequested: true})
	r.wantScreen(arcade.ScreenOperator)
}

func TestThePINScreenGivesWayToAPlayer(t *testing.T) {
	r := lockedRig(t)
	r.chord()
	r.tap(r.p2.coin, r.p2.start)
	r.wantScreen(arcade.ScreenSelect)

	r = lockedRig(t)
	for range 4 {
		r.chord()
		r.tap(r.p1.start, r.p1.start, r.p1.start, r.p1.start)
		r.wantScreen(arcade.ScreenTitle)
	}
	r.chord()
	if m := r.view.Menu; m.Text == "LOCKED" || m.Help != "" {
		t.Errorf("pressing Start counted as guessing: %q, %q", m.Text, m.Help)
	}
}

func TestPlayersGuessesDoNotLockTheTestSwitch(t *testing.T) {
	r := lockedRig(t)
	r.chord()
	for range 3 {
		r.tap(r.p1.up, r.p1.right, r.p1.right, r.p1.right, r.p1.right)
	}
	if r.view.Menu.Text != "LOCKED" {
		t.Fatalf("three wrong PINs led to %q", r.view.Menu.Text)
	}
	r.tap(r.p1.start, keyTest, keyTest, keyTest)
	r.tap(keyService, keyService, keyService, keyService, keyTest, keyService, keyService, keyTest)
	if r.view.Menu.Title != "OPERATOR" {
		t.Errorf("the right PIN led to %s: %s", r.view.Menu.Title, r.view.Menu.Text)
	}
}

func TestNobodyTakesTheCPUsSeatWhileALadderMayBeContinued(t *testing.T) {
	r := lockedRig(t, "coins.continue = true")
	r.tap(r.p1.coin)
	r.start(0, "versus")
	r.lose(0)
	r.tap(r.p1.coin, r.p2.start, r.p1.start)
	if r.wantScreen(arcade.ScreenPlay); r.station(0).Match.Continues() != 1 {
		t.Error("the ladder was not continued")
	}
}

func TestNobodySitsDownBesideABattleWithNothingToChoose(t *testing.T) {
	r := lockedRig(t, `cabinet.modes = ["battle", "versus"]`, "modes.battle.wells = 3")
	r.insert(2)
	r.start(0, "battle")
	held := r.stoodStill(r.station(0).Match, func() {
		r.tap(r.p2.start)
		r.wait(2 * second)
		for range 10 {
			r.wait(second)
			r.tap(r.p2.start)
		}
	})
	if r.wantCredits(1); held > 0 || !r.heard(arcade.SoundRefuse) {
		t.Errorf("Start at the empty seat held the battle for %d ticks, and should be refused", held)
	}
}
