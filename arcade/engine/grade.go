package engine

// Grade is a rank in Master, from 0, shown as "9", up to S9, and then M or GM. Compare grades by their Rank.
type Grade uint8

const (
	s9 Grade = 17
	// GM is the highest grade. Score alone does not earn it.
	GM Grade = 18
	// M lies between S9 and GM.
	M Grade = 19
	// Ungraded is where GradeByLevel begins.
	Ungraded Grade = 20
)

// String is the grade as players know it, and empty for Ungraded.
func (g Grade) String() string {
	return [...]string{
		"9", "8", "7", "6", "5", "4", "3", "2", "1",
		"S1", "S2", "S3", "S4", "S5", "S6", "S7", "S8", "S9", GM: "GM", M: "M", Ungraded: "",
	}[min(g, Ungraded)]
}

// Rank is higher for a better grade, and 0 for Ungraded.
func (g Grade) Rank() int {
	switch {
	case g <= s9:
		return int(g) + 1
	case g == M:
		return s9.Rank() + 1
	case g == GM:
		return s9.Rank() + 2
	default:
		return 0
	}
}

// NextScore is the score that earns the grade above under GradeByScore, if a score can.
func (g Grade) NextScore() (score int, ok bool) {
	if g >= s9 {
		return 0, false
	}
	return [...]int{
		400, 800, 1_400, 2_000, 3_500, 5_500, 8_000, 12_000,
		16_000, 22_000, 30_000, 40_000, 52_000, 66_000, 82_000, 100_000, 120_000,
	}[g], true
}

// Grading says how Master rules award grades.
type Grading uint8

// The gradings. Under none of them does a game that was continued go on to earn M or GM.
const (
	// GradeByScore awards grades at fixed scores, and GM for three checkpoints of score and time.
	GradeByScore Grading = iota
	// GradeByPoints awards grades for hidden points that decay, M for ten good sections, and GM for the roll after them.
	GradeByPoints
	// GradeByLevel awards M at level 500 and GM at 999.
	GradeByLevel
)

// career is a Master player's progress.
type career struct {
	grade Grade
	// gradeTick is when the grade was reached.
	gradeTick   int
	checkpoints int
	// comboBonus is the score's combo factor, less one.
	comboBonus int
	// comboStep counts the clears of two lines or more in the present run.
	comboStep int
	points    gradePoints
}

// Grade is the grade held and the tick in which it was reached, if the rule set has grades.
func (g *Game) Grade() (grade Grade, tick int, ok bool) {
	return g.career.grade, g.career.gradeTick, g.traits.graded
}

// promote grades the player after a clear that began at level before.
func (g *Game) promote(lock *Lock, before int) {
	switch g.rules.Grading {
	case GradeByScore:
		g.gradeScore(before)
	case GradeByPoints:
		g.award(g.career.points.earn(lock.Lines, g.career.comboStep, g.level))
	case GradeByLevel:
		g.gradeLevel()
	}
}

// award raises the grade, if that is what it would do.
func (g *Game) award(grade Grade) {
	if c := &g.career; grade.Rank() > c.grade.Rank() && (grade <= s9 || g.continues == 0) {
		c.grade, c.gradeTick = grade, g.stats.Ticks
		g.signal(GradeRose)
	}
}

func (g *Game) gradeScore(before int) {
	c, grade := &g.career, g.career.grade
	for next, ok := grade.NextScore(); ok && g.stats.Score >= next; next, ok = grade.NextScore() {
		grade++
	}
	g.award(grade)
	checkpoints := [...]struct{ level, score, ticks int }{
		{300, 12_000, 15_300},
		{500, 40_000, 27_000},
		{999, 126_000, 48_600},
	}
	for _, point := range checkpoints {
		if before < point.level && g.level >= point.level && g.stats.Score >= point.score && g.stats.Ticks <= point.ticks {
			c.checkpoints++
		}
	}
	if c.checkpoints == len(checkpoints) {
		g.award(GM)
	}
}

func (g *Game) gradeLevel() {
	const levelOfM = 500
	switch {
	case g.barred:
	case g.level >= MaxLevel:
		g.award(GM)
	case g.level >= levelOfM:
		g.award(M)
	}
}
