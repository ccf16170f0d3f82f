package config

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"bitfall/arcade/engine"
	"bitfall/config/lenient"
)

func TestBuiltInModesArePlayableAndComplete(t *testing.T) {
	c := parsed(t, "")
	for _, m := range c.Settings.Modes {
		must(t, m.Rules.Validate())
	}
	root := lenient.Parse(builtIn).Root
	for _, table := range flatten(c.tables()) {
		for _, k := range table.keys {
			if k.name == "credits" { // every built-in mode costs the same
				continue
			}
			// These are off unless a mode turns them on.
			if slices.ContainsFunc(extraKeys(new(engine.Rules)), func(extra key) bool { return extra.name == k.name }) {
				continue
			}
			if strings.HasPrefix(table.path, "modes.") && root.Get("modes").Get(table.name()).Get(k.name) == nil {
				t.Errorf("%s leaves out %s", table.path, k.name)
			}
		}
	}
}

func TestBuiltInsAreInTheOperatorsForm(t *testing.T) {
	own, _, _ := strings.Cut(string(builtIn), "[new_curve]")
	if diff := cmp.Diff(parsed(t, "").Settings, parsed(t, own).Settings); diff != "" {
		t.Error(diff)
	}
}

func TestInheritance(t *testing.T) {
	for text, want := range map[string]map[string]string{
		"marathon.previews = 1\nm.base = marathon":              {"m.previews": "1", "sprint.previews": "5"},
		"m.base = later\nlater = {base = classic, height = 12}": {"m.height": "12", "m.rules": `"classic"`, "m.title": `"M"`},
		"marathon.base = classic": {
			"marathon.title": `"Marathon"`, "marathon.das_frames": "16",
		},
		"sprint = {base = sprint, hold = no}": {"sprint.hold": "false", "sprint.goal": `"40 lines"`},
		"Late-Night = {}\nm.base = late_night": {
			"late-night.title": `"Late night"`, "m.base": `"late-night"`,
		},
		"marathon.previews = 1\nm = {}": {"m.previews": "1"},
		"m.rules = master":              {"m.base": `"master"`, "m.ranking": `"grade"`},
		"m = {base = versus, garbage_lines = [1, 1, 1, 1]}": {
			"m.garbage_lines": "[1, 1, 1, 1]", "versus.garbage_lines": "[0, 1, 2, 4]",
		},
		"sprint.goal = 20 lines": {
			"sprint.ranking": `"time"`, "sprint.description": `"Clear 20 lines."`,
		},
		"sprint.goal = 90 seconds": {
			"sprint.ranking": `"score"`, "sprint.description": `"Score all you can in 90 seconds."`,
		},
		"master = {rules = modern, lines_per_level = 1}": {"master.ranking": `"score"`, "master.demo_level": "0"},
		"master.goal = level 200":                        {"master.demo_level": "0"},
		"master.start_level = 500": {
			"master.min_start_level": "500", "master.max_start_level": "500", "master.demo_level": "500",
		},
		"master.max_start_level = 100": {"master.start_level": "0", "master.demo_level": "300"},
		"marathon.start_level = 20": {
			"marathon.min_start_level": "1", "marathon.max_start_level": "20",
		},
		"marathon.start_level = 0": {
			"marathon.min_start_level": "0", "marathon.max_start_level": "15",
		},
		"marathon.min_start_level = 18": {
			"marathon.start_level": "18", "marathon.max_start_level": "18",
		},
		"marathon.max_start_level = 3": {"marathon.demo_level": "3"},
		"marathon.goal = level 6": {
			"marathon.max_start_level": "5", "marathon.demo_level": "1",
		},
	} {
		c := parsed(t, "[modes]\n"+text)
		for path, value := range want {
			if got := valueOf(t, c, "modes."+path); got != value {
				t.Errorf("%s: %s is %s, want %s", text, path, got, value)
			}
		}
	}
}

func TestRandomModesAreRefusedOrPlayable(t *testing.T) {
	choices := [][]string{
		{"base", "a", "b", "marathon", "master", "sprint", "versus", "classic"},
		{"rules", "modern", "master", "classic"},
		{"goal", "endless", "5 lines", "1.5 minutes", "level 1", "level 12", "level 400"},
		{"ranking", "score", "time", "grade"},
		{"start_level", "0", "5", "20"}, {"min_start_level", "0", "11"}, {"max_start_level", "0", "30"},
		{"demo_level", "0", "11"},
		{"lines_per_level", "0", "1"}, {"seconds_per_level", "0", "0.25"},
	}
	given, random, accepted := defaults(t), rand.New(rand.NewPCG(1, 2)), 0
	for range 150 {
		var text strings.Builder
		for _, mode := range []string{"a", "b", "master"} {
			fmt.Fprintf(&text, "[modes.%s]\n", mode)
			for _, c := range choices {
				if random.IntN(5) == 0 {
					fmt.Fprintf(&text, "%s = %s\n", c[0], c[1+random.IntN(len(c)-1)])
				}
			}
		}
		if checkOutcome(t, given, []byte(text.String())) {
			accepted++
		}
	}
	if accepted < 30 {
		t.Errorf("only %d files were accepted, which tests little", accepted)
	}
}
