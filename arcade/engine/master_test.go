package engine

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
)

func TestMasterKicks(t *testing.T) {
	for _, c := range []struct {
		name          string
		facing        Orientation
		before, after string
	}{
		{"the centre column refuses", 0, `
			..........
			LLL.......
			L#........`, ""},
		{"an earlier collision off centre kicks", 0, `
			#.........
			LLL.......
			L#........`, `
			#LL.......
			..L.......
			.#L.......`},
		{"right comes before left", 1, `
			...T......
			..TT......
			..#T......`, `
			..........
			....T.....
			..#TTT....`},
		{"left at the wall", 1, `
			.........T
			........TT
			.........T`, `
			........T.
			.......TTT`},
		{"I never kicks", 1, strings.Repeat(".I........ ", 4), ""},
		{"the floor never kicks", 0, "...IIII...", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := scene(t, rulesFor(Master), c.facing, c.before)
			s.Step(CW)
			s.looks(cmp.Or(c.after, c.before))
		})
	}
}

func TestMasterTurnsAPieceAsItEnters(t *testing.T) {
	for held, facing := range map[Buttons]Orientation{CW: 1, CCW: 3} {
		s := begin(t, rulesFor(Master), 0, "T", "")
		s.scoreLines(0)
		s.until(Entered, held)
		s.hold(held, 5)
		expect(t, "piece", s.motion.piece, Piece{T, facing, 3, 20})
	}

	// Upright, the I would meet the tower. It enters flat, without a kick.
	s := begin(t, rulesFor(Master), 0, "I", strings.Repeat(".....#.... ", 18))
	s.Step(CW)
	expect(t, "piece", s.motion.piece, Piece{I, 0, 3, 20})

	for held, over := range map[Buttons]bool{0: true, CW: false} {
		s = begin(t, rulesFor(Master), 0, "I", strings.Repeat("...#...... ", 20))
		s.Step(held)
		expect(t, "over", s.Over(), over)
	}
}

func TestMasterAt20G(t *testing.T) {
	s := begin(t, rulesFor(Master, gravity(5120, 256)), 500, "T", "")
	s.Step(Left | Down)
	s.looks("...TTT.... ....T.....")
	expect(t, "tick of the lock", s.until(Locked, 0), 30)

	// A turn alone drops the I into the gap. With a shift in the same tick it crosses.
	const flat = `
		..........
		.IIII.....
		##........
		##........
		###.######`
	s = scene(t, rulesFor(Master, gravity(20, 1)), 0, flat)
	s.Step(CW)
	s.looks("...I...... ##.I...... ##.I...... ###I######")
	s = scene(t, rulesFor(Master, gravity(20, 1)), 0, flat)
	s.Step(CW | Right)
	s.looks("....I..... ....I..... ##..I..... ##..I..... ###.######")
}

func TestMasterAutoRepeat(t *testing.T) {
	scene(t, rulesFor(Master), 0, floatingO()).shiftsOn(Left, 19, 1, 16, 17, 18, 19)

	// Of the entry delay, ticks 5 to 29 charge. The next piece shifts once 16 ticks have counted.
	for _, c := range []struct{ lines, idle, firstShift int }{
		{0, 0, 1}, {0, 14, 1}, {0, 15, 2}, {0, 28, 15}, {1, 41 + 15, 2},
	} {
		s := begin(t, rulesFor(Master), 0, "T", "")
		s.scoreLines(c.lines)
		s.hold(0, c.idle)
		s.until(Entered, Left)
		s.shiftsOn(Left, c.firstShift, c.firstShift)
	}

	s := begin(t, rulesFor(Master), 0, "T", "")
	s.scoreLines(1)
	s.hold(Left, 41+4)
	expect(t, "charge after the clear and the flash", s.hand, hand{held: Left})
}

func TestMasterLocking(t *testing.T) {
	const ledge = `
		.OO.......
		.OO.......
		##........`
	s := scene(t, rulesFor(Master), 0, ledge)
	s.tap(Left, CW, Right)
	expect(t, "tick of the lock, despite moves", 6+s.until(Locked, 0), 30)

	s.arrange(0, ledge)
	s.hold(0, 25)
	s.Step(Right)
	expect(t, "tick of landing, with no gravity banked", 1+s.until(Landed, 0), 64)
	expect(t, "tick of the lock, after a fall", 1+s.until(Locked, 0), 30)

	s.arrange(0, ledge)
	expect(t, "tick of the lock, with Down", s.until(Locked, Down), 1)
	s.until(Entered, Down)
	s.fallsOn(Down, 3, 1, 2, 3)

	s = scene(t, rulesFor(Master, gravity(2, 1)), 0, floatingO())
	expect(t, "ticks to fall 15 rows at 2G with Down", s.until(Locked, Down), 8)
}

