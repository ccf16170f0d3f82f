package scores

import (
	"cmp"
	"strconv"
	"strings"

	"bitfall/arcade/engine"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// Outcome is how one side of a match stands, in the terms of a score table.
func Outcome(m *engine.Match, side engine.Side, table ledger.Table) ledger.Game {
	total := m.Total(side)
	game := ledger.Game{
		Table: table, Points: total.Score, Lines: total.Lines, Level: m.Game(side).Level(), Ticks: total.Ticks,
		Completed: m.Completed() || m.Game(side).Roll().Begun, Continues: m.Continues(),
	}
	if grade, tick, graded := m.Game(side).Grade(); graded {
		game.Grade, game.GradeName, game.GradeTicks = merit(m.Game(side)), grade.String(), tick
	}
	// The clock stands still in a credit roll, but the cabinet is in use.
	game.Overtime = m.Game(side).Elapsed() - m.Game(side).Stats().Ticks
	if table.Ranking == ledger.ByStage {
		beaten, tick := m.Beaten()
		game.Stage, game.Unranked = beaten, beaten == 0
		// Timed to the last win, so that holding out against the next opponent costs nothing.
		if beaten > 0 {
			game.Ticks, game.Overtime = tick, total.Ticks-tick
		}
	}
	if table.Ranking == ledger.ByPlace {
		// A game that is cut short counts as the next to go out.
		game.Stage, game.Completed = cmp.Or(m.Place(side), m.Standing()), m.Winner() == side
	}
	helped := m.Game(side).Handicap() > 0
	if helped || m.Setup().Format == engine.Duel || total.Score == 0 && !game.Completed && game.Stage == 0 {
		game.Unranked = true
	}
	return game
}

// Headings name the two Figures of a ranking.
func Headings(ranking ledger.Ranking) (value, detail text.ID) {
	switch ranking {
	case ledger.ByTime:
		return "scores.time", "scores.score"
	case ledger.ByGrade:
		return "scores.grade", "scores.time"
	case ledger.ByLevel:
		return "results.level", "scores.time"
	case ledger.ByStage:
		return "scores.beaten", "scores.time"
	case ledger.ByPlace:
		return "battle.place", "scores.time"
	default:
		return "scores.score", "scores.lines"
	}
}

// Figures are a game's values under the headings of its ranking.
func Figures(l *text.Language, g ledger.Game) (value, detail string) {
	switch g.Table.Ranking {
	case ledger.ByTime:
		return engine.Stopwatch(g.Ticks), l.Number(g.Points)
	case ledger.ByGrade:
		return cmp.Or(g.GradeName, "-"), engine.Stopwatch(g.GradeTicks)
	case ledger.ByLevel:
		return strings.TrimSpace(g.GradeName + " " + strconv.Itoa(g.Level)), engine.Stopwatch(g.Ticks)
	case ledger.ByStage:
		return strconv.Itoa(g.Stage) + "/" + strconv.Itoa(engine.Stages), engine.Stopwatch(g.Ticks)
	case ledger.ByPlace:
		return l.Say(text.Ordinal(g.Stage), text.Count(g.Stage)), engine.Stopwatch(g.Ticks)
	default:
		return l.Number(g.Points), strconv.Itoa(g.Lines)
	}
}
