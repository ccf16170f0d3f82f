package engine

import (
	"fmt"
	"math/bits"
	"testing"

	"pgregory.net/rapid"
)

func drawExtras(t *rapid.T, r *Rules) {
	r.SonicDrop, r.LockProtection = rapid.Bool().Draw(t, "sonic"), rapid.Bool().Draw(t, "protection")
	r.RisingPieces = rapid.SampledFrom([]int{0, 0, 3, 13}).Draw(t, "rising")
	r.RisingRows = RisingRows(rapid.IntRange(0, int(RiseMessy)).Draw(t, "rising rows"))
	r.Grading = Grading(rapid.IntRange(0, int(GradeByLevel)).Draw(t, "grading"))
	r.Stack = Stack(rapid.IntRange(0, int(StackInvisible)).Draw(t, "stack"))
	r.RollStack = Stack(rapid.IntRange(0, int(StackInvisible)).Draw(t, "roll stack"))
	r.RollTicks = rapid.SampledFrom([]int{0, 1, 200}).Draw(t, "roll")
	r.Barriers = rapid.SampledFrom([][]Barrier{nil, {{12, 100}}, {{11, 9000}, {20, 1}}}).Draw(t, "barriers")
	r.Goal = rapid.SampledFrom([]Goal{{GoalLines, 2}, {GoalTicks, 300}, {GoalDig, 2}, {GoalDig, 18}}).Draw(t, "goal")
	r.DigRows = rapid.IntRange(0, MaxHeight-DigHeadroom).Draw(t, "dig rows")
}

// checkExtras compares the tiles with the field, and accounts for every row to dig.
func checkExtras(g *Game) error {
	rows, buried := g.ToDig()
	if goal := g.rules.Goal; goal.Kind == GoalDig && g.Progress()+bits.OnesCount64(uint64(rows))+buried != goal.Amount {
		return fmt.Errorf("%d rows are dug, %b show and %d are buried", g.Progress(), rows, buried)
	}
	if g.Over() || g.phase == Clearing || g.roll.Lead > 0 {
		return nil
	}
	for y, row := range g.field.rows {
		garbage := false
		for x, tile := range g.tiles[y] {
			if (tile != Empty) != (row&ColumnBit(x) != 0) {
				return fmt.Errorf("row %d is %v, with the tiles %v", y, row, g.tiles[y])
			}
			garbage = garbage || tile == Garbage
		}
		if rows.Has(y) && !garbage {
			return fmt.Errorf("row %d is to be dug, but has no garbage", y)
		}
	}
	return nil
}

func TestAnyExtrasUnderAnyButtons(t *testing.T) {
	var dug, rolls, stops int
	seeded(t, func(t *rapid.T) {
		rules := drawRules(t, System(rapid.IntRange(0, int(Master)).Draw(t, "system")))
		drawExtras(t, rules)
		if err := rules.Validate(); err != nil {
			t.Fatal(err)
		}
		g := NewGame(rules, Start{Seed: rapid.Uint64().Draw(t, "seed"), Level: 9})
		p := player{random: g.ground.holes, wild: 10}
		for tick := 1; tick <= 1200 && !g.Over(); tick++ {
			g.Step(p.buttons(g))
			if err := checkExtras(g); err != nil {
				t.Fatalf("tick %d: %v", tick, err)
			}
		}
		if barrier, _ := g.NextBarrier(); g.phase == Barred && (g.level != barrier.Level || g.stats.Ticks <= barrier.Ticks) {
			t.Fatalf("stopped at level %d in tick %d by %+v", g.level, g.stats.Ticks, barrier)
		}
		if g.roll.Begun && (g.phase == ToppedOut || g.phase == Barred || g.roll.Ticks > rules.RollTicks) {
			t.Fatalf("the roll %+v is in phase %d", g.roll, g.phase)
		}
		dug, rolls = dug+g.ground.dug, rolls+min(g.roll.Ticks, 1)
		if g.phase == Barred {
			stops++
		}
	})
	if dug == 0 || rolls == 0 || stops == 0 {
		t.Errorf("the games were too dull to prove much: %d rows dug, %d rolls, %d stops", dug, rolls, stops)
	}
}
