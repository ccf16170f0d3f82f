package arcade

import (
	"fmt"
	"slices"
	"strconv"

	"bitfall/arcade/engine"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
)

// noName stands for initials that were never entered.
const noName = "---"

// scoreTables keeps each mode's top ten ready to show, until a score or a setting changes.
type scoreTables struct{ byMode map[*Mode]*modeTable }

type modeTable struct {
	key     ledger.Table
	allTime ScoreTable
}

func (t *scoreTables) forget() { t.byMode = map[*Mode]*modeTable{} }

func (t *scoreTables) of(c *Cabinet, mode *Mode) *modeTable {
	table, ok := t.byMode[mode]
	if !ok {
		key := ledger.Table{Mode: mode.Name, Rules: replay.Fingerprint(&mode.Rules), Ranking: mode.Ranking}
		table = &modeTable{key: key, allTime: scoreTable(mode, "ALL TIME", c.ledger.Top(key), 0)}
		t.byMode[mode] = table
	}
	return table
}

// scorePageOf shows a mode's tables, with the score fresh marked in them.
func (c *Cabinet) scorePageOf(mode *Mode, fresh ledger.ID) *scorePage {
	key := c.tables.of(c, mode).key
	allTime := scoreTable(mode, "ALL TIME", c.ledger.Top(key), fresh)
	today := scoreTable(mode, "TODAY", c.ledger.Today(key), fresh)
	if len(today.Rows) == 0 || slices.Equal(allTime.Rows, today.Rows) {
		return &scorePage{tables: []ScoreTable{allTime}}
	}
	return &scorePage{tables: []ScoreTable{allTime, today}}
}

func scoreTable(mode *Mode, period string, scores []ledger.Score, fresh ledger.ID) ScoreTable {
	table := ScoreTable{Title: mode.Title, Period: period}
	table.Heading, table.DetailHeading = headings(mode.Ranking)
	for _, score := range scores {
		value, detail := figures(score.Game)
		table.Rows = append(table.Rows, ScoreRow{
			Name: shownName(score), Value: value, Detail: detail,
			Continued: score.Continues > 0, Fresh: score.ID == fresh,
		})
	}
	return table
}

func shownName(score ledger.Score) string {
	if score.Name == "" {
		return noName
	}
	return score.Name
}

func headings(ranking ledger.Ranking) (value, detail string) {
	switch ranking {
	case ledger.ByTime:
		return "TIME", "SCORE"
	case ledger.ByGrade:
		return "GRADE", "TIME"
	case ledger.ByStage:
		return "BEATEN", "TIME"
	default:
		return "SCORE", "LINES"
	}
}

// figures are a game's values under the headings of its ranking.
func figures(g ledger.Game) (value, detail string) {
	switch g.Table.Ranking {
	case ledger.ByTime:
		return engine.Stopwatch(g.Ticks), grouped(g.Points)
	case ledger.ByGrade:
		return g.GradeName, engine.Stopwatch(g.GradeTicks)
	case ledger.ByStage:
		return fmt.Sprintf("%d/%d", g.Stage, engine.Stages), engine.Stopwatch(g.Ticks)
	default:
		return grouped(g.Points), strconv.Itoa(g.Lines)
	}
}
