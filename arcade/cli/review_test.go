package cli

import (
	"encoding/json"
	"strings"
	"testing"
)

func reviewOf(t *testing.T, fixture string, asJSON bool) string {
	recorded, err := readReplay("../replay/testdata/" + fixture)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := reviewReplay(&out, recorded, asJSON); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAReviewListsMistakesWorstFirst(t *testing.T) {
	var report struct {
		Mistakes []struct {
			Piece, Cost    int
			Played, Better [][2]int
			Board          []string
		}
	}
	if err := json.Unmarshal([]byte(reviewOf(t, "v1-continue.replay", true)), &report); err != nil {
		t.Fatal(err)
	}
	if len(report.Mistakes) < 2 {
		t.Fatalf("the report is %+v", report)
	}
	for i, m := range report.Mistakes {
		if m.Piece < 1 || len(m.Played) != 4 || len(m.Better) != 4 || i > 0 && m.Cost > report.Mistakes[i-1].Cost {
			t.Errorf("mistake %d is %+v", i, m)
		}
		for _, cell := range append(m.Played, m.Better...) {
			if row := len(m.Board) - 1 - cell[1]; row >= 0 && m.Board[row][cell[0]] != '.' {
				t.Errorf("piece %d has the cell %v, which is filled in %q", m.Piece, cell, m.Board)
			}
		}
	}
	if text := reviewOf(t, "v1-continue.replay", false); strings.Count(text, "\nPiece ") != len(report.Mistakes) {
		t.Errorf("the text has other mistakes:\n%s", text)
	}
}

func TestBothPlayersOfADuelAreReviewedAndTheCPUIsNot(t *testing.T) {
	for fixture, want := range map[string]int{"v1-timed.replay": 2, "v1-revision2-battle.replay": 1} {
		if text := reviewOf(t, fixture, false); strings.Count(text, "Player ") != want {
			t.Errorf("%s should have %d players:\n%s", fixture, want, text)
		}
	}
}
