package engine

import (
	"slices"
	"strings"
	"testing"
)

// later is Master with the second arcade game's additions, at its first speed and delays.
func later(r *Rules) {
	r.Randomizer, r.EntryDelay, r.ClearDelay, r.SonicDrop = DealLongHistory, 27, 40, true
	r.QuickCharge = true
	r.Delays = []Delays{{600, 27, 18, 16, 9, 30}, {900, 14, 8, 6, 7, 17}}
	r.LockProtection, r.LockProtectionLevel, r.Scoring, r.Grading = true, 900, ScoreSpeed, GradeByPoints
	r.Medals = &Medals{Fours: [...]int{2, 3, 5}, SectionTicks: 3300}
	r.Goal, r.RollTicks, r.RollStack = Goal{GoalLevel, MaxLevel}, 3701, StackFading
}

// deadly is later, graded by level and with a barrier.
func deadly(r *Rules) {
	later(r)
	r.Gravity, r.Grading, r.LockProtectionLevel = steadyCurve(20, 1), GradeByLevel, 0
	r.Barriers, r.RollTicks, r.RollStack = []Barrier{{500, 12_300}}, 2220, StackVisible
}

func (s stage) gradeIs(want string) {
	s.t.Helper()
	grade, _, _ := s.Grade()
	expect(s.t, "grade", grade.String(), want)
}

func TestDelaysFollowTheLevel(t *testing.T) {
	for _, c := range []struct{ level, lines, wait, das, lock int }{
		{0, 0, 27, 15, 30}, {0, 1, 40 + 27, 15, 30}, {599, 0, 27, 15, 30},
		// The level after the clear decides.
		{599, 1, 16 + 18, 9, 30}, {600, 0, 27, 9, 30}, {900, 0, 14, 7, 17}, {900, 4, 6 + 8, 7, 17},
	} {
		s := begin(t, rulesFor(Master, later), c.level, "", "")
		s.scoreLines(c.lines)
		expect(t, "ticks between lock and entry", s.until(Entered, 0)-1, c.wait)
		s.shiftsOn(Right, c.das+2, 1, c.das+1, c.das+2)
		expect(t, "ticks to lock", s.until(Locked, Drop), c.lock)
	}
}

func TestQuickChargeMissesThreeTicksOfTheEntryDelay(t *testing.T) {
	s := begin(t, rulesFor(Master, later), 900, "", "")
	s.scoreLines(1)
	s.until(Entered, Left)
	// Of the 8 ticks after the clear, the second takes the press and four more charge. The repeat needs seven.
	s.shiftsOn(Left, 4, 3, 4)
}

func TestOvertimeBringsTheLastPace(t *testing.T) {
	s := begin(t, rulesFor(Master, later, func(r *Rules) {
		r.Overtime, r.Gravity = 10, append(r.Gravity, Pace{500, Speed{20, 1}, RulesDelay, RulesDelay})
	}), 0, "", "")
	s.hold(0, 10)
	expect(t, "pace in time", s.Pace(), Pace{0, Speed{4, 256}, 30, 27})
	s.hold(0, 1)
	expect(t, "pace in overtime", s.Pace(), Pace{500, Speed{20, 1}, 17, 14})
}

func TestSonicDropRestsWithoutLocking(t *testing.T) {
	eachSystem(t, func(t *testing.T, system System) {
		rules := rulesFor(system, func(r *Rules) { r.HardDrop, r.SonicDrop = false, true })
		for buttons, rests := range map[Buttons]bool{Drop: true, Drop | CW: true, Drop | Left: false, Drop | Down: false} {
			s := begin(t, rules, 1, "T", "")
			s.hold(0, 1)
			s.hold(buttons, 1)
			expect(t, "resting", s.resting(), rests)
			expect(t, "phase", s.phase, Falling)
		}
	})
}

func TestLockProtectionWantsDownLetGo(t *testing.T) {
	for _, c := range []struct {
		level, ticks int
		letGo        bool
	}{{800, 1, false}, {900, 17, false}, {900, 1, true}} {
		s := begin(t, rulesFor(Master, later, gravity(20, 1)), c.level, "", "")
		s.until(Locked, Down)
		if c.letGo {
			s.hold(0, 1)
		}
		s.until(Entered, Down)
		expect(t, "ticks to the second lock", s.until(Locked, Down), c.ticks)
	}
}

