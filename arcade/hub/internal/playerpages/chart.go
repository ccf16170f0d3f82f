package playerpages

import (
	"fmt"
	"slices"
	"strings"

	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// The plot's edges, in the viewBox of player.html. Labels go above and below it.
const plotLeft, plotRight, plotTop, plotBottom = 10, 350, 26, 146

// chart has a dot for each game, in the order played, and a line for the best so far. Better is always up.
type chart struct {
	Table games.Table
	Dots  []dot
	// Line is the data of an SVG path.
	Line                     string
	First, Last, Best, Worst gameRow
}

type dot struct {
	gameRow
	X, Y int
	// Record says that it beat all those before it.
	Record bool
}

// chartsOf takes games with the latest first. It lists the tables that have two or more, and draws the one that is
// wanted, or else the latest to be played.
func chartsOf(l *text.Language, latest []games.Game, wanted games.TableID) (tables []games.Table, drawn *chart) {
	byTable := map[games.TableID][]games.Game{}
	for _, game := range latest {
		byTable[game.Table.ID] = append(byTable[game.Table.ID], game)
	}
	for _, game := range latest {
		if own := byTable[game.Table.ID]; len(own) > 1 && own[0].ID == game.ID {
			tables = append(tables, game.Table)
		}
	}
	if len(tables) == 0 {
		return nil, nil
	}
	if len(byTable[wanted]) < 2 {
		wanted = tables[0].ID
	}
	slices.Reverse(byTable[wanted])
	// The tabs keep their places, whatever was played last.
	slices.SortFunc(tables, func(a, b games.Table) int {
		return strings.Compare(a.Mode+string(a.ID), b.Mode+string(b.ID))
	})
	return tables, newChart(rowsOf(l, byTable[wanted]))
}

func newChart(rows []gameRow) *chart {
	byHeight := func(a, b gameRow) int { return height(a) - height(b) }
	c := &chart{
		Table: rows[0].Table, First: rows[0], Last: rows[len(rows)-1],
		Best: slices.MaxFunc(rows, byHeight), Worst: slices.MinFunc(rows, byHeight),
	}
	var line strings.Builder
	best := height(rows[0])
	for i, row := range rows {
		d := dot{gameRow: row, X: plotLeft + (plotRight-plotLeft)*i/(len(rows)-1), Y: plotTop}
		if span := height(c.Best) - height(c.Worst); span > 0 {
			d.Y += int(float64(plotBottom-plotTop) * float64(height(c.Best)-height(row)) / float64(span))
		}
		switch {
		case i == 0:
			fmt.Fprintf(&line, "M%d %d", d.X, d.Y)
		case height(row) > best:
			best, d.Record = height(row), true
			fmt.Fprintf(&line, "H%dV%d", d.X, d.Y)
		}
		c.Dots = append(c.Dots, d)
	}
	c.Line = fmt.Sprintf("%sH%d", &line, plotRight)
	return c
}

// height is greater for a better game, by the figure that it is ranked by first.
func height(g gameRow) int {
	switch g.Ranking {
	case ledger.ByTime:
		return -g.Ticks
	case ledger.ByGrade:
		return g.Grade
	case ledger.ByStage:
		return g.Stage
	case ledger.ByLevel:
		return g.Level
	case ledger.ByPlace:
		return -g.Stage
	default:
		return g.Score
	}
}
