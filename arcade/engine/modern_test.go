package engine

import (
	"fmt"
	"strings"
	"testing"
)

func TestModernHandling(t *testing.T) {
	s := begin(t, rulesFor(Modern), 5, "OO", "")
	s.Step(0)
	s.shiftsOn(Right, 20, 1, 10, 12, 14)
	s.fallsOn(0, 100, 39, 99)
	s.fallsOn(Down, 9, 1, 4, 7)
	expect(t, "points for 3 rows of soft drop", s.stats.Score, 3)
	ghost, _ := s.Ghost()
	s.Step(Drop)
	expect(t, "piece locked", s.report.Lock.Piece, ghost)
	expect(t, "points after 14 rows of hard drop", s.stats.Score, 3+28)

	s.until(Entered, Left)
	s.shiftsOn(Left, 4, 2, 4)
}

func TestModernOrderIsHoldTurnShiftDrop(t *testing.T) {
	s := begin(t, rulesFor(Modern), 1, "OJ", "")
	s.Step(0)
	s.Step(Hold | CW | Left | Drop)
	s.looks(`
		...##.....
		...#......
		...#......`)

	// Shifting first would be refused by the wall.
	s = scene(t, rulesFor(Modern), 1, "T..#...... TT........ T.........")
	s.Step(CCW | Right)
	s.looks("..T#...... .TTT...... ..........")
}

func TestModernHold(t *testing.T) {
	s := begin(t, rulesFor(Modern), 1, "TIO", "")
	s.tap(CW, Left, Hold, Hold)
	expect(t, "piece after holding twice", s.motion.piece.Kind, I)
	s.Step(Drop)
	s.until(Entered, 0)
	s.hold(0, 50)
	s.Step(Hold)
	stored, _ := s.Stored()
	expect(t, "stored", stored, O)
	expect(t, "piece from hold", s.motion.piece, Piece{T, 0, 3, 20})
	s.fallsOn(0, 60, 59)
}

func TestModernPressesWaitForTheNextPiece(t *testing.T) {
	for _, c := range []struct {
		presses []Buttons
		kind    Kind
		facing  Orientation
	}{
		{[]Buttons{CW}, T, 1},
		{[]Buttons{CCW}, T, 3},
		{[]Buttons{CW, CW}, T, 2},
		{[]Buttons{CW, CCW}, T, 0},
		{[]Buttons{CCW, Hold}, J, 3},
		{[]Buttons{0, Drop}, T, 0},
	} {
		s := begin(t, rulesFor(Modern), 1, "OTJ", "")
		s.Step(Drop)
		s.tap(c.presses...)
		s.until(Entered, 0)
		expect(t, fmt.Sprintf("piece after %07b", c.presses), s.motion.piece, Piece{c.kind, c.facing, 3, 20})
		s.Step(Drop)
		s.until(Entered, 0)
		expect(t, "signals of the piece after that", s.report.Signals, Entered)
	}
}

const flatT = "....T..... ...TTT...."

// wiggle shifts to and fro every 20 ticks, and returns how many shifts the piece took before it locked.
func (s stage) wiggle(most int) (shifts int) {
	for shifts < most && s.stats.Pieces == 0 {
		s.Step([]Buttons{Left, Right}[shifts%2])
		shifts++
		s.hold(0, 19)
	}
	return shifts
}

func TestModernLockDelay(t *testing.T) {
	for _, held := range []Buttons{0, Down} {
		expect(t, "tick of the lock", scene(t, rulesFor(Modern), 0, flatT).until(Locked, held), 30)
	}
	for reset, want := range map[LockReset]int{ResetOnMove: 15, ResetOnStep: 2, ResetAlways: 100} {
		s := scene(t, rulesFor(Modern, func(r *Rules) { r.LockReset = reset }), 0, flatT)
		expect(t, fmt.Sprint("shifts under reset rule ", reset), s.wiggle(100), want)
	}
	// Each repeat restarts the delay, the last on tick 12. The blocked ones after it do not.
	expect(t, "tick of the lock against a wall", scene(t, rulesFor(Modern), 0, flatT).until(Locked, Left), 12+29)

	s := scene(t, rulesFor(Modern, func(r *Rules) { r.Gravity[0].LockDelay = 12 }), 0, flatT)
	expect(t, "tick of the lock, with the curve's delay", s.until(Locked, 0), 12)
}