func TestSpeedScoring(t *testing.T) {
	for board, factor := range map[string]int{"#......... ###....###": 1, "###....###": 4} {
		s := begin(t, rulesFor(Master, later), 101, "I", board)
		s.hold(0, 1)
		s.hold(Drop, 1)
		s.hold(Down, 1)
		// 26 for the level, 1 tick of Down and 19 rows of sonic drop; 51 for the new level; 28 ticks to spare.
		expect(t, "score", s.stats.Score, (26+1+2*19+51+7*28)*factor)
	}
}

func TestGradePointsForClears(t *testing.T) {
	for _, c := range []struct{ step, lines, combo, level, want int }{
		{0, 1, 0, 1, 10}, {0, 4, 0, 249, 50}, {1, 3, 0, 250, 60}, {3, 2, 1, 0, 21}, {5, 1, 3, 500, 21},
		{6, 2, 0, 0, 10}, {9, 3, 2, 0, 27}, {10, 1, 1, 750, 12}, {30, 3, 20, 0, 39}, {30, 4, 9, 500, 90},
	} {
		p := gradePoints{step: c.step}
		p.earn(c.lines, c.combo, c.level)
		expect(t, "points", p, gradePoints{step: c.step, points: c.want})
	}
	p, shown := gradePoints{idle: 9}, ""
	for range topStep + 1 {
		shown += p.earn(4, 0, 999).String() + " "
		expect(t, "what is left after a step", p.points+p.idle, 0)
	}
	expect(t, "grades", shown, "8 7 6 5 4 4 3 3 2 2 2 1 1 1 S1 S1 S1 S2 S3 S4 S4 S4 S5 S5 S6 S6 S7 S7 S8 S8 S9 S9 ")
}

func TestGradePointsDecayOnlyInPlayAndOutOfCombo(t *testing.T) {
	for lines, lost := range map[int]int{1: 1, 2: 0} {
		s := begin(t, rulesFor(Master, later), 0, "", "")
		s.scoreLines(lines)
		_, earned := s.GradePoints()
		s.until(Entered, 0)
		s.hold(0, 124)
		expect(t, "points a tick early", s.career.points.points, earned)
		s.hold(0, 1)
		expect(t, "points", s.career.points.points, earned-lost)
	}
}

func TestASingleKeepsARunWithoutAdvancingIt(t *testing.T) {
	s := begin(t, rulesFor(Master, later), 0, "", "")
	for _, lines := range []int{2, 1, 2} {
		s.scoreLines(lines)
	}
	expect(t, "points", s.career.points.points, 20+12+28)
}

// nearM is a game at S9 and level 998 whose sections all just meet the conditions of the invisible roll.
func nearM(t *testing.T) stage {
	s := begin(t, rulesFor(Master, later), 0, "", "")
	s.level, s.career.grade, s.career.points.step = 998, s9, topStep
	s.sections.count = copy(s.sections.done[:], []Section{
		{3900, 2}, {2700, 2}, {2700, 2}, {2700, 2}, {3000, 2}, {3120, 1}, {3240, 1}, {3360, 1}, {3300, 1},
	})
	// The last piece takes 17 ticks, which makes the last section 3420 and the game 8:45.
	s.stats.Ticks, s.sections.before.Ticks = 31_500-17, 31_500-3420
	return s
}

func TestEachConditionOfM(t *testing.T) {
	for name, spoil := range map[string]func(*Game){
		"":                      func(*Game) {},
		"slow early section":    func(g *Game) { g.sections.done[0].Ticks++ },
		"slow sixth section":    func(g *Game) { g.sections.done[1].Ticks-- },
		"slow eighth section":   func(g *Game) { g.sections.done[7].Ticks++ },
		"slow last section":     func(g *Game) { g.sections.before.Ticks-- },
		"slow game":             func(g *Game) { g.stats.Ticks++; g.sections.before.Ticks++ },
		"one early four":        func(g *Game) { g.sections.done[4].Fours-- },
		"no four in the ninth":  func(g *Game) { g.sections.done[8].Fours-- },
		"S8":                    func(g *Game) { g.career.grade--; g.career.points.step-- },
		"continued":             func(g *Game) { g.continues++ },
		"began past the first":  func(g *Game) { g.startLevel = 100 },
		"a section is left out": func(g *Game) { g.sections.count-- },
	} {
		s := nearM(t)
		spoil(s.Game)
		s.scoreLines(1)
		if grade, _, _ := s.Grade(); !s.roll.Begun || s.roll.Earned != (name == "") || (grade == M) != (name == "") {
			t.Errorf("%q: the roll is %+v, with grade %v", name, s.roll, grade)
		}
	}
}

