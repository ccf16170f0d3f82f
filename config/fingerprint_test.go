package config

import (
	"testing"

	"bitfall/arcade/replay"
)

// Score tables are keyed by these, so a change to a released mode's rules would empty its table on every cabinet.
func TestReleasedModesKeepTheirScoreTables(t *testing.T) {
	c := parsed(t, "")
	for name, want := range map[string]string{
		"marathon": "e13bb99b011a4828", "sprint": "fa1012befb449f5d", "ultra": "97fece30b48e8ddd",
		"classic": "961391a785540719", "master": "2cd98a094b218ccd", "original": "faa5e4adf39c87c4",
		"versus":  "12b0e39d265aab26",
		"master2": "bc2aef45b14f9979", "inferno": "ee4616ac59fabf78", "dig": "2652348741c7fc88",
	} {
		mode, err := c.Mode(name)
		must(t, err)
		if got := replay.Fingerprint(&mode.Rules); got != want {
			t.Errorf("%s has the fingerprint %s, and was released with %s", name, got, want)
		}
	}
}
