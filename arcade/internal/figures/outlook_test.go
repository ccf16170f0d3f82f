package figures_test

import (
	"testing"

	"bitfall/arcade/internal/figures"
	"bitfall/arcade/internal/model"
	"bitfall/config/configtest"
)

func TestTheOutlookFollowsTheRulesUnlessTheOperatorGivesIt(t *testing.T) {
	settings := configtest.Settings(t,
		"[modes.kids]", `goal = "20 lines"`,
		"[modes.quick]", `goal = "90 seconds"`,
		"[modes.zen]", `goal = "endless"`, "lines_per_level = 0",
		"[modes.brutal]", `base = "master"`, `gravity = "20g"`,
		"[modes.told]", `how_hard = "expert"`, "typical_minutes = 1")
	for _, c := range []struct {
		mode  string
		level int
		want  string
	}{
		{"marathon", 1, "MEDIUM, ABOUT 6 MINUTES"}, {"marathon", 15, "EXPERT, ABOUT 1 MINUTE"},
		{"classic", 0, "HARD, ABOUT 8 MINUTES"}, {"master", 0, "HARD, ABOUT 3 MINUTES"},
		{"inferno", 0, "EXPERT, ABOUT 1 MINUTE"}, {"dig", 1, "MEDIUM, ABOUT 3 MINUTES"},
		{"original", 1, "HARD, ABOUT 11 MINUTES"},
		{"sprint", 1, "MEDIUM, ABOUT 3 MINUTES"}, {"ultra", 1, "MEDIUM, 2 MINUTES"},
		{"versus", 1, "MEDIUM, ABOUT 4 MINUTES"}, {"kids", 1, "EASY, ABOUT 2 MINUTES"},
		{"quick", 1, "MEDIUM, 90 SECONDS"}, {"zen", 1, "EASY, OVER 15 MINUTES"},
		{"brutal", 0, "EXPERT, ABOUT 1 MINUTE"}, {"told", 1, "EXPERT, ABOUT 1 MINUTE"},
	} {
		v := &model.View{}
		s := &v.Stations[0]
		s.Stage, s.Mode, s.Choice.Level = model.StageChoosing, settings.Mode(c.mode), c.level
		figures.Fill(v)
		if got := s.Figures.Outlook.Hardness + ", " + string(s.Figures.Outlook.Length.Bytes()); got != c.want {
			t.Errorf("%s from level %d: %s, want %s", c.mode, c.level, got, c.want)
		}
	}
}