// outlast plays until the game ends, emptying the well after each lock, and returns the ticks that took.
func (s stage) outlast() (ticks int) {
	for ; !s.Over(); ticks++ {
		s.Step(Down)
		s.field = NewField(s.geometry.ceiling)
	}
	return ticks
}

func TestTheInvisibleRollDecidesBetweenMAndGM(t *testing.T) {
	lost, won := nearM(t), nearM(t)
	for _, s := range []stage{lost, won} {
		s.scoreLines(1)
		expect(t, "top of the stack as the roll begins", s.field.Top(), 0)
	}
	for !lost.Over() {
		lost.Step(Down)
	}
	lost.gradeIs("M")
	expect(t, "phase after topping out", lost.phase, Completed)
	expect(t, "ticks of the clear, the lead and the roll", won.outlast(), 6+150+3701)
	won.gradeIs("GM")
	expect(t, "survived", [2]bool{lost.roll.Survived, won.roll.Survived}, [2]bool{false, true})
}

func TestAVisibleRollKeepsTheStackAndFreezesTheTotals(t *testing.T) {
	eachSystem(t, func(t *testing.T, system System) {
		s := begin(t, rulesFor(system, goal(GoalLines, 1), func(r *Rules) { r.RollTicks = 2968 }), 1, "", "")
		s.scoreLines(1)
		expect(t, "top of the stack", s.field.Top(), 4)
		frozen, level, began := s.stats, s.level, s.Elapsed()
		s.scoreLines(4)
		s.outlast()
		frozen.Dealt = s.stats.Dealt
		expect(t, "totals", s.stats, frozen)
		expect(t, "level", s.level, level)
		expect(t, "ticks", s.Elapsed()-began, 2968)
		expect(t, "roll", s.roll, Roll{Begun: true, Ticks: 2968, Lines: 4, Survived: true})
	})
}

func TestCellsFadeOnTheirOwnClocks(t *testing.T) {
	s := begin(t, rulesFor(Master, gravity(1, 1000), func(r *Rules) { r.Stack = StackFading }), 0, "OI", "###....###")
	s.hold(Left, 1+15+3)
	s.until(Locked, Down)
	locked := s.Elapsed()
	s.until(Entered, 0)
	s.until(Locked, Down)
	s.until(Collapsed, 0)
	s.looks("##........ ##........")
	for _, c := range []struct{ age, veil int }{{240, 0}, {270, 128}, {299, 251}, {300, Hidden}} {
		s.hold(0, locked+c.age-s.Elapsed())
		expect(t, "veil of a cell that fell a row", int(s.Veil(0, 0)), c.veil)
	}
}

func TestTheRollHidesTheStackOnlyOnceItHasBegun(t *testing.T) {
	s := nearM(t)
	s.scoreLines(1)
	expect(t, "veil during the last clear", s.Veil(0, 1), 0)
	s.until(Entered, 0)
	expect(t, "tiles left", s.tiles, tiles{})
	s.until(Locked, Down)
	cell := s.report.Lock.Cells[0]
	expect(t, "veil at the lock", s.Veil(cell.X, cell.Y) < Hidden, true)
	s.hold(0, 3)
	expect(t, "veil 3 ticks on", s.Veil(cell.X, cell.Y), Hidden)
}

func TestTheBarrier(t *testing.T) {
	for _, c := range []struct {
		tick, level int
		grade       string
		phase       Phase
	}{{12_300, 503, "M", Clearing}, {12_301, 500, "", Barred}} {
		m := NewMatch(Setup{Rules: *rulesFor(Master, deadly), Level: 499})
		s := stage{m.Game(0), t}
		s.arrange(1, strings.Repeat("#########I ", 4))
		s.stats.Ticks = c.tick - 1
		m.Step([2]Buttons{Down})
		s.gradeIs(c.grade)
		expect(t, "level", s.level, c.level)
		expect(t, "phase", s.phase, c.phase)
		expect(t, "completed, or open to a continue", m.Completed() || m.CanContinue(), false)
	}
}

