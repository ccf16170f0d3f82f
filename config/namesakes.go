package config

import (
	"slices"
	"strings"

	"bitfall/arcade/engine"
	"bitfall/arcade/ledger"
	"bitfall/config/lenient"
)

// A file may have had a mode or a curve of its own under a name that was built in later. It keeps its meaning.

func inFirstRelease(name, names string) bool { return indexFolded(strings.Fields(names), name) >= 0 }

const (
	firstModes    = "marathon classic master original sprint ultra versus"
	firstCurves   = "original modern classic master handheld arcade88 20g versus"
	firstModeKeys = `base title description rules gravity goal ranking start_level min_start_level max_start_level
		demo_level lines_per_level seconds_per_level height randomizer previews hold ghost hard_drop das_frames
		repeat_frames lock_delay_frames lock_reset entry_delay_frames clear_delay_frames rounds ladder_rounds winner_stays
		garbage_lines garbage_spins garbage_minis garbage_back_to_back garbage_perfect garbage_combo garbage_max_rise
		garbage_hole_change`
)

// isNamesake reports whether a table of the file defines a mode of its own, though a built-in mode has that name.
func isNamesake(file, table *lenient.Node, builtIn []string) bool {
	if inFirstRelease(table.Key, firstModes) || !firstReleaseCouldRead(table) {
		return false
	}
	if base := table.Get("base"); base != nil {
		return lenient.Fold(base.Text) != lenient.Fold(table.Key)
	}
	used := false
	for _, name := range modesUsed(file) {
		// A file that uses a later mode without defining it was written with the later modes in mind.
		defined := file.Get("modes").Get(lenient.Fold(name)) != nil
		if !defined && indexFolded(builtIn, name) >= 0 && !inFirstRelease(name, firstModes) {
			return false
		}
		used = used || lenient.Fold(name) == lenient.Fold(table.Key)
	}
	return used || table.Get("rules") != nil
}

// modesUsed is every name that the file lists on a menu, or gives as a base.
func modesUsed(file *lenient.Node) (names []string) {
	lists := []*lenient.Node{file.Get("cabinet").Get("modes"), file.Get("attract").Get("modes")}
	for _, mode := range file.Get("modes").Members() {
		lists = append(lists, mode.Get("base"))
	}
	for _, list := range lists {
		if list != nil {
			names = append(names, mapped(list.Words(), func(n *lenient.Node) string { return n.Text })...)
		}
	}
	return names
}

// firstReleaseCouldRead reports whether a mode's table keeps to the keys and values that there were then.
func firstReleaseCouldRead(table *lenient.Node) bool {
	return !slices.ContainsFunc(table.Members(), func(n *lenient.Node) bool {
		switch value := lenient.Fold(n.Text); lenient.Fold(n.Key) {
		case "goal":
			goal, _ := parseGoal(n)
			return goal.Kind > engine.GoalLevel
		case "randomizer":
			return value == longHistory
		case "ranking":
			return value == ledger.ByLevel.String() || value == ledger.ByPlace.String()
		default:
			return !inFirstRelease(n.Key, firstModeKeys)
		}
	})
}

// isCurveNamesake reports whether a table of the file defines a whole curve under a name that was built in later.
func isCurveNamesake(table *lenient.Node) bool {
	return !inFirstRelease(table.Key, firstCurves) && table.Get("points") != nil
}