func TestMasterDiagonalsOnlyShift(t *testing.T) {
	for side, want := range map[Buttons]string{Left: "..TTT..... ...T......", Right: "....TTT... .....T...."} {
		s := begin(t, rulesFor(Master, gravity(20, 1)), 500, "T", "")
		s.Step(0)
		s.Step(Down | side)
		s.looks(want)
		expect(t, "ticks that count towards the bonus", s.motion.soft, 0)
		expect(t, "tick of the lock, once Down is alone", s.until(Locked, Down), 1)

		scene(t, rulesFor(Master), 0, floatingO()).fallsOn(Down|side, 64, 64)
		scene(t, rulesFor(Master, asFirstReleased), 0, floatingO()).fallsOn(Down|side, 3, 1, 2, 3)
	}
}

func TestMasterLevels(t *testing.T) {
	rules := rulesFor(Master, goal(GoalLevel, 999))
	s := begin(t, rules, 0, "", "")
	s.Step(0)
	expect(t, "level of the first piece", s.Level(), 0)
	s.level = 100
	_, ghost := s.Ghost()
	expect(t, "ghost at 100", ghost, false)
	for before := range 999 {
		s = begin(t, rules, before, "", "")
		s.scoreLines(0)
		s.until(Entered, 0)
		want := before + 1
		if before%100 == 99 || before == 998 {
			want = before
		}
		expect(t, fmt.Sprint("level of the piece after ", before), s.Level(), want)
		_, ghost = s.Ghost()
		expect(t, fmt.Sprint("ghost at ", want), ghost, want < 100)
		s.scoreLines(2)
		expect(t, fmt.Sprint("level of a double at ", want), s.Level(), min(want+2, 999))
		expect(t, "completed", s.Phase() == Completed, want >= 997)
	}
}

func TestMasterScore(t *testing.T) {
	s := begin(t, rulesFor(Master), 100, "", "")
	expect(t, "points for four lines at 100", s.scoreLines(4).Points, 728)
	s.until(Entered, 0)
	expect(t, "points for a double on the next piece", s.scoreLines(2).Points, 486)
	s.scoreLines(0)
	expect(t, "points for a lone single at 107", s.scoreLines(1).Points, 27)

	for lines, combo := range map[int]int{1: 1, 2: 3, 3: 5, 4: 7} {
		lock := begin(t, rulesFor(Master), 0, "", "").scoreLines(lines)
		expect(t, fmt.Sprint("points for ", lines), lock.Points, lines*combo)
	}
	expect(t, "points for a bravo", begin(t, rulesFor(Master), 100, "", "").clearAll(4).Points, 4*728)

	for bottom, points := range map[string]int{"########..": 1 + 16, "#######...": 0} {
		s = scene(t, rulesFor(Master), 0, floatingO()+" "+bottom)
		s.until(Locked, Down)
		expect(t, "points after 16 ticks of Down", s.stats.Score, points)
	}
}

func TestMasterGrades(t *testing.T) {
	names := strings.Fields("9 8 7 6 5 4 3 2 1 S1 S2 S3 S4 S5 S6 S7 S8 S9 S9")
	for i, score := range []int{
		400, 800, 1400, 2000, 3500, 5500, 8000, 12_000,
		16_000, 22_000, 30_000, 40_000, 52_000, 66_000, 82_000, 100_000, 120_000, 999_999,
	} {
		s := begin(t, rulesFor(Master), 0, "", "")
		s.stats.Score = score - 2
		for _, want := range names[i : i+2] {
			s.scoreLines(1)
			grade, _, _ := s.Grade()
			expect(t, fmt.Sprint("grade at ", s.stats.Score), grade.String(), want)
		}
	}
}

func TestMasterRemembersWhenTheGradeWasReached(t *testing.T) {
	s := begin(t, rulesFor(Master), 100, "", "")
	s.scoreLines(4)
	expect(t, "signalled", s.report.Signals.Has(GradeRose), true)
	s.scoreLines(0)
	s.scoreLines(1)
	grade, tick, _ := s.Grade()
	expect(t, "grade and tick", fmt.Sprint(grade, tick), "8 30")
}

func TestMasterGMNeedsAllThreeCheckpoints(t *testing.T) {
	type mark struct{ level, score, ticks int }
	play := func(change func(i int, m *mark, g *Game)) Grade {
		s := begin(t, rulesFor(Master, goal(GoalLevel, 999)), 0, "", "")
		for i, m := range []mark{{300, 12_000, 15_300}, {500, 40_000, 27_000}, {999, 126_000, 48_600}} {
			change(i, &m, s.Game)
			// The single takes 30 ticks to lock, and pays a quarter of the level.
			s.level, s.stats.Score, s.stats.Ticks = m.level-1, m.score-(m.level+3)/4, m.ticks-30
			s.scoreLines(1)
		}
		grade, _, _ := s.Grade()
		return grade
	}
	expect(t, "grade on the mark", play(func(int, *mark, *Game) {}).String(), "GM")
	for missed := range 3 {
		for what, miss := range map[string]func(*mark, *Game){
			"a point short": func(m *mark, _ *Game) { m.score-- },
			"a tick late":   func(m *mark, _ *Game) { m.ticks++ },
			"a continue":    func(_ *mark, g *Game) { g.revive() },
		} {
			grade := play(func(i int, m *mark, g *Game) {
				if i == missed {
					miss(m, g)
				}
			})
			expect(t, fmt.Sprint("grade with ", what, " at checkpoint ", missed+1), grade.String(), "S9")
		}
	}
}