func TestAContinueBuysNeitherMNorGM(t *testing.T) {
	for continued, want := range map[bool][2]string{false: {"M", "GM"}, true: {"", ""}} {
		s := begin(t, rulesFor(Master, deadly), 499, "", "")
		if continued {
			s.revive()
		}
		s.scoreLines(1)
		s.gradeIs(want[0])
		s.level = 998
		s.scoreLines(1)
		s.gradeIs(want[1])
	}
}

func TestRanksRiseFromUngradedToGM(t *testing.T) {
	order := []Grade{Ungraded, 0, 1, s9, M, GM}
	for i := 1; i < len(order); i++ {
		expect(t, order[i].String()+" outranks the grade before", order[i].Rank() > order[i-1].Rank(), true)
	}
}

// metals returns the metal of a medal after each of some deeds.
func (s stage) metals(m Medal, times int, deed func()) (metals []Metal) {
	for range times {
		deed()
		metal, _ := s.Medal(m)
		metals = append(metals, metal)
	}
	return metals
}

func TestMedals(t *testing.T) {
	digOut := func(s stage) {
		s.arrange(1, strings.Repeat(".#########\n", 17)+strings.Repeat("I.........\n", 4))
		s.until(Locked, 0)
		s.scoreLines(0)
	}
	for medal, c := range map[Medal]struct {
		deed func(stage)
		want []Metal
	}{
		MedalAllClear: {func(s stage) { s.clearAll(1) }, []Metal{Bronze, Silver, Gold}},
		MedalSkill:    {func(s stage) { s.scoreLines(4) }, []Metal{0, Bronze, Silver, Silver, Gold}},
		MedalCombo:    {func(s stage) { s.scoreLines(2); s.scoreLines(1) }, []Metal{0, 0, 0, Bronze, Silver, Silver, Gold}},
		MedalRecovery: {digOut, []Metal{Bronze, Silver, Silver, Gold}},
	} {
		s := begin(t, rulesFor(Master, later), 0, "", "")
		if got := s.metals(medal, len(c.want), func() { c.deed(s) }); !slices.Equal(got, c.want) {
			t.Errorf("medal %d went %v, want %v", medal, got, c.want)
		}
	}
}

func TestTheEmptyWellOfAContinueIsNoRecovery(t *testing.T) {
	s := begin(t, rulesFor(Master, later), 0, "", "")
	s.trophies.buried = true
	s.revive()
	s.scoreLines(0)
	expect(t, "medals", s.trophies.metals, [MedalKinds]Metal{})
}

func TestTheSectionMedal(t *testing.T) {
	for ticks, want := range map[int]Metal{3299: Gold, 3300: Silver, 3600: Silver, 3601: Bronze, 3900: Bronze, 3901: 0} {
		s := begin(t, rulesFor(Master, later), 0, "", "")
		s.level, s.stats.Ticks = 99, ticks-30
		s.scoreLines(4)
		expect(t, "section", s.Sections()[0], Section{ticks, 1})
		expect(t, "metal", s.trophies.metals[MedalSection], want)
	}
}

func TestTheRotationMedalCountsFourTurnsAPiece(t *testing.T) {
	for idlePieces, want := range map[int]Metal{1: Bronze, 2: NoMetal} {
		s := begin(t, rulesFor(Master, later), 0, "T", "")
		s.hold(0, 1)
		s.tap(CW, CW, CW, CW, CW, CW, CW, CW)
		s.until(Locked, Down)
		for range idlePieces {
			s.scoreLines(0)
		}
		s.level = 299
		s.scoreLines(1)
		expect(t, "metal", s.trophies.metals[MedalRotation], want)
	}
}

func TestTheLongHistoryRepeatsLess(t *testing.T) {
	repeats := func(method Randomizer) (count int) {
		d := newDealer(method, 1, nil)
		for range 100_000 {
			if recent := d.history; slices.Contains(recent[:], d.deal()) {
				count++
			}
		}
		return count
	}
	// With four different pieces in mind the chances are (4/7)^4 and (4/7)^6, and a little less after a repeat.
	if four, six := repeats(DealHistory), repeats(DealLongHistory); four < 8500 || six < 3000 || six > 3500 {
		t.Errorf("of 100,000 pieces, %d repeat with four tries and %d with six", four, six)
	}
}
