package arcade_test

import (
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/engine"
)

// twoVersusModes seats two paying players, on versus and on a mode based on it.
func twoVersusModes(t *testing.T) *rig {
	r := newRig(t, paid, `cabinet.modes = ["versus", "sudden"]`,
		"[modes.versus]", "max_start_level = 10", "[modes.sudden]", `base = "versus"`, "height = 12")
	r.tap(r.p1.coin, r.p1.coin)
	r.choose(0, "versus")
	r.choose(1, "sudden")
	return r
}

func (r *rig) wantDuel(mode string, level int) {
	r.Helper()
	r.wantFormat(engine.Duel)
	if s := r.station(0); s.Mode.Name != mode || s.Match.Setup().Level != level {
		r.Errorf("playing %s at level %d, want %s at %d", s.Mode.Name, s.Match.Setup().Level, mode, level)
	}
}

func TestADuelNeedsBothPlayersToConfirmOneMode(t *testing.T) {
	for name, disagree := range map[string]func(*rig){
		"in turn": func(r *rig) { r.tap(r.p1.start, r.p2.down, r.p2.start) },
		"at once": func(r *rig) { r.hold(1, r.p1.start, r.p2.start) },
	} {
		t.Run(name, func(t *testing.T) {
			r := twoVersusModes(t)
			disagree(r)
			r.wantScreen(arcade.ScreenSelect)
			if s := r.station(0); s.Mode.Name != "sudden" || s.Choice.Decided || s.Countdown == 0 {
				t.Fatalf("player 1 is not asked about the other mode: %s, %q", s.Mode.Name, s.Message)
			}
			r.tap(r.p1.start)
			r.wantDuel("sudden", 1)

			r = twoVersusModes(t)
			disagree(r)
			r.untilScreen(arcade.ScreenPlay, 11*second)
			if s := r.station(1); s.Match.Setup().Format != engine.Ladder || s.Side != 0 {
				t.Error("player 1's silence was taken for consent")
			}
			r.wantCredits(1)
		})
	}
}

func TestTheInvitersLevelIsPlayed(t *testing.T) {
	invite := func() *rig {
		r := twoVersusModes(t)
		for range 7 {
			r.tap(r.p1.right)
		}
		r.tap(r.p1.start)
		return r
	}
	r := invite()
	r.tap(r.p2.start)
	r.wantDuel("versus", 8)

	r = invite()
	r.wait(5 * second)
	r.wantDuel("versus", 8)

	r = invite()
	r.tap(r.p2.left, r.p2.start)
	r.wantScreen(arcade.ScreenSelect)
	r.tap(r.p1.start)
	r.wantDuel("versus", 7)
}

func TestAChallengerMeetsTheLadderAtItsLevel(t *testing.T) {
	r := newRig(t, "modes.versus.max_start_level = 10")
	r.choose(0, "versus")
	r.tap(r.p1.right, r.p1.right, r.p1.start, r.p2.start)
	r.hearChallenger()
	r.wantDuel("versus", 3)
}

func TestAWithdrawnInvitationStartsNothing(t *testing.T) {
	r := newRig(t)
	r.choose(0, "versus")
	r.tap(r.p2.start, r.p1.start, r.p1.down)
	r.wait(6 * second)
	if s := r.station(1); s.Stage != arcade.StageChoosing || s.Choice.Decided {
		t.Errorf("player 2 was signed up: stage %d, %q", s.Stage, s.Message)
	}
}

func TestTwoPlayersCannotDisagreeForEver(t *testing.T) {
	r := twoVersusModes(t)
	r.tap(r.p1.start)
	for turn := 1; r.view.Screen == arcade.ScreenSelect; turn++ {
		if r.view.Tick > 120*second {
			t.Fatal("still on the select screen after two minutes")
		}
		keys := keysOf(turn % 2)
		r.wait(3 * second)
		r.tap(keys.down, keys.start)
	}
}
