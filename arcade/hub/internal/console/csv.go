package console

import (
	"slices"
	"strconv"

	"bitfall/arcade/hub/internal/books"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/spreadsheet"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// sheet gives each currency a column of its own, so that no sum of a column mixes two.
type sheet struct {
	header []string
	rows   [][]string
	money  [][]ledger.Money
}

func newSheet(columns ...string) *sheet {
	return &sheet{header: append([]string{"cabinet", "cabinet_id", "simulated"}, columns...)}
}

func (s *sheet) add(of *cabinet, money []ledger.Money, cells ...string) {
	s.rows = append(s.rows, append([]string{of.Name, string(of.ID), strconv.FormatBool(of.Simulated)}, cells...))
	s.money = append(s.money, money)
}

func (s *sheet) download(v *site.Visit, name string) error {
	var total books.Figures
	for _, money := range s.money {
		addFigures(&total, books.Figures{Money: money})
	}
	for _, taken := range total.Money {
		s.header = append(s.header, "money_"+taken.Currency)
		for i, money := range s.money {
			s.rows[i] = append(s.rows[i], text.PlainAmount(amountIn(money, taken.Currency), taken.Currency))
		}
	}
	return v.Download(name+".csv", "text/csv; charset=utf-8", spreadsheet.File(slices.Insert(s.rows, 0, s.header)))
}

func digits[N int | int64](n N) string { return strconv.FormatInt(int64(n), 10) }

// downloads always keep cabinets apart, so that a simulated one can be told from the rest.
func downloads() map[string]books.By {
	return map[string]books.By{
		"cabinet": books.ByCabinet, "day": books.ByCabinet | books.ByDay, "mode": books.ByCabinet | books.ByMode,
	}
}

func (c *Console) downloadTakings(v *site.Visit) error {
	all, q, err := c.takingsAsked(v)
	if err != nil {
		return err
	}
	by := v.R.URL.Query().Get("by")
	if by == "" {
		by = "day"
	}
	if q.By = downloads()[by]; q.By == 0 {
		return badForm()
	}
	rows, err := c.parts.Books.Takings(v.Context(), q)
	if err != nil {
		return err
	}
	lead := map[string][]string{"cabinet": {"coins"}, "day": {"day", "coins"}, "mode": {"mode"}}[by]
	s, find := newSheet(append(lead, "games", "paid_games", "credits")...), all.lookUp()
	for _, row := range rows {
		cells := map[string]string{
			"mode": row.Mode, "coins": digits(row.Coins), "games": digits(row.Games), "paid_games": digits(row.Paid),
			"credits": digits(row.Credits),
		}
		if row.Day != ledger.Undated {
			cells["day"] = row.Day.String()
		}
		if row.Coins+row.Games+row.Paid > 0 || len(row.Money) > 0 {
			s.add(find(row.Cabinet), row.Money, cellsUnder(s.header[3:], cells)...)
		}
	}
	name := "takings-by-" + by
	if !forLifetime(q) {
		name += "-" + q.From.String() + "-" + q.To.String()
	}
	return s.download(v, name)
}

func cellsUnder(columns []string, cells map[string]string) (row []string) {
	for _, column := range columns {
		row = append(row, cells[column])
	}
	return row
}
