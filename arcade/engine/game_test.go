package engine

import (
	"fmt"
	"strings"
	"testing"
)

func TestWherePiecesEnter(t *testing.T) {
	// Each is the first and last column, then the lowest and highest row.
	type span [4]int
	eachSystem(t, func(t *testing.T, s System) {
		want := map[System][Kinds]span{
			Original: {
				{3, 6, 17, 17}, {4, 5, 17, 19}, {4, 5, 17, 19}, {4, 5, 17, 18}, {4, 6, 17, 18}, {4, 6, 17, 18}, {4, 6, 17, 18},
			},
			Modern: {
				{3, 6, 19, 19}, {3, 5, 19, 20}, {3, 5, 19, 20}, {4, 5, 19, 20}, {3, 5, 19, 20}, {3, 5, 19, 20}, {3, 5, 19, 20},
			},
			Classic: {
				{3, 6, 19, 19}, {4, 6, 18, 19}, {4, 6, 18, 19}, {4, 5, 18, 19}, {4, 6, 18, 19}, {4, 6, 18, 19}, {4, 6, 18, 19},
			},
			Master: {
				{3, 6, 19, 19}, {3, 5, 18, 19}, {3, 5, 18, 19}, {4, 5, 18, 19}, {3, 5, 18, 19}, {3, 5, 18, 19}, {3, 5, 18, 19},
			},
		}[s]
		for kind := range Kind(Kinds) {
			for _, height := range []int{MinHeight, 20, MaxHeight} {
				g := begin(t, rulesFor(s, func(r *Rules) { r.Height = height }), 1, kind.String(), "")
				g.Step(0)
				got := span{Width, 0, MaxRows, 0}
				for _, cell := range g.geometry.Cells(g.motion.piece) {
					y := cell.Y + 20 - height
					got = span{min(got[0], cell.X), max(got[1], cell.X), min(got[2], y), max(got[3], y)}
				}
				expect(t, fmt.Sprint(kind, " in a well of ", height), got, want[kind])
				expect(t, "hidden rows", g.field.Ceiling()-height, map[System]int{Modern: 20, Classic: 2, Master: 1}[s])
			}
		}
	})
}

func TestGravityNeverDrifts(t *testing.T) {
	eachSystem(t, func(t *testing.T, s System) {
		for _, speed := range []Speed{{1, 7}, {1, 60}, {6, 256}, {100, 4758}, {5, 2}} {
			rules := rulesFor(s, gravity(speed.Rows, speed.Ticks))
			g := scene(t, rules, 0, "OO........ OO........"+strings.Repeat(" ..........", 9))
			top, fallen := g.motion.piece.Y, int64(0)
			for tick := int64(1); tick <= 100_000; tick++ {
				g.Step(0)
				// Lifting the piece back, as young as before, makes the well bottomless.
				fallen, g.motion.piece.Y, g.motion.age = fallen+int64(top-g.motion.piece.Y), top, 0
				if want := tick * speed.Rows / speed.Ticks; fallen != want {
					t.Fatalf("at %v, fell %d rows in %d ticks, want %d", speed, fallen, tick, want)
				}
			}
		}
	})
}

func TestDelaysAreWholeTicksBetweenLockAndEntry(t *testing.T) {
	for _, c := range []struct {
		rules        *Rules
		entry, clear int
	}{
		{rulesFor(Original), 8, 20},
		{rulesFor(Modern), 7, 35},
		{rulesFor(Master), 30, 41},
		{rulesFor(Modern, func(r *Rules) { r.EntryDelay = 0 }), 0, 35},
		{rulesFor(Master, func(r *Rules) { r.EntryDelay, r.ClearDelay = 0, 0 }), 0, 0},
		{rulesFor(Modern, func(r *Rules) { r.Gravity[0].EntryDelay = 3 }), 3, 35},
	} {
		s := begin(t, c.rules, 1, "", "")
		s.scoreLines(0)
		expect(t, "ticks between", s.until(Entered, 0)-1, c.entry)
		s.scoreLines(2)
		expect(t, "ticks between, with a clear", s.until(Entered, 0)-1, c.entry+c.clear)
	}
}

func TestTilesKeepClearedRowsUntilTheDelayEnds(t *testing.T) {
	s := scene(t, rulesFor(Modern), 1, `
		#########I
		#.#######I
		#########I
		##.######I`)
	s.Step(Drop)
	s.looks(`
		#.########
		##.#######`)
	expect(t, "clearing rows", s.ClearingRows(), 0b1010)
	expect(t, "tile of a cleared row", s.Tile(9, 3), I.Tile())
	expect(t, "tick of the collapse", s.until(Collapsed, 0), 35)
	expect(t, "tiles", [3]Tile{s.Tile(9, 3), s.Tile(9, 1), s.Tile(1, 1)}, [3]Tile{Empty, I.Tile(), Empty})
}

func TestTheCountdownIsNotPlay(t *testing.T) {
	s := stage{NewGame(rulesFor(Modern), Start{Countdown: 10, Queue: []Kind{T}}), t}
	s.tap(CW, Hold, Drop)
	expect(t, "tick of entry", s.until(Entered, 0), 5)
	expect(t, "ticks played", s.stats.Ticks, 1)
	expect(t, "piece", s.motion.piece, Piece{T, 0, 3, 20})
}

