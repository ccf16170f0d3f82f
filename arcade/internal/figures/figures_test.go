package figures_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/figures"
	"bitfall/arcade/internal/model"
	"bitfall/config/configtest"
)

// playing has a game of a mode in the first seat, and the mode highlighted in the second.
func playing(t *testing.T, base string, more ...string) *model.View {
	mode := configtest.Settings(t, append(more, fmt.Sprintf("modes.mine.base = %q", base))...).Mode("mine")
	table := &model.ScoreTable{Rows: []model.ScoreRow{{Value: "7"}}}
	v := &model.View{}
	v.Stations[0] = model.Station{
		Stage: model.StagePlaying, Mode: mode, Match: mode.SampleMatch(), Table: table, Streak: 1,
	}
	v.Stations[1] = model.Station{Stage: model.StageChoosing, Mode: mode}
	return v
}

func gauges(v *model.View) string {
	figures.Fill(v)
	var shown []string
	for _, g := range v.Stations[0].Figures.Shown() {
		shown = append(shown, g.Name+"="+string(g.Value.Bytes()))
	}
	return strings.Join(shown, " ")
}

func TestGaugesFollowTheRulesNotTheName(t *testing.T) {
	for base, want := range map[string]string{
		"marathon": "SCORE=0 LEVEL=1 LINES=0/150 TIME=0:00 TO BEAT=7",
		"sprint":   "TIME=0:00.00 TO GO=40 PIECES/S=0.00 PIECES=0 TO BEAT=7",
		"ultra":    "SCORE=0 TIME=2:00.00 LINES=0 TO BEAT=7",
		"master":   "GRADE=9 LEVEL=0/100 TIME=0:00.00 SCORE=0 NEXT AT=400 TO BEAT=7",
		"master2":  "GRADE=9 LEVEL=0/100 TIME=0:00.00 MEDALS= SCORE=0 TO BEAT=7",
		"inferno":  "GRADE=- LEVEL=0/100 TIME=0:00.00 BARRIER=3:25.00 MEDALS= SCORE=0 TO BEAT=7",
		"dig":      "TIME=0:00.00 TO GO=18 PIECES/S=0.00 PIECES=0 TO BEAT=7",
		"classic":  "SCORE=0 LEVEL=0 LINES=0 TIME=0:00 TO BEAT=7",
		"versus":   "WINS= STAGE=1/5 STREAK=1 SENT=0 TIME=0:00 LEVEL=1",
	} {
		v := playing(t, base)
		if got := gauges(v); got != want {
			t.Errorf("a mode based on %s shows\n%s, want\n%s", base, got, want)
		}
		if count := testing.AllocsPerRun(5, func() { figures.Fill(v) }); count > 0 {
			t.Errorf("filling %s makes %v allocations", base, count)
		}
	}
}

func TestClockAndPaceFollowTheGame(t *testing.T) {
	v := playing(t, "sprint")
	for match := v.Stations[0].Match; match.Game(0).Stats().Ticks < 119; {
		var held engine.Buttons
		if match.Game(0).Stats().Ticks%50 == 40 {
			held = engine.Drop
		}
		match.Step([2]engine.Buttons{held})
	}
	if got, want := gauges(v), "TIME=0:01.98 TO GO=40 PIECES/S=1.00 PIECES=2 TO BEAT=7"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTimerTurnsUrgentInItsLastTenSeconds(t *testing.T) {
	for goal, want := range map[string]model.Tone{"11 seconds": model.ToneTimer, "10 seconds": model.ToneUrgent} {
		v := playing(t, "ultra", fmt.Sprintf("modes.mine.goal = %q", goal))
		figures.Fill(v)
		if got := v.Stations[0].Figures.Gauges[1].Tone; got != want {
			t.Errorf("with %s left the tone is %d, want %d", goal, got, want)
		}
	}
}

func TestALongValueIsCutBetweenCharacters(t *testing.T) {
	v := playing(t, "classic")
	v.Stations[0].Table.Rows[0].Value = strings.Repeat("点", 100)
	if got := gauges(v); !utf8.ValidString(got) || !strings.HasSuffix(got, "点点") {
		t.Errorf("got %q", got)
	}
}
