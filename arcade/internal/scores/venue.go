package scores

import (
	"slices"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// Venue is the top tens of all a venue's cabinets. It never changes once it is shared.
type Venue struct {
	Tables map[ledger.Table]VenueLists
	// Record is the latest game to have come first in a table to beat while this cabinet was listening.
	Record VenueRecord
}

// VenueRecord is zero until there has been one.
type VenueRecord struct {
	Game  string
	Table ledger.Table
}

// A VenuePeriod is one of a venue's top tens of a table.
type VenuePeriod uint8

// The periods.
const (
	VenueAllTime VenuePeriod = iota
	VenueToday
	VenueWeek
	VenueMonth
	VenueYesterday
	venuePeriods
)

// VenueLists are a table's rows in each period, best first.
type VenueLists [venuePeriods][]VenueScore

// VenueScore is a row of a venue's table.
type VenueScore struct {
	ledger.Game
	Name, Cabinet     string
	Unverified, Fresh bool
}

// VenuePeriodsOf lists the periods that a mode has, the one to beat first.
func VenuePeriodsOf(daily bool) []VenuePeriod {
	if daily {
		return []VenuePeriod{VenueToday, VenueYesterday, VenueAllTime}
	}
	return []VenuePeriod{VenueAllTime, VenueToday, VenueWeek, VenueMonth}
}

// VenuePeriods lists those of a mode's periods that have rows of their own. v may be nil.
func (t *Tables) VenuePeriods(v *Venue, mode *model.Mode) (periods []VenuePeriod) {
	if v == nil {
		return nil
	}
	lists := v.Tables[t.Key(mode)]
	for _, period := range VenuePeriodsOf(mode.Daily) {
		repeats := func(other VenuePeriod) bool { return slices.Equal(lists[other], lists[period]) }
		if len(lists[period]) > 0 && !slices.ContainsFunc(periods, repeats) {
			periods = append(periods, period)
		}
	}
	return periods
}

// VenuePage words one of a venue's tables.
func (t *Tables) VenuePage(l *text.Language, v *Venue, mode *model.Mode, period VenuePeriod) model.ScoreTable {
	names := [venuePeriods]text.ID{
		"scores.all_time", "scores.today", "scores.this_week", "scores.this_month", "scores.yesterday",
	}
	value, _ := Headings(mode.Ranking)
	table := model.ScoreTable{
		Title: l.Name(mode.Title), Period: l.Say(names[period]), Heading: l.Say(value),
		DetailHeading: l.Say("venue_scores.cabinet"), Venue: true,
	}
	for _, score := range v.Tables[t.Key(mode)][period] {
		row := model.ScoreRow{
			Name: score.Name, Detail: score.Cabinet, Continued: score.Continues > 0, Roll: rollMark(score.Grade),
			Fresh: score.Fresh, Unverified: score.Unverified,
		}
		// The hub hears of this cabinet's blocked names only while it is in reach.
		if NameBlocked(t.blocked, row.Name) {
			row.Name = NoName
		}
		row.Value, _ = Figures(l, score.Game)
		table.Rows = append(table.Rows, row)
	}
	return table
}
