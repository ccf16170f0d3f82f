package scoreboard

import (
	"html/template"
	"slices"

	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

// Sheet is some rows of a table, worded.
type Sheet struct {
	// Title names the mode, and Period the days.
	Title, Period          string
	Heading, DetailHeading string
	Rows                   []Row
}

// Row is one game, worded.
type Row struct {
	games.Game
	Title, Value, Detail string
	Marks                []Mark
	// Fresh picks it out as just played.
	Fresh bool
}

// A Mark is a sign beside a game, and what it means.
type Mark struct {
	Sign    string
	Meaning text.ID
}

// PeriodName is what the cabinet calls one.
func PeriodName(p games.Period) text.ID {
	return map[games.Period]text.ID{
		games.AllTime: "scores.all_time", games.Month: "scores.this_month", games.Week: "scores.this_week",
		games.Today: "scores.today",
	}[p]
}

// SheetOf words a page of a table, and picks out some of its games.
func (b *Board) SheetOf(l *text.Language, page games.Page, period games.Period, fresh ...wire.GameID) Sheet {
	value, detail := scores.Headings(page.Table.Ranking)
	s := Sheet{
		Title: b.Title(l, page.Table.Title), Period: l.Say(PeriodName(period)),
		Heading: l.Say(value), DetailHeading: l.Say(detail),
	}
	for _, game := range page.Rows {
		row := b.RowOf(l, game)
		row.Fresh = slices.Contains(fresh, game.ID)
		s.Rows = append(s.Rows, row)
	}
	return s
}

// RowOf words a game.
func (b *Board) RowOf(l *text.Language, game games.Game) Row {
	row := Row{Game: game, Title: b.Title(l, game.Table.Title)}
	row.Value, row.Detail = scores.Figures(l, game.Outcome())
	if game.Continues > 0 {
		row.Marks = append(row.Marks, Mark{"*", "board.continued"})
	}
	if game.Verdict == games.NoReplay {
		row.Marks = append(row.Marks, Mark{"†", "board.no_replay"})
	}
	if game.Simulated {
		row.Marks = append(row.Marks, Mark{"◇", "board.simulated"})
	}
	return row
}

// Key has each mark that the rows bear, once.
func (s Sheet) Key() (marks []Mark) {
	for _, row := range s.Rows {
		for _, mark := range row.Marks {
			if !slices.Contains(marks, mark) {
				marks = append(marks, mark)
			}
		}
	}
	return marks
}

// Render draws a sheet for another part's page, which must load scores.css.
func (b *Board) Render(l *text.Language, s Sheet) (template.HTML, error) {
	return b.sheet.Block(l, "sheet", s)
}
