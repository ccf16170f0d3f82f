package store

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"bitfall/arcade/internal/spreadsheet"
)

// A row is some cells of the CSV, by column.
type row map[string]string

func (r row) under(header []string) (cells []string) {
	for _, column := range header {
		cells = append(cells, r[column])
	}
	return cells
}

// writeCSV prints one rectangular table. A row of the books fills the first
// five columns, and a score the first three and those after the fifth.
// Programs may count columns, so new ones go last.
func writeCSV(out io.Writer, r report) error {
	header := strings.Fields("section subject item period lifetime " +
		"rank name score lines level ticks grade stage completed continues at id cabinet currency decimals from")
	rows := [][]string{header}
	if r.Warning != "" {
		rows = append(rows, []string{"warning", "", r.Warning})
	}
	rows = append(rows,
		[]string{"balance", "", "credits", "", strconv.Itoa(r.Credits)},
		[]string{"balance", "", "units", "", strconv.Itoa(r.Units)})
	rows = append(rows, bookRows(r.Period, r.Lifetime)...)
	rows = append(rows, scoreRows("score", r.Scores)...)
	rows = append(rows, scoreRows("today", r.Today)...)
	for _, added := range slices.Concat(moneyRows(r.Period, r.Lifetime), collectionRows(r.Collections)) {
		rows = append(rows, added.under(header))
	}
	if r.ClockWarning != "" {
		rows = append(rows, []string{"warning", "clock", r.ClockWarning})
	}
	for i := 1; i < len(rows); i++ {
		rows[i] = append(rows[i], make([]string, len(header)-len(rows[i]))...)
		rows[i][slices.Index(header, "cabinet")] = spreadsheet.AsText(r.Cabinet)
	}
	return csv.NewWriter(out).WriteAll(rows)
}

// A cell is a number of the books under its section, subject and item.
type cell struct {
	name  [3]string
	value int
}

func (b spanBooks) cells() []cell {
	var cells []cell
	add := func(section, subject, item string, value int) {
		cells = append(cells, cell{[3]string{section, subject, item}, value})
	}
	for _, f := range b.figures() {
		add("books", "", f.key, f.value)
	}
	add("books", "", "powered_seconds", b.PoweredSeconds)
	for _, m := range b.Modes {
		add("mode", m.Mode, "games", m.Games)
		add("mode", m.Mode, "paid", m.Paid)
		add("mode", m.Mode, "players", m.Players)
		add("mode", m.Mode, "finished", m.Finished)
		add("mode", m.Mode, "mean_seconds", m.MeanSeconds)
	}
	for _, day := range b.Days {
		add("day", day.Date, "coins", day.Coins)
		add("day", day.Date, "games", day.Games)
	}
	for hour := range b.CoinsByHour {
		add("hour", strconv.Itoa(hour), "coins", b.CoinsByHour[hour])
		add("hour", strconv.Itoa(hour), "games", b.GamesByHour[hour])
	}
	return cells
}

func bookRows(period, lifetime spanBooks) (rows [][]string) {
	inPeriod := map[[3]string]int{}
	for _, c := range period.cells() {
		inPeriod[c.name] = c.value
	}
	for _, c := range lifetime.cells() {
		rows = append(rows, []string{
			c.name[0], spreadsheet.AsText(c.name[1]), c.name[2], strconv.Itoa(inPeriod[c.name]), strconv.Itoa(c.value),
		})
	}
	return rows
}

func scoreRows(section string, lines []scoreLine) (rows [][]string) {
	n := strconv.Itoa
	for _, s := range lines {
		rows = append(rows, []string{
			section, spreadsheet.AsText(s.Mode), spreadsheet.AsText(s.Rules), "", "",
			n(s.Rank), spreadsheet.AsText(s.Name), n(s.Score), n(s.Lines), n(s.Level), n(s.Ticks),
			spreadsheet.AsText(s.Grade), n(s.Stage),
			strconv.FormatBool(s.Completed), n(s.Continues), s.At.Format(time.RFC3339), strconv.FormatInt(int64(s.ID), 10),
		})
	}
	return rows
}
