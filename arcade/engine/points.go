package engine

// This file is GradeByPoints.

const (
	pointsPerStep = 100
	topStep       = 31
)

// gradePoints is the hidden part of a grade: a step, and points towards the next. Several steps may show as one grade.
type gradePoints struct {
	step, points int
	// idle counts the ticks towards the loss of a point.
	idle int
}

// GradePoints is the hidden step of the grade, from 0 to 31, and the points, out of 100, towards the next.
func (g *Game) GradePoints() (step, points int) { return g.career.points.step, g.career.points.points }

// earn pays for a clear that ended at a level, and returns the grade that shows.
func (p *gradePoints) earn(lines, comboStep, level int) Grade {
	const levelsPerFactor = 250
	base := [...][4]int{
		{10, 20, 40, 50}, {10, 20, 30, 40}, {10, 20, 30, 40}, {10, 15, 30, 40}, {10, 15, 20, 40}, {5, 15, 20, 30},
		{5, 10, 20, 30}, {5, 10, 15, 30}, {5, 10, 15, 30}, {5, 10, 15, 30}, {2, 12, 13, 30},
	}
	tenths := [4][10]int{
		{10, 12, 12, 14, 14, 14, 14, 15, 15, 20},
		{10, 14, 15, 16, 17, 18, 19, 20, 21, 25},
		{10, 15, 18, 20, 22, 23, 24, 25, 26, 30},
		{10, 10, 10, 10, 10, 10, 10, 10, 10, 10},
	}[lines-1]
	worth := base[min(p.step, len(base)-1)][lines-1] * tenths[min(comboStep, len(tenths)-1)]
	p.points += (worth + 9) / 10 * (1 + level/levelsPerFactor)
	if p.points >= pointsPerStep {
		*p = gradePoints{step: min(p.step+1, topStep)}
	}
	return p.shown()
}

func (p *gradePoints) shown() (grade Grade) {
	for _, firstStep := range [s9]int{1, 2, 3, 4, 5, 7, 9, 12, 15, 18, 19, 20, 23, 25, 27, 29, topStep} {
		if p.step >= firstStep {
			grade++
		}
	}
	return grade
}

// decay is a tick with a piece in play and no combo under way.
func (p *gradePoints) decay() {
	if p.points == 0 {
		return
	}
	p.idle++
	ticks := [topStep + 1]uint8{
		125, 80, 80, 50, 45, 45, 45, 40, 40, 40, 40, 40, 30, 30, 30, 20,
		20, 20, 20, 20, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 10, 10,
	}[p.step]
	if p.idle >= int(ticks) {
		p.points, p.idle = p.points-1, 0
	}
}

// meritsM reports whether a game that has reached its goal has earned the invisible roll.
func (g *Game) meritsM() bool {
	const (
		limit      = (8*60 + 45) * TicksPerSecond
		earlyLimit = 65 * TicksPerSecond
		slack      = 2 * TicksPerSecond
		early      = 5
	)
	sections := g.Sections()
	if g.rules.Grading != GradeByPoints || g.continues > 0 || g.career.grade != s9 || g.stats.Ticks > limit ||
		g.startLevel >= masterSection || len(sections) < maxSections {
		return false
	}
	sum := 0
	for _, s := range sections[:early] {
		if s.Ticks > earlyLimit || s.Fours < 2 {
			return false
		}
		sum += s.Ticks
	}
	before := sum / early
	for i := early; i < maxSections; i++ {
		if s := sections[i]; s.Ticks > before+slack || s.Fours < 1 && i < maxSections-1 {
			return false
		}
		before = sections[i].Ticks
	}
	return true
}
