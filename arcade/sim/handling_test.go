package sim_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"bitfall/arcade/engine"
	"bitfall/arcade/sim"
	"bitfall/config/configtest"
)

// corner plays an O, and returns the leftmost column and the lowest row of it.
func corner(t *testing.T, mode string, handling engine.Handling, inputs string) (x, y int) {
	t.Helper()
	var out bytes.Buffer
	script := sim.Script{Inputs: inputs, Queue: "O", Level: 1, Handling: handling}
	var result struct{ Piece struct{ Cells [4][2]int } }
	if err := sim.Run(&out, &configtest.Settings(t).Mode(mode).Rules, script); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(out.Bytes(), &result); err != nil {
		t.Fatal(err)
	}
	x, y = engine.Width, engine.MaxRows
	for _, cell := range result.Piece.Cells {
		x, y = min(x, cell[0]), min(y, cell[1])
	}
	return x, y
}

func TestHandlingSetsTheRepeat(t *testing.T) {
	for inputs, want := range map[string][engine.Handlings]int{
		"left*6": {3, 3, 3}, "left*7": {3, 3, 0}, "left*8": {3, 2, 0}, "left*9": {3, 1, 0}, "left*11": {2, 0, 0},
	} {
		for handling := range engine.Handlings {
			if x, _ := corner(t, "marathon", handling, inputs); x != want[handling] {
				t.Errorf("%v, %s: column %d, want %d", handling, inputs, x, want[handling])
			}
		}
	}
}

func TestHandlingSetsTheSoftDrop(t *testing.T) {
	_, top := corner(t, "marathon", engine.NormalHandling, "wait")
	// Level 1 falls a row in 60 ticks, and a new press takes its first step at once.
	for inputs, want := range map[string][engine.Handlings]int{"down": {1, 1, top}, "down*10": {4, 7, top}} {
		for handling := range engine.Handlings {
			if _, y := corner(t, "marathon", handling, inputs); top-y != want[handling] {
				t.Errorf("%v, %s: fell %d rows, want %d", handling, inputs, top-y, want[handling])
			}
		}
	}
}

func TestOnlyModernRulesHaveHandling(t *testing.T) {
	const inputs = "left*9 down*4"
	for _, mode := range []string{"classic", "master", "original"} {
		wantX, wantY := corner(t, mode, engine.NormalHandling, inputs)
		if x, y := corner(t, mode, engine.InstantHandling, inputs); x != wantX || y != wantY {
			t.Errorf("%s: at %d,%d, want %d,%d", mode, x, y, wantX, wantY)
		}
	}
}