func TestTheCountdownChargesTheAutoRepeat(t *testing.T) {
	s := stage{NewGame(rulesFor(Modern), Start{Countdown: 10, Queue: []Kind{T}}), t}
	s.until(Entered, Left)
	s.shiftsOn(Left, 4, 2, 4)
}

func TestACurveEntryHoldsFromItsLevel(t *testing.T) {
	curve := Curve{{Level: 2}, {Level: 4}, {Level: 5}}
	for level, want := range []int{2, 2, 2, 2, 4, 5, 5} {
		expect(t, fmt.Sprint("entry for level ", level), curve.At(level).Level, want)
	}
}

func TestGoals(t *testing.T) {
	eachSystem(t, func(t *testing.T, system System) {
		s := begin(t, rulesFor(system, goal(GoalTicks, 200)), 1, "", "")
		expect(t, "last tick", s.until(Ended, 0), 200)
		s.hold(Left, 5)
		expect(t, "ticks played", s.stats.Ticks, 200)
		expect(t, "phase", s.Phase(), Completed)

		s = begin(t, rulesFor(system, goal(GoalLines, 10)), 0, "", "")
		s.scoreLines(4)
		s.scoreLines(4)
		expect(t, "over at 8 lines", s.Over(), false)
		s.scoreLines(2)
		expect(t, "phase at 10 lines", s.Phase(), Completed)
		expect(t, "a new level on the finishing clear", s.report.Signals.Has(LevelRose), false)
	})
	s := begin(t, rulesFor(Modern, goal(GoalLevel, 4), func(r *Rules) { r.TicksPerLevel = 50 }), 1, "", "")
	expect(t, "tick of reaching level 4", s.until(Ended, 0), 150)
}

func TestTheNewerDirectionWins(t *testing.T) {
	s := begin(t, rulesFor(Modern), 1, "T", "")
	for i, step := range []struct {
		held Buttons
		x    int8
	}{{Left, 2}, {Left, 2}, {Left | Right, 3}, {Left | Right, 3}, {Left, 2}, {0, 2}, {Left | Right, 2}} {
		s.Step(step.held)
		expect(t, fmt.Sprint("column after tick ", i+1), s.motion.piece.X, step.x)
	}
}

func TestARepeatOfZeroGoesToTheWall(t *testing.T) {
	eachSystem(t, func(t *testing.T, system System) {
		s := scene(t, rulesFor(system, func(r *Rules) { r.DAS, r.Repeat = 5, 0 }), 0, ".......OO. .......OO. ..........")
		s.shiftsOn(Left, 8, 1, 6)
		s.looks("OO........ OO........ ..........")
	})
}

func TestHoldAndHardDropWorkOnAnyBaseAndOnlyWhenAllowed(t *testing.T) {
	eachSystem(t, func(t *testing.T, system System) {
		for _, allowed := range []bool{true, false} {
			s := begin(t, rulesFor(system, func(r *Rules) { r.Hold, r.HardDrop = allowed, allowed }), 1, "TO", "")
			s.tap(0, Hold, Drop)
			_, stored := s.Stored()
			expect(t, "stored", stored, allowed)
			expect(t, "locked", s.stats.Pieces == 1, allowed)
			if allowed {
				s.looks("....##.... ....##....")
			}
		}
	})
}

func TestValidateNamesEveryFault(t *testing.T) {
	for want, change := range map[string]func(*Rules){
		"rule set is 4":                 func(r *Rules) { r.System = 4 },
		"well height is 31":             func(r *Rules) { r.Height = 31 },
		"previews is 6":                 func(r *Rules) { r.Previews = 6 },
		"DAS is 0":                      func(r *Rules) { r.DAS = 0 },
		"goal is 0":                     goal(GoalLines, 0),
		"number of gravity points is 0": func(r *Rules) { r.Gravity = nil },
		"gravity level is 0":            func(r *Rules) { r.Gravity = append(r.Gravity, r.Gravity[0]) },
		"1 rows in 0 ticks":             gravity(1, 0),
		"0 rows in 1 ticks":             gravity(0, 1),
		"21 rows in 1 ticks":            gravity(21, 1),
		"rounds is 0":                   func(r *Rules) { r.Versus.Rounds = 0 },
		"attack is -1":                  func(r *Rules) { r.Versus.Combo[3] = -1 },
	} {
		rules := rulesFor(Modern, withVersus, change, func(r *Rules) { r.Repeat = -1 })
		if err := fmt.Sprint(rules.Validate()); !strings.Contains(err, want) || !strings.Contains(err, "repeat is -1") {
			t.Errorf("error %q, want %q and the repeat", err, want)
		}
	}
}

func TestParseRows(t *testing.T) {
	expect(t, "rows", [2]Row(rowsOf(t, "#......... .########.")), [2]Row{0x3FC, 0x400})
	expect(t, "rows in the tallest board", len(rowsOf(t, strings.Repeat("#......... ", MaxRows))), MaxRows)
	for _, text := range []string{
		strings.Repeat("/#.........", MaxRows+1)[1:], "#", "###########", "####x#####", "#########./", "é........",
	} {
		if _, err := ParseRows(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
