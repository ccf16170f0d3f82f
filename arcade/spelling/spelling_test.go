package spelling_test

import (
	"strings"
	"testing"

	"bitfall/arcade/spelling"
)

func TestNearest(t *testing.T) {
	names := []string{"Coin", "Join", "GameOver"}
	for typed, want := range map[string]string{
		"join":     "Join",
		"loin":     "Coin",
		"gmaeovr":  "GameOver",
		"gxxxxver": "",
		"":         "",
	} {
		if got, ok := spelling.Nearest(typed, names, strings.ToLower); got != want || ok != (want != "") {
			t.Errorf("%q gives %q, %v; want %q", typed, got, ok, want)
		}
	}
}

func TestANameOutsideItsAllowanceHidesNoOther(t *testing.T) {
	allowed := func(name string) int { return len(name) - 1 }
	if got, _ := spelling.NearestWithin("x", []string{"a", "axe"}, strings.ToLower, allowed); got != "axe" {
		t.Errorf("got %q, want axe", got)
	}
}