func TestModernARefusedTurnRestartsNothing(t *testing.T) {
	s := scene(t, rulesFor(Modern), 1, strings.Repeat("#.#....... ", 4)+strings.Repeat("#I#....... ", 4))
	s.tap(CW, CCW, CW)
	expect(t, "tick of the lock", 6+s.until(Locked, 0), 30)
}

func TestModernAPieceThatEntersRestingSpendsItsMoves(t *testing.T) {
	s := begin(t, rulesFor(Modern), 1, "T", strings.Repeat(".#######.. ", 19))
	s.Step(0)
	expect(t, "shifts", s.wiggle(100), 15)
}

func TestModernMovesComeBackOnlyOnANewLowestRow(t *testing.T) {
	s := scene(t, rulesFor(Modern), 0, `
		...OO.....
		...OO.....
		####......`)
	s.wiggle(14)
	s.Step(Right)
	expect(t, "locked in the air, with no moves left", s.stats.Pieces, 0)
	s.until(Landed, 0)
	expect(t, "resets", s.motion.resets, 0)
	expect(t, "ticks to the lock", s.until(Locked, 0), 29)

	// A floor kick and the turn back lift the T by a row. It lands where it has been before.
	s = scene(t, rulesFor(Modern), 0, flatT)
	s.wiggle(13)
	s.tap(CW, CCW)
	s.looks("..T....... .TTT...... ..........")
	s.until(Locked, 0)
	expect(t, "ticks at rest", s.motion.lockTimer, 1)
}

func TestModernMovesInTheAirAreFree(t *testing.T) {
	s := begin(t, rulesFor(Modern), 1, "T", "")
	s.wiggle(20)
	s.until(Landed, Down)
	expect(t, "shifts at rest", s.wiggle(100), 15)
}

type spinCase struct {
	name    string
	facing  Orientation
	turn    Buttons
	picture string
	spin    Spin
	lines   int
	points  int
}

func spinCases() []spinCase {
	return []spinCase{
		{"triple, by the fifth kick", 0, CW, `
			##T.......
			#TTT......
			#.########
			#..#######
			#.########`, FullSpin, 3, 1600},
		{"double", 1, CW, `
			##T.......
			#.TT######
			##T#######`, FullSpin, 2, 1200},
		{"single", 1, CW, `
			##T.......
			#.TT#####.
			##T#######`, FullSpin, 1, 800},
		{"no lines", 1, CW, `
			##T.......
			#.TT#####.
			##T######.`, FullSpin, 0, 400},
		{"mini single, against the wall", 0, CW, `
			.T........
			TTT......#
			.#########`, MiniSpin, 1, 200},
		{"mini without lines", 0, CW, `
			.T........
			TTT.......
			.########.`, MiniSpin, 0, 100},
		{"mini double", 2, CW, `
			##........
			TTT.......
			.T#.......
			..########
			#.########`, MiniSpin, 2, 400},
		{"a mini's corners, by the fifth kick", 0, CW, `
			##T.......
			#TTT......
			#.########
			#..#######
			#..#######`, FullSpin, 2, 1200},
		{"two corners, by the fifth kick", 1, CW, `
			#.........
			..........
			T.#.......
			TT..######
			T#..######`, NoSpin, 0, 0},
		{"two corners", 1, CW, `
			..T......#
			#.TT######
			##T#######`, NoSpin, 2, 300},
	}
}

func (s stage) spin(c spinCase) Lock {
	s.t.Helper()
	s.arrange(c.facing, c.picture)
	s.Step(c.turn)
	expect(s.t, "turned", s.report.Signals.Has(Turned), true)
	s.Step(Drop)
	return s.report.Lock
}

func TestModernSpins(t *testing.T) {
	for _, c := range spinCases() {
		t.Run(c.name, func(t *testing.T) {
			s := begin(t, rulesFor(Modern), 2, "", "")
			lock := s.spin(c)
			expect(t, "spin", lock.Spin, c.spin)
			expect(t, "lines", lock.Lines, c.lines)
			expect(t, "points at level 2", lock.Points, 2*c.points)
			chains := c.spin != NoSpin && c.lines > 0
			expect(t, "starts a chain", s.BackToBack(), chains)
			expect(t, "counted", s.stats.Spins == 1, chains)

			s = begin(t, rulesFor(Modern), 1, "", "")
			s.scoreLines(4)
			s.scoreLines(0)
			if chains {
				c.points = c.points * 3 / 2
			}
			expect(t, "points after four lines", s.spin(c).Points, c.points)
			expect(t, "keeps the chain", s.BackToBack(), chains || c.lines == 0)
		})
	}
}

