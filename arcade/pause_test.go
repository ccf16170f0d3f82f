package arcade_test

import (
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/replay"
	"bitfall/config/configtest"
)

func TestEveryPauseHidesTheWellsUntilTheyMoveAgain(t *testing.T) {
	var lost input.Frame
	lost.Seats[0].Lost = true
	for cause, pause := range map[string]func(*rig){
		"Start":    func(r *rig) { r.tap(r.p1.start) },
		"key":      func(r *rig) { r.tap(keyPause) },
		"unplug":   func(r *rig) { r.feed(lost) },
		"operator": func(r *rig) { r.tap(keyTest); r.untilScreen(arcade.ScreenPause, 15*second) },
	} {
		r := newRig(t, "timers.operator_seconds = 10")
		r.start(0, "versus")
		match := r.station(0).Match
		pause(r)
		r.wantScreen(arcade.ScreenPause)
		steps, count := match.Steps(), ""
		r.set(true, keyPause)
		r.until("the game to move", engine.ReadyTicks+5, func() bool {
			s := r.station(0)
			if s.Banner != "" && (count == "" || count[len(count)-1:] != s.Banner) && match.Steps() == steps {
				count += s.Banner
			}
			if inView := !s.Hidden || !r.station(1).Hidden; inView && count != "321" && count != "321GO!" {
				t.Fatalf("%s: a well is in view after the count %q", cause, count)
			}
			return match.Steps() > steps
		})
		if r.station(0).Hidden {
			t.Errorf("%s: the game moves out of view", cause)
		}
	}
}

func TestAModeMayKeepItsPictureInAPauseAndItsTableEitherWay(t *testing.T) {
	const shown = "modes.marathon.show_when_paused = true"
	for _, mode := range []string{"original", "marathon"} {
		r := newRig(t, shown)
		r.start(0, mode)
		r.tap(keyPause)
		if r.wantScreen(arcade.ScreenPause); r.station(0).Hidden {
			t.Errorf("%s is hidden", mode)
		}
		if held := r.stoodStill(r.station(0).Match, func() { r.tap(keyPause); r.wait(second) }); held > 2 {
			t.Errorf("%s stood in view for %d ticks after the pause", mode, held)
		}
	}
	before, after := configtest.Settings(t).Mode("marathon"), configtest.Settings(t, shown).Mode("marathon")
	if replay.Fingerprint(&before.Rules) != replay.Fingerprint(&after.Rules) {
		t.Error("the key starts a new table")
	}
}

func TestCountingInCannotHoldAPaidGame(t *testing.T) {
	r := newRig(t, paid, "timers.pause_seconds = 20")
	r.tap(r.p1.coin)
	r.start(0, "marathon")
	if got := r.heldUp(func() { r.tap(keyPause, keyPause) }); got < 20*second || got > 20*second+engine.ReadyTicks {
		t.Errorf("the game stood still for %d ticks, want the allowance", got)
	}
}

func TestAForfeitIsNotARoundScore(t *testing.T) {
	r := newRig(t)
	r.choose(0, "versus")
	r.choose(1, "versus")
	r.tap(r.p1.start, r.p2.start)
	r.wait(engine.ReadyTicks)
	r.tap(r.p2.start, r.p2.down, r.p2.start)
	for seat, want := range []string{"WIN BY FORFEIT", "GAME OVER GAVE UP"} {
		if s := r.station(seat); s.Banner+" "+s.Results.Headline != want {
			t.Errorf("seat %d reads %s %s, want %s", seat+1, s.Banner, s.Results.Headline, want)
		}
	}
}
