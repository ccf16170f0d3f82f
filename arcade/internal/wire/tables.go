package wire

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bitfall/arcade/ledger"
)

// The limits of the messages about the venue's tables.
const (
	MaxBlockedNames = 2000
	// TableRows is the most rows in a TableList.
	TableRows = 10

	maxTableLists = 8
	// maxTableText is the most bytes in a name, a mode's name or a fingerprint.
	maxTableText = 256
	// maxDayShift allows any time zone, with a day that starts at any time.
	maxDayShift = 40 * 60 * 60
)

// Customs tells the hub the settings of a cabinet that the venue's tables follow. The answer is Done.
type Customs struct {
	// DayShift is the seconds by which the cabinet's day now turns over before midnight in UTC.
	DayShift int      `json:"day_shift"`
	Blocked  []string `json:"blocked,omitempty"`
}

// Verb implements Message.
func (Customs) Verb() Verb { return "customs" }

// Check holds the limits.
func (c Customs) Check() error {
	odd := func(name string) bool { return name == "" || len(name) > maxTableText || strings.Contains(name, "\n") }
	switch {
	case c.DayShift < -maxDayShift || c.DayShift > maxDayShift:
		return fmt.Errorf("a day cannot turn over %d seconds from midnight", c.DayShift)
	case len(c.Blocked) > MaxBlockedNames:
		return fmt.Errorf("%d blocked names are more than %d", len(c.Blocked), MaxBlockedNames)
	case slices.ContainsFunc(c.Blocked, odd):
		return fmt.Errorf("a blocked name is one line of 1 to %d bytes", maxTableText)
	}
	return nil
}

// TableWanted asks for a Table, and for some minutes has it told again whenever it changes.
type TableWanted struct {
	Mode    string         `json:"mode"`
	Rules   string         `json:"rules"`
	Ranking ledger.Ranking `json:"ranking"`
	// OneEach gives a name only its best row.
	OneEach bool `json:"one_each,omitempty"`
}

// Verb implements Message.
func (TableWanted) Verb() Verb { return "table-wanted" }

// Check holds the limits.
func (w TableWanted) Check() error {
	if len(w.Mode) > maxTableText || len(w.Rules) > maxTableText {
		return fmt.Errorf("a mode and its rules have at most %d bytes each", maxTableText)
	}
	return nil
}

// Key names the table.
func (w TableWanted) Key() ledger.Table {
	return ledger.Table{Mode: w.Mode, Rules: w.Rules, Ranking: w.Ranking}
}

// Table is the venue's top tens of one table.
type Table struct {
	Of TableWanted `json:"of"`
	// Seq is how far the hub had read the stream. A Table with a lower one is older.
	Seq   uint64      `json:"seq"`
	Lists []TableList `json:"lists"`
}

// Verb implements Message.
func (Table) Verb() Verb { return "table" }

// Check holds the limits.
func (t Table) Check() error {
	long := func(r TableRow) bool {
		return max(len(r.Game.Name), len(r.Game.GradeName), len(r.Cabinet)) > maxTableText
	}
	large := func(l TableList) bool { return len(l.Rows) > TableRows || slices.ContainsFunc(l.Rows, long) }
	if len(t.Lists) > maxTableLists || slices.ContainsFunc(t.Lists, large) {
		return errors.New("the table has too many rows, or too long a name")
	}
	return t.Of.Check()
}

// A TablePeriod is the stretch of days of a TableList.
type TablePeriod string

// The periods.
const (
	AllTimeList   TablePeriod = "all"
	MonthList     TablePeriod = "month"
	WeekList      TablePeriod = "week"
	TodayList     TablePeriod = "today"
	YesterdayList TablePeriod = "yesterday"
)

// TableList is one top ten, best first.
type TableList struct {
	Period TablePeriod `json:"period"`
	Rows   []TableRow  `json:"rows"`
}

// TableRow is a game in a top ten.
type TableRow struct {
	// Game has a Name that is fit to show.
	Game Game `json:"game"`
	// Cabinet is its cabinet's name.
	Cabinet    string `json:"cabinet"`
	Unverified bool   `json:"unverified,omitempty"`
	// Fresh marks a game of the last few minutes.
	Fresh bool `json:"fresh,omitempty"`
}