func TestOnlyAModernTSpins(t *testing.T) {
	field := NewField(20, rowsOf(t, "#.#....... .......... #.#.......")...)
	eachSystem(t, func(t *testing.T, s System) {
		for kind := range Kind(Kinds) {
			spin := NewGeometry(s, 20).Spin(&field, Piece{kind, 0, 0, 2}, 1)
			expect(t, fmt.Sprint(kind, " spins"), spin != NoSpin, s == Modern && kind == T)
		}
	})
}

func TestModernTripleEndsWhereTheFifthKickPutsIt(t *testing.T) {
	s := begin(t, rulesFor(Modern), 1, "", "")
	expect(t, "piece", s.spin(spinCases()[0]).Piece, Piece{T, 1, 0, 2})
	s.looks("##........ #.........")
}

func TestModernAFallOrShiftCancelsTheSpin(t *testing.T) {
	s := scene(t, rulesFor(Modern), 0, `
		.T........
		TTT.......
		..........
		..........
		.########.`)
	s.tap(CW, Left)
	s.Step(Drop)
	s.looks("#......... ##........ #########.")
	expect(t, "spin after a fall", s.report.Lock.Spin, NoSpin)

	s = scene(t, rulesFor(Modern), 1, `
		#..T......
		...TT.....
		###T#.....`)
	s.tap(CCW, Left, Left)
	s.Step(Drop)
	s.looks("##........ ###....... ###.#.....")
	expect(t, "spin after a shift", s.report.Lock.Spin, NoSpin)
}

func TestModernScore(t *testing.T) {
	for lines, points := range []int{0, 100, 300, 500, 800} {
		s := begin(t, rulesFor(Modern), 3, "", "")
		expect(t, fmt.Sprint("points for ", lines), s.scoreLines(lines).Points, 3*points)
		if bonus := []int{0, 800, 1200, 1800, 2000}[lines]; lines > 0 {
			s = begin(t, rulesFor(Modern), 3, "", "")
			expect(t, fmt.Sprint("points for a perfect ", lines), s.clearAll(lines).Points, 3*(points+bonus))
		}
	}

	s := begin(t, rulesFor(Modern), 1, "", "")
	s.scoreLines(4)
	s.clearAll(4)
	expect(t, "score for two fours, the second perfect", s.stats.Score, 5250)

	s = begin(t, rulesFor(Modern), 1, "", "")
	for i, c := range []struct{ lines, points int }{
		{4, 800}, {0, 0}, {4, 1200}, {1, 100 + 50}, {4, 800 + 100}, {4, 2 * (1200 + 150)}, {0, 0}, {2, 2 * 300},
	} {
		expect(t, fmt.Sprint("points for lock ", i+1), s.scoreLines(c.lines).Points, c.points)
	}
	expect(t, "totals", [3]int{s.stats.BestCombo, s.stats.BigClearLines, s.stats.Clears[3]}, [3]int{3, 16, 4})
}

func TestModernGameOver(t *testing.T) {
	tower := func(rows int) string { return strings.Repeat("...#...... ", rows) }
	s := begin(t, rulesFor(Modern), 1, "T", tower(21))
	s.Step(0)
	expect(t, "phase after a block out", s.Phase(), ToppedOut)

	s = begin(t, rulesFor(Modern), 1, "OT", tower(21))
	s.Step(0)
	expect(t, "over beside the tower", s.Over(), false)
	s.Step(Hold)
	expect(t, "phase after a block out from hold", s.Phase(), ToppedOut)

	s = begin(t, rulesFor(Modern), 1, "TO", tower(21))
	s.Step(Hold)
	expect(t, "over, when the piece goes straight to hold", s.Over(), false)

	s = begin(t, rulesFor(Modern), 1, "T", tower(20))
	s.Step(0)
	expect(t, "piece that cannot sink", s.motion.piece, Piece{T, 0, 3, 21})
	s.Step(Drop)
	expect(t, "phase after a lock out", s.Phase(), ToppedOut)

	s = begin(t, rulesFor(Modern), 1, "T", tower(19))
	s.Step(Drop)
	expect(t, "over after locking partly above", s.Over(), false)
	s.looks("....#..... ...###.... " + tower(19))
}
