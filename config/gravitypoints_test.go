package config

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"bitfall/arcade"
	"bitfall/arcade/engine"
)

func TestPointsAndDifficultyChangeOneMode(t *testing.T) {
	s := parsed(t, `
		[modes.versus]
		gravity_points = [[1, "1/30"], [20, 3]]
		difficulty = "hard"
		[modes.heir]
		base = "versus"
		[modes.other]
		base = "versus"
		gravity = "20g"
		difficulty = "easy"`).Settings
	for _, c := range []struct {
		mode  string
		level int
		speed engine.Speed
		lock  int
	}{
		{"versus", 19, engine.Speed{Rows: 2, Ticks: 30}, 20},
		{"heir", 33, engine.Speed{Rows: 6, Ticks: 1}, 1},
		{"other", 1, engine.Speed{Rows: 20, Ticks: 1}, 40},
		{"marathon", 1, engine.Speed{Rows: 1, Ticks: 60}, engine.RulesDelay},
	} {
		if got := s.Mode(c.mode).Rules.Gravity.At(c.level); got.Speed != c.speed || got.LockDelay != c.lock {
			t.Errorf("%s at level %d has %+v", c.mode, c.level, got)
		}
	}
}

func TestEveryModeIsPlayableAtEveryDifficulty(t *testing.T) {
	s := parsed(t, "").Settings
	for _, mode := range s.Modes {
		for _, mode.Difficulty = range []arcade.Difficulty{arcade.EasyDifficulty, arcade.HardDifficulty} {
			if mode.SetGravity(s.Curves); mode.Rules.Validate() != nil {
				t.Errorf("%s at difficulty %d: %v", mode.Name, mode.Difficulty, mode.Rules.Validate())
			}
		}
	}
}

func TestTheMenusCurveAndPINSurviveAPowerCycle(t *testing.T) {
	r := started(t, paid)
	r.menu(func(s *arcade.Settings) {
		mode := s.Mode("marathon")
		mode.Difficulty, s.Cabinet.PIN = arcade.EasyDifficulty, "0412"
		mode.Points = []arcade.GravityPoint{{Level: 1, Speed: mode.Rules.Gravity.At(7).Speed}}
		mode.SetGravity(s.Curves)
	})
	want := r.settings.Mode("marathon").Rules.Gravity
	r.on()
	if diff := cmp.Diff(want, r.settings.Mode("marathon").Rules.Gravity); diff != "" || r.settings.Cabinet.PIN != "0412" {
		t.Errorf("the PIN is %q; %s", r.settings.Cabinet.PIN, diff)
	}
	if info, err := os.Stat(r.data(editsName)); err != nil || info.Mode().Perm()&0o077 != 0 {
		t.Errorf("others can read the PIN: %v, %v", info, err)
	}
}
