package engine

import (
	"fmt"
	"strings"
	"testing"
)

func TestOriginalHandling(t *testing.T) {
	fresh := func(changes ...func(*Rules)) stage {
		s := begin(t, rulesFor(Original, changes...), 1, "O", "")
		s.Step(0)
		return s
	}
	fresh().shiftsOn(Left, 40, 1, 13, 17, 21)
	fresh().fallsOn(0, 100, 47, 95)
	fresh().fallsOn(Down, 8, 1, 3, 5, 7)
	fresh(gravity(1, 7)).fallsOn(Down, 12, 1, 3, 5, 7, 9, 11)
	fresh(gravity(1, 1)).fallsOn(Down, 4, 1, 2, 3, 4)
}

func TestOriginalRefusesATurnThatWouldCollide(t *testing.T) {
	const picture = `
		I.........
		I.........
		I.........
		I.........`
	s := scene(t, rulesFor(Original), 1, picture)
	s.tap(CW, CCW, Left)
	s.looks(picture)
}

func TestOriginalLandsOnlyWhenAStepIsBlocked(t *testing.T) {
	s := scene(t, rulesFor(Original), 0, `
		.OO.......
		.OO.......
		##........`)
	s.tap(Left, Right)
	expect(t, "tick of the lock", 4+s.until(Locked, 0), 48)
}

func TestOriginalScoreAndLevels(t *testing.T) {
	for lines, points := range []int{0, 40, 100, 300, 1200} {
		lock := begin(t, rulesFor(Original), 3, "", "").scoreLines(lines)
		expect(t, fmt.Sprint("points for ", lines), lock.Points, 3*points)
	}
	s := begin(t, rulesFor(Original), 1, "", "")
	for _, level := range []int{1, 1, 2, 2, 3} {
		s.scoreLines(4)
		expect(t, fmt.Sprint("level at ", s.stats.Lines, " lines"), s.Level(), level)
	}
	expect(t, "score", s.stats.Score, 1200*(1+1+1+2+2))
}

func TestOriginalEndsWhenAnEnteringPieceOverlaps(t *testing.T) {
	for rows, over := range map[int]bool{17: false, 18: true} {
		s := begin(t, rulesFor(Original), 1, "O", strings.Repeat("....#..... ", rows))
		s.Step(0)
		expect(t, fmt.Sprint("over on ", rows, " rows"), s.Over(), over)
	}
}
