package trial_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"

	"bitfall/arcade/bot/trial"
	"bitfall/config/configtest"
)

// game is the promised JSON.
type game struct {
	Seed                        uint64
	Score, Lines, Pieces, Ticks int
	Level                       int
	Completed                   bool
	Ending, Grade               string
	BigClearLines               int `json:"big_clear_lines"`
	Beaten, Dug                 *int
}

// planFor is two games of a built-in mode, changed by any keys of its TOML table.
func planFor(t *testing.T, name string, keys ...string) trial.Plan {
	t.Helper()
	mode := configtest.Settings(t, append([]string{"[modes." + name + "]"}, keys...)...).Mode(name)
	return trial.Plan{Mode: name, Rules: mode.Rules, Level: mode.StartLevel, Games: 2, Seed: 5}
}

func run(t *testing.T, plan trial.Plan) (games []game, summary string) {
	t.Helper()
	var progress, text, data bytes.Buffer
	report, err := trial.Run(t.Context(), plan, &progress)
	if err != nil {
		t.Fatal(err)
	}
	if progress.Len() > 0 {
		t.Errorf("a bar was drawn with no terminal: %q", &progress)
	}
	decoder := json.NewDecoder(&data)
	decoder.DisallowUnknownFields()
	if err := errors.Join(report.WriteSummary(&text), report.WriteJSON(&data), decoder.Decode(&games)); err != nil {
		t.Fatal(err)
	}
	return games, text.String()
}

func wantLine(t *testing.T, summary, pattern string) {
	t.Helper()
	if !regexp.MustCompile(`(?m)^` + pattern + `$`).MatchString(summary) {
		t.Errorf("no line %q in:\n%s", pattern, summary)
	}
}

func TestSeedsRunInOrderOnAnyNumberOfCores(t *testing.T) {
	plan := planFor(t, "sprint", `goal = "4 lines"`)
	plan.Games = 5
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	all, _ := run(t, plan)
	runtime.GOMAXPROCS(1)
	plan.Seed, plan.Games = plan.Seed+2, 3
	tail, _ := run(t, plan)
	if diff := cmp.Diff(all[2:], tail); diff != "" || tail[0].Seed != 7 {
		t.Errorf("seeds 7 to 9 differ between trials:\n%s", diff)
	}
}

func TestSprintMeetsItsTarget(t *testing.T) {
	games, summary := run(t, planFor(t, "sprint"))
	if g := games[0]; !g.Completed || g.Ending != "completed" || g.Lines < 40 || g.Pieces < 100 || g.Grade != "" ||
		g.Beaten != nil {
		t.Errorf("%+v", g)
	}
	wantLine(t, summary, `sprint from level 1, seeds 5 to 6`)
	wantLine(t, summary, `target: median under 30 s +met`)
}

func TestLostSprintsAreNotQuickOnes(t *testing.T) {
	games, summary := run(t, planFor(t, "sprint", `gravity = "20g"`, `rules = "original"`, "lock_delay_frames = 0"))
	if g := games[0]; g.Completed || g.Ending != "lost" {
		t.Errorf("%+v", g)
	}
	wantLine(t, summary, `lost +2 of 2`)
	wantLine(t, summary, `target: median under 30 s +missed`)
}

func TestMasterEarnsGM(t *testing.T) {
	plan := planFor(t, "master")
	plan.Games = 1
	games, summary := run(t, plan)
	if g := games[0]; g.Grade != "GM" || g.Level != 999 || g.BigClearLines == 0 {
		t.Errorf("%+v", g)
	}
	wantLine(t, summary, `grade GM +1 of 1`)
}

func TestLaterModesMeetTheirTargets(t *testing.T) {
	for mode, lines := range map[string][]string{
		"master2": {`level +999 +999 +999`, `target: S9 or better in 90% of games +met`},
		"inferno": {`grade GM +1 of 1`, `target: GM in 80% of games +met`},
		"dig":     {`rows dug +18 +18 +18`, `target: every game completed +met`},
	} {
		plan := planFor(t, mode)
		plan.Games = 1
		_, summary := run(t, plan)
		for _, line := range lines {
			wantLine(t, summary, line)
		}
	}
}

func TestLesserGradesAreCounted(t *testing.T) {
	_, summary := run(t, planFor(t, "master2", `goal = "level 10"`, "roll_frames = 0"))
	wantLine(t, summary, `grade 9 +2 of 2`)
	wantLine(t, summary, `target: S9 or better in 90% of games +missed`)
}

func TestClassicStopsAtItsHighestScore(t *testing.T) {
	plan := planFor(t, "classic")
	plan.Level = 18
	games, summary := run(t, plan)
	for _, g := range games {
		if g.Completed != (g.Score == 999_999) {
			t.Errorf("%+v", g)
		}
	}
	wantLine(t, summary, `target: 999,999 from level 18 in 98% of games +met`)
}

func TestEndlessGamesAreCapped(t *testing.T) {
	// With nothing to look ahead at and no delays, a thousand lines take about a second.
	plan := planFor(t, "marathon", `goal = "endless"`, "lines_per_level = 0", "previews = 0", "height = 30",
		"entry_delay_frames = 0")
	plan.Games = 1
	games, summary := run(t, plan)
	if g := games[0]; g.Completed || g.Ending != "capped" || g.Lines < 1000 || g.Lines > 1003 {
		t.Errorf("%+v", g)
	}
	wantLine(t, summary, `stopped, still playing +1 of 1 .*`)
}

func TestVersusClimbsTheLadder(t *testing.T) {
	plan := planFor(t, "versus", "height = 12", "garbage_lines = [4, 6, 8, 12]", "garbage_spins = [8, 10, 12]")
	plan.Games = 1
	games, summary := run(t, plan)
	if g := games[0]; g.Beaten == nil || *g.Beaten < 2 || g.Completed != (*g.Beaten == 5) {
		t.Errorf("%+v", g)
	}
	wantLine(t, summary, `opponents beaten .*`)
}

func TestBadNumberOfGames(t *testing.T) {
	plan := planFor(t, "sprint")
	for _, plan.Games = range []int{-1, 0, 1_000_001} {
		if _, err := trial.Run(t.Context(), plan, io.Discard); !errors.Is(err, trial.ErrGames) {
			t.Errorf("%d games: %v", plan.Games, err)
		}
	}
}

func TestCancelledTrialSaysSo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := trial.Run(ctx, planFor(t, "marathon"), io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
