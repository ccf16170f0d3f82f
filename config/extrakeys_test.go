package config

import (
	"slices"
	"testing"

	"bitfall/arcade/engine"
	"bitfall/arcade/replay"
)

func wantValues(t *testing.T, text string, want map[string]string) {
	t.Helper()
	c := parsed(t, text)
	for _, m := range c.Settings.Modes {
		must(t, m.Rules.Validate())
	}
	for path, literal := range want {
		if got := valueOf(t, c, "modes."+path); got != literal {
			t.Errorf("%s\n%s is %s, want %s", text, path, got, literal)
		}
	}
}

func TestTheLaterModesHaveTheArcadeDelays(t *testing.T) {
	c := parsed(t, "")
	for name, rows := range map[string][][6]int{
		"master2": {
			{0, 27, 27, 40, 15, 30}, {499, 27, 27, 40, 15, 30}, {500, 27, 27, 25, 9, 30}, {600, 27, 18, 16, 9, 30},
			{700, 18, 14, 12, 9, 30}, {899, 14, 8, 6, 9, 30}, {900, 14, 8, 6, 7, 17},
		},
		"inferno": {
			{0, 18, 14, 12, 11, 30}, {100, 14, 8, 6, 11, 26}, {200, 14, 8, 6, 10, 22}, {300, 8, 8, 6, 9, 18},
			{499, 7, 7, 5, 7, 15}, {500, 6, 6, 4, 7, 15}, {998, 6, 6, 4, 7, 15},
		},
	} {
		for _, want := range rows {
			d := engine.NewGame(&c.Settings.Mode(name).Rules, engine.Start{Level: want[0]}).Delays()
			if got := [6]int{want[0], d.Entry, d.EntryAfterClear, d.Clear, d.DAS, d.Lock}; got != want {
				t.Errorf("%s has the delays %v, want %v", name, got, want)
			}
		}
	}
}

func TestInheritedExtrasGiveWay(t *testing.T) {
	for text, want := range map[string]map[string]string{
		"m = {base = master2, rules = modern, lines_per_level = 1}": {
			"m.grading": `"score"`, "m.medals": "false", "m.roll_frames": "0", "m.sonic_drop": "true",
		},
		"m = {base = master, goal = level 300}":      {"m.roll_frames": "0", "master.roll_frames": "2968"},
		"m = {base = master, gravity = 20g}":         {"m.roll_frames": "2968"},
		"m = {base = master2, hard_drop = true}":     {"m.sonic_drop": "false"},
		"m = {base = marathon, sonic_drop = true}":   {"m.hard_drop": "false"},
		"m = {base = dig, goal = 40 lines}":          {"m.dig_rows": "0"},
		"m = {base = dig, height = 12}":              {"m.dig_rows": "0"},
		"m = {base = master, stack = fading}":        {"m.roll_stack": `"fading"`},
		"m = {base = sprint, goal = 9 garbage rows}": {"m.description": `"Dig through 9 garbage rows."`},
		"m = {base = inferno, medal_fours = [1, 2, 3], barriers = [300, 90.5]}": {
			"m.medal_fours": "[1, 2, 3]", "inferno.medal_fours": "[5, 10, 17]", "m.barriers": "[[300, 90.5]]",
		},
		"a = {base = master, delays = [[9, 1, 2, 3, 4, 5]]}\nm = {base = a, lock_delay_frames = 60}": {
			"m.delays": "[[9, 1, 2, 3, 4, 60]]", "a.delays": "[[9, 1, 2, 3, 4, 5]]",
		},
		"versus.rising_garbage = 9\nclassic.rising_garbage = 13": {"versus.rising_garbage": "9"},
	} {
		wantValues(t, "[modes]\n"+text, want)
	}
}

func TestExtrasThatCannotWorkAreRefused(t *testing.T) {
	for text, parts := range map[string][]string{
		"m.grading = points":                                    {"modes.m.grading", "needs Master rules"},
		"m.medals = true":                                       {"modes.m.medals", "needs Master rules"},
		"m = {hard_drop = true, sonic_drop = true}":             {"modes.m.sonic_drop", "needs hard_drop = false"},
		"classic.roll_frames = 600":                             {"modes.classic.roll_frames", "needs a goal"},
		"versus.barriers = [[5, 60]]":                           {"modes.versus.barriers", "a mode for one player"},
		"m.dig_rows = 5":                                        {"modes.m.dig_rows", "18 garbage rows"},
		"m = {base = dig, dig_rows = 18}":                       {"modes.m.dig_rows", "a height of 22"},
		"m.delays = [[0, 1, 2]]":                                {"modes.m.delays", "a row is not 6 numbers"},
		"m.delays = [[0, 1, 2, 3, 0, 5]]":                       {"modes.m.delays", "from 1 to 600"},
		"m.barriers = [[500, 60], [500, 90]]":                   {"modes.m.barriers", "level 500 is repeated"},
		"m.stack = invisble":                                    {"modes.m.stack", `"invisible"`},
		"m = {base = master, goal = level 50, barriers = 'no'}": {"modes.m.barriers", "[level, seconds]"},
	} {
		wantParts(t, refusal(t, "[modes]\n"+text), parts...)
	}
}

// The same table under a name that is not built in shows what it meant when no such mode was.
func TestAFilesOwnModeKeepsALaterName(t *testing.T) {
	for _, table := range []string{
		"{base = sprint, goal = 20 lines}", "{previews = 2}", "{rules = classic}", "{base = master, gravity = 20g}",
	} {
		for _, name := range []string{"dig", "master2", "inferno"} {
			c := parsed(t, "cabinet.modes = ["+name+", other]\n[modes]\n"+name+" = "+table+"\nother = "+table)
			own, other := c.Settings.Mode(name), c.Settings.Mode("other")
			if replay.Fingerprint(&own.Rules) != replay.Fingerprint(&other.Rules) || own.Ranking != other.Ranking ||
				own.Description != other.Description || own.Title == "Master 2" {
				t.Errorf("%s = %s gives %+v, want it like %+v", name, table, own, other)
			}
			wantParts(t, report(t, c), "mode "+name+" is your own")
		}
	}
	if menu := parsed(t, "modes.dig.base = sprint").Settings.Cabinet.Modes; slices.Contains(menu, "dig") {
		t.Errorf("a mode that the file does not list is on the menu: %v", menu)
	}
}

func TestALaterModeCanStillBeChanged(t *testing.T) {
	for _, text := range []string{
		"modes.dig.previews = 2",
		"cabinet.modes = [dig]\nmodes.dig = {base = dig, previews = 2}",
		"cabinet.modes = [dig]\nmodes.dig = {dig_rows = 6, previews = 2}",
		"cabinet.modes = [dig, inferno]\nmodes.dig.previews = 2",
	} {
		wantValues(t, text, map[string]string{"dig.previews": "2", "dig.goal": `"18 garbage rows"`})
	}
}
