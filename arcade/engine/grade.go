package engine

// Grade is a rank in Master, from 0, shown as "9", up to GM.
type Grade uint8

// GM is the highest grade. Score alone does not earn it.
const GM Grade = 18

// String is the grade as players know it.
func (g Grade) String() string {
	return [...]string{
		"9", "8", "7", "6", "5", "4", "3", "2", "1",
		"S1", "S2", "S3", "S4", "S5", "S6", "S7", "S8", "S9", "GM",
	}[min(g, GM)]
}

// NextScore is the score that earns the grade above, if a score can.
func (g Grade) NextScore() (score int, ok bool) {
	if g+1 >= GM {
		return 0, false
	}
	return [...]int{
		400, 800, 1_400, 2_000, 3_500, 5_500, 8_000, 12_000,
		16_000, 22_000, 30_000, 40_000, 52_000, 66_000, 82_000, 100_000, 120_000,
	}[g], true
}

// career is a Master player's progress.
type career struct {
	grade Grade
	// gradeTick is when the grade was reached.
	gradeTick   int
	checkpoints int
	// comboBonus is the score's combo factor, less one.
	comboBonus int
}

// Grade is the grade held and the tick in which it was reached, if the rule set has grades.
func (g *Game) Grade() (grade Grade, tick int, ok bool) {
	return g.career.grade, g.career.gradeTick, g.traits.graded
}

// promote grades the player after a clear that began at level before.
func (g *Game) promote(before int) {
	c, grade := &g.career, g.career.grade
	for next, ok := grade.NextScore(); ok && g.stats.Score >= next; next, ok = grade.NextScore() {
		grade++
	}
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
	if c.checkpoints == len(checkpoints) && g.continues == 0 {
		grade = GM
	}
	if grade > c.grade {
		c.grade, c.gradeTick = grade, g.stats.Ticks
		g.signal(GradeRose)
	}
}
