package engine

import (
	"fmt"
	"strings"
	"testing"
)

// floatingO is high above an empty floor, against the right wall.
func floatingO() string { return "........OO ........OO" + strings.Repeat(" ..........", 15) }

func TestClassicFirstPieceHangs(t *testing.T) {
	s := begin(t, rulesFor(Classic), 0, "TT", "")
	s.tap(Left, CW)
	expect(t, "piece", s.motion.piece, Piece{T, 1, 3, 20})
	s.fallsOn(0, 150, 97-4, 97-4+48)
	s.until(Entered, 0)
	s.fallsOn(0, 50, 47)

	s = begin(t, rulesFor(Classic, gravity(1, 6)), 9, "T", "")
	s.hold(0, 10)
	s.Step(Down)
	expect(t, "row, once Down ends the wait", s.motion.piece.Y, 19)
	s.fallsOn(0, 12, 6, 12)
}

func TestClassicAutoRepeat(t *testing.T) {
	fresh := func() stage { return scene(t, rulesFor(Classic), 0, floatingO()) }
	fresh().shiftsOn(Left, 30, 1, 17, 23, 29)
	fresh().shiftsOn(Left|Down, 30)

	s := fresh()
	s.hold(Left, 10)
	s.hold(Left|Down, 20)
	s.shiftsOn(Left, 8, 7)

	s = fresh()
	s.tap(Left)
	s.Step(Left | Right)
	s.looks(floatingO())
}

func TestClassicWallChargeCarriesOverAndCanBeRedirected(t *testing.T) {
	s := begin(t, rulesFor(Classic), 0, "T", "")
	s.arrange(0, "........OO ........OO")
	s.tap(Right)
	s.until(Locked, 0)
	s.until(Entered, Left)
	expect(t, "shifted on entry", s.report.Signals.Has(Shifted), true)
	s.shiftsOn(Left, 12, 6, 12)

	// Without the wall, the entry delay charges nothing.
	s = begin(t, rulesFor(Classic), 0, "T", "")
	s.arrange(0, "........OO ........OO")
	s.until(Locked, 0)
	s.until(Entered, Left)
	s.shiftsOn(Left, 16, 15)
}

func TestClassicShiftsThenTurnsThenFalls(t *testing.T) {
	s := scene(t, rulesFor(Classic, gravity(1, 1)), 3, `
		T.........
		TT........
		T.........
		..........`)
	s.Step(Right | CW | CCW)
	s.looks(`
		TTT.......
		.T........`)

	s = scene(t, rulesFor(Classic), 3, "T......... TT........ T.........")
	s.tap(CW, CCW)
	s.looks("T......... TT........ T.........")
}

func TestClassicSoftDrop(t *testing.T) {
	fresh := func(changes ...func(*Rules)) stage { return scene(t, rulesFor(Classic, changes...), 0, floatingO()) }
	fresh().fallsOn(Down, 8, 3, 5, 7)
	fresh(gravity(1, 1)).fallsOn(Down, 5, 1, 2, 3, 4, 5)

	s := fresh()
	s.hold(Down, 3)
	s.Step(Down | Right)
	s.fallsOn(Down, 48, 47)

	s = fresh()
	expect(t, "tick of the lock", s.until(Locked, Down), 33)
	expect(t, "points for 15 rows", s.stats.Score, 15)
	s.until(Entered, Down)
	s.fallsOn(Down, 40)

	s = fresh()
	s.hold(Down, 21)
	s.Step(0)
	s.until(Locked, Down)
	expect(t, "points for the last 5 rows", s.stats.Score, 5)
}

func TestClassicEntryDelayFollowsThePivot(t *testing.T) {
	for pivot, want := range []int{10, 10, 12, 12, 12, 12, 14, 14, 14, 14, 16, 16, 16, 16, 18, 18, 18, 18, 18, 18} {
		s := scene(t, rulesFor(Classic), 0, "IIII......"+strings.Repeat(" #.........", pivot))
		s.until(Locked, 0)
		expect(t, fmt.Sprint("delay of an I on row ", pivot), s.until(Entered, 0)-1, want)
		if pivot > 0 {
			s.arrange(0, "TTT....... .T........"+strings.Repeat(" .#........", pivot-1))
			s.until(Locked, 0)
			expect(t, fmt.Sprint("delay of a T with its pivot on row ", pivot), s.until(Entered, 0)-1, want)
		}
	}
}

