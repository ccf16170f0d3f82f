package scores

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
)

// A ledger.Game's Grade is the engine's own number under GradeByScore. Otherwise it is
// firstMerit, plus marksPerGrade for each step of the grade's rank, plus the game's RollMark. These are stored.
const (
	firstMerit    = 100
	marksPerGrade = 4
	// gmRollLines is the lines that a GM must clear in the invisible roll for the best mark.
	gmRollLines = 32
)

// merit is the Grade of a game's entry.
func merit(g *engine.Game) int {
	grade, _, _ := g.Grade()
	mark := model.RollMissed
	switch roll := g.Roll(); {
	case roll.Survived && (!roll.Earned || roll.Lines >= gmRollLines):
		mark = model.RollCleared
	case roll.Begun:
		mark = model.RollReached
	}
	return Merit(g.Rules(), grade, mark)
}

// Merit is the Grade of an entry with a grade and a mark.
func Merit(rules *engine.Rules, grade engine.Grade, mark model.RollMark) int {
	if rules.Grading == engine.GradeByScore {
		return int(grade)
	}
	return firstMerit + marksPerGrade*grade.Rank() + int(mark)
}

// rollMark reads the mark out of an entry's Grade.
func rollMark(merit int) model.RollMark {
	return model.RollMark(max(merit-firstMerit, 0) % marksPerGrade)
}
