package arcade_test

import (
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/engine"
)

// alone has a game under way at one seat, in the middle of the screen.
func alone(t *testing.T, seat int, toml ...string) (*rig, *engine.Match) {
	r := newRig(t, toml...)
	r.start(seat, "marathon")
	if lone := r.view.Lone; !lone.Centred() || int(lone.Half) != seat {
		t.Fatalf("the lone player is placed at %+v", lone)
	}
	return r, r.station(seat).Match
}

// stoodStill is the ticks in which a match did not move while something was done.
func (r *rig) stoodStill(match *engine.Match, do func()) int {
	began, steps := r.view.Tick, match.Steps()
	do()
	return int(r.view.Tick-began) - (match.Steps() - steps)
}

func TestALoneWellGlidesAsideAfterALockAndBackAfterAnother(t *testing.T) {
	for seat := range arcade.Seats {
		r, match := alone(t, seat, "timers.select_seconds = 6")
		glides := func(from, to int) {
			r.Helper()
			r.wait(second)
			if r.view.Lone.Middle != from {
				t.Fatalf("the well moved to %d under a falling piece", r.view.Lone.Middle)
			}
			r.tap(keysOf(seat).drop)
			if at := r.view.Lone.Middle; at == from || at == to {
				t.Fatalf("just after the lock the well is at %d", at)
			}
			r.until("the end of the glide", arcade.GlideTicks, func() bool { return r.view.Lone.Middle == to })
		}
		held := r.stoodStill(match, func() {
			r.tap(keysOf(1 - seat).start)
			glides(arcade.GlideTicks, 0)
			if got := r.station(1 - seat).Countdown; got != 6 {
				t.Errorf("the newcomer has %d s left to choose in, want all 6", got)
			}
			r.until("the newcomer to leave", 7*second, func() bool { return r.station(1-seat).Stage == arcade.StageVacant })
			glides(0, arcade.GlideTicks)
		})
		if held > 0 {
			t.Errorf("the game was held for %d ticks", held)
		}
	}
}

func TestANewcomerDoesNotWaitLongForASlowPiece(t *testing.T) {
	r, _ := alone(t, 0)
	r.tap(r.p2.start)
	r.until("room for the newcomer", 2*second+arcade.GlideTicks, func() bool { return r.view.Lone.Middle == 0 })

	r, _ = alone(t, 0)
	r.tap(r.p2.start, r.p2.start)
	r.wantStage(1, arcade.StagePlaying)
	r.until("room for a game that has begun", arcade.GlideTicks, func() bool { return r.view.Lone.Middle == 0 })
}

func TestAWellThatChangesSizeIsHeldAndCountedBackIn(t *testing.T) {
	for _, layout := range []string{"center", "half"} {
		r, match := alone(t, 0, "display.rotation = 90", "timers.select_seconds = 6", `cabinet.solo_layout = "`+layout+`"`)
		r.tap(r.p2.start)
		for _, middle := range []int{0, arcade.GlideTicks} {
			held := r.stoodStill(match, func() {
				r.tap(r.p1.drop)
				if s := r.station(0); r.view.Lone.Middle != middle || s.BannerKind != arcade.BannerThree || s.Hidden {
					t.Errorf("%s: the well is at %d under the banner %q", layout, r.view.Lone.Middle, s.Banner)
				}
				r.wait(7 * second)
			})
			if held != engine.ReadyTicks {
				t.Errorf("%s: the game was held for %d ticks, want one countdown", layout, held)
			}
		}
	}
}

func TestNothingGlidesWithReducedMotion(t *testing.T) {
	r, _ := alone(t, 0, "display.reduced_motion = true")
	r.tap(r.p2.start)
	r.set(true, r.p1.drop)
	r.until("the well to move", second, func() bool { return r.view.Lone.Middle != arcade.GlideTicks })
	if r.view.Lone.Middle != 0 {
		t.Errorf("the well is at %d", r.view.Lone.Middle)
	}
}

func TestNobodyWaitsForAWellOnItsOwnHalf(t *testing.T) {
	r, _ := alone(t, 0, `cabinet.solo_layout = "half"`)
	if r.tap(r.p2.start); r.view.Lone.Middle != 0 {
		t.Errorf("the well is at %d", r.view.Lone.Middle)
	}
}

func TestABattleIsHeldWhileItMakesRoom(t *testing.T) {
	r := newRig(t)
	r.start(0, "battle")
	r.tap(r.p2.start)
	if r.wantStage(1, arcade.StageChoosing); !r.view.Lone.Centred() {
		t.Fatal("the wells moved under a falling piece")
	}
	held := r.stoodStill(r.station(0).Match, func() { r.tap(r.p1.drop); r.wait(3 * second) })
	if held != engine.ReadyTicks || r.view.Lone.Present {
		t.Errorf("held for %d ticks, and placed at %+v", held, r.view.Lone)
	}
}