func TestClassicClearEndsOnTheBeat(t *testing.T) {
	for late, want := range []int{20, 19, 18, 17} {
		s := begin(t, rulesFor(Classic), 0, "", "")
		s.stats.Ticks = late
		s.scoreLines(1)
		expect(t, "ticks of the wipe", s.until(Collapsed, 0), want)
		expect(t, "beat", s.stats.Ticks%4, 0)
		expect(t, "entry delay after it", s.until(Entered, 0)-1, 10)
	}
}

func TestClassicSpendsTheHeightDelayBeforeTheBeat(t *testing.T) {
	entry := func(changes ...func(*Rules)) int {
		rules := rulesFor(Classic, append(changes, gravity(1, 2))...)
		s := begin(t, rules, 19, "IO", "###....### ....#..... ....#.....")
		s.Step(0)
		s.hold(Down, 3)
		s.until(Entered, 0)
		return s.stats.Ticks
	}
	expect(t, "tick of the second entry", entry(), 67)
	expect(t, "the same, as first released", entry(asFirstReleased), 69)

	// At any height and on any tick, the next piece enters 11 ticks after a beat.
	for pivot, forHeight := range []int{0, 0, 2, 2, 2, 2, 4, 4, 4, 4, 6, 6, 6, 6, 8, 8, 8, 8, 8, 8} {
		for late := range classicWipeTicks {
			s := begin(t, rulesFor(Classic), 0, "", "")
			s.stats.Ticks = late
			s.arrange(0, "IIII######"+strings.Repeat(" #.........", pivot))
			s.until(Locked, 0)
			if wipe := s.until(Entered, 0) - 11 - forHeight; wipe < 17 || wipe > 20 || (s.stats.Ticks-11)%4 != 0 {
				t.Errorf("row %d: a wipe of %d ticks, and an entry on tick %d", pivot, wipe, s.stats.Ticks)
			}
		}
	}

	instant := rulesFor(Classic, func(r *Rules) { r.ClearDelay = 0 })
	s := scene(t, instant, 0, "IIII###### #......... #.........")
	s.until(Locked, 0)
	expect(t, "delay with no wipe", s.until(Entered, 0)-1, 12)
}

func TestClassicScore(t *testing.T) {
	for lines, points := range []int{0, 40, 100, 300, 1200} {
		lock := begin(t, rulesFor(Classic), 9, "", "").scoreLines(lines)
		expect(t, fmt.Sprint("points for ", lines), lock.Points, 10*points)
	}
	s := begin(t, rulesFor(Classic), 18, "", "")
	s.stats.Lines = 128
	expect(t, "points for four lines at 128", s.scoreLines(4).Points, 24_000)
	expect(t, "level", s.Level(), 19)
	s.stats.Score = 990_000
	s.scoreLines(4)
	expect(t, "score", s.stats.Score, 999_999)
}

func TestClassicLevelTransitions(t *testing.T) {
	for start, first := range []int{
		10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 100, 100, 100, 100, 100, 100, 110, 120, 130, 140,
	} {
		s := begin(t, rulesFor(Classic), start, "", "")
		for lines := 1; lines <= first+20; lines++ {
			s.scoreLines(1)
			expect(t, fmt.Sprint("level at ", lines, " lines from ", start), s.Level(), start+max(lines-first+10, 0)/10)
		}
	}
	s := begin(t, rulesFor(Classic, goal(GoalLines, 25), func(r *Rules) { r.LinesPerLevel = 0 }), 0, "", "")
	for !s.Over() {
		s.scoreLines(1)
	}
	expect(t, "lines and level of a 25-line game", [2]int{s.stats.Lines, s.Level()}, [2]int{25, 0})
}

func TestClassicEndsOnlyWhenAPieceLocksOverlapping(t *testing.T) {
	tower := strings.Repeat("....#..... ", 20)
	s := begin(t, rulesFor(Classic), 0, "O", tower)
	expect(t, "tick of the top-out", s.until(Ended, 0), 97)
	s.looks(tower)

	s = begin(t, rulesFor(Classic), 0, "O", tower)
	s.tap(0, Right)
	s.until(Locked, 0)
	expect(t, "over after escaping", s.Over(), false)
}

func TestClassicDiscardsCellsAboveTheWell(t *testing.T) {
	s := begin(t, rulesFor(Classic), 0, "I", strings.Repeat(".....#.... ", 18))
	s.Step(CW)
	s.until(Locked, 0)
	s.looks(strings.Repeat(".....#.... ", 20))
}
