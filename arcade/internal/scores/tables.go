// Package scores turns games into the rows of score tables and of results.
package scores

import (
	"slices"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
	"bitfall/arcade/text"
)

// Tables is the ledger's scores. Every change to them goes through it, so that it can keep them ready to show.
type Tables struct {
	ledger *ledger.Ledger
	// oneEach and blocked are from the settings.
	oneEach bool
	blocked []string

	keys     map[*model.Mode]ledger.Table
	worded   map[wordedKey]*model.ScoreTable
	revision int
	// logged is the new tables that the log has been told of.
	logged []ledger.Table
}

type wordedKey struct {
	mode     *model.Mode
	language *text.Language
	// day is set for a daily mode.
	day ledger.Day
}

// New shows a ledger's scores.
func New(l *ledger.Ledger) *Tables {
	return &Tables{ledger: l, keys: map[*model.Mode]ledger.Table{}, worded: map[wordedKey]*model.ScoreTable{}}
}

// Apply takes new settings, and lets go of what was made for the old ones.
func (t *Tables) Apply(s *model.Settings) {
	t.oneEach, t.blocked = s.Cabinet.OneRowPerName, s.Cabinet.BlockedNames
	clear(t.keys)
	clear(t.worded)
}

// DailySuffix follows the fingerprint in the Rules of a daily mode's table.
const DailySuffix = "-daily"

// DailySeed must never change: cabinets of different releases share a day's pieces.
func DailySeed(day ledger.Day) uint64 {
	const apart = 0xDA11 << 48 // from the small seeds of sim and bot
	return apart + uint64(day)
}

// KeyOf names the table that a mode's games join.
func KeyOf(mode *model.Mode) ledger.Table {
	table := ledger.Table{Mode: mode.Name, Rules: replay.Fingerprint(&mode.Rules), Ranking: mode.Ranking}
	// Pieces that can be learned make another game.
	if mode.Daily {
		table.Rules += DailySuffix
	}
	return table
}

// Key is KeyOf, remembered.
func (t *Tables) Key(mode *model.Mode) ledger.Table {
	key, ok := t.keys[mode]
	if !ok {
		key = KeyOf(mode)
		t.keys[mode] = key
	}
	return key
}

// Today is the day of the tables.
func (t *Tables) Today() ledger.Day { return t.ledger.CurrentDay() }

// Top is a mode's all-time ten.
func (t *Tables) Top(mode *model.Mode) []ledger.Score { return t.board(mode, ledger.AllTime, 0) }

func (t *Tables) board(mode *model.Mode, window ledger.Window, day ledger.Day) []ledger.Score {
	return t.ledger.Board(t.Key(mode), window, day, t.oneEach)
}

// ToBeat is the table that a mode's players aim at: that of all time or, in a daily mode, today's.
// It allocates only after a change.
func (t *Tables) ToBeat(l *text.Language, mode *model.Mode) *model.ScoreTable {
	key, period := wordedKey{mode: mode, language: l}, allTime()
	if mode.Daily {
		key.day = t.Today()
		period = Period{"scores.today", ledger.ThisDay, key.day}
	}
	table, ok := t.worded[key]
	if !ok {
		table = new(t.word(l, mode, period, 0))
		t.worded[key] = table
	}
	return table
}

// Period is one of a mode's tables.
type Period struct {
	Name   text.ID
	Window ledger.Window
	Day    ledger.Day
}

func allTime() Period { return Period{Name: "scores.all_time"} }

// Periods lists a mode's tables, the one to beat first.
func (t *Tables) Periods(daily bool) []Period {
	day := t.Today()
	today := Period{"scores.today", ledger.ThisDay, day}
	if daily {
		return []Period{today, {"scores.yesterday", ledger.ThisDay, day - 1}, allTime()}
	}
	return []Period{
		allTime(), today, {"scores.this_week", ledger.ThisWeek, day}, {"scores.this_month", ledger.ThisMonth, day},
	}
}

// Pages is a mode's table to beat, and then each other that has rows of its own. The score fresh is marked in them.
func (t *Tables) Pages(l *text.Language, mode *model.Mode, fresh ledger.ID) (pages []model.ScoreTable) {
	for i, period := range t.Periods(mode.Daily) {
		page := t.word(l, mode, period, fresh)
		repeats := func(other model.ScoreTable) bool { return slices.Equal(other.Rows, page.Rows) }
		if i == 0 || len(page.Rows) > 0 && !slices.ContainsFunc(pages, repeats) {
			pages = append(pages, page)
		}
	}
	return pages
}

func (t *Tables) word(l *text.Language, mode *model.Mode, period Period, fresh ledger.ID) model.ScoreTable {
	value, detail := Headings(mode.Ranking)
	table := model.ScoreTable{
		Title: l.Name(mode.Title), Period: l.Say(period.Name), Heading: l.Say(value), DetailHeading: l.Say(detail),
	}
	for _, score := range t.board(mode, period.Window, period.Day) {
		row := model.ScoreRow{Name: t.ShownName(score), Continued: score.Continues > 0, Fresh: score.ID == fresh}
		row.Value, row.Detail = Figures(l, score.Game)
		row.Roll = rollMark(score.Grade)
		table.Rows = append(table.Rows, row)
	}
	return table
}

// Ranks is where a game came in each of its mode's tables, from 1, or 0 outside the top ten.
type Ranks struct {
	ledger.Placing
	Week, Month int
}

// Save puts a game on record, in place of any earlier record of it.
// A daily game goes to the day whose pieces it had, which is when it began, and is ranked only there.
func (t *Tables) Save(mode *model.Mode, began ledger.Day, earlier ledger.Earlier, game ledger.Game, file []byte) Ranks {
	day := t.Today()
	if mode.Daily {
		day = began
	}
	id := t.ledger.ExtendOn(day, earlier, game, file).ID
	t.changed()
	rank := func(window ledger.Window) int {
		if mode.Daily && window != ledger.ThisDay {
			return 0
		}
		return 1 + slices.IndexFunc(t.board(mode, window, day), func(s ledger.Score) bool { return s.ID == id })
	}
	placing := ledger.Placing{ID: id, AllTime: rank(ledger.AllTime), Today: rank(ledger.ThisDay)}
	return Ranks{placing, rank(ledger.ThisWeek), rank(ledger.ThisMonth)}
}

// SetName gives a score its initials.
func (t *Tables) SetName(id ledger.ID, name string) {
	t.ledger.SetName(id, name)
	t.changed()
}

// Delete removes one score.
func (t *Tables) Delete(id ledger.ID) {
	t.ledger.DeleteScore(id)
	t.changed()
}

// ClearOne empties one table, in every window.
func (t *Tables) ClearOne(table ledger.Table) {
	t.ledger.ClearTable(table)
	t.changed()
}

// Clear empties every table.
func (t *Tables) Clear() {
	t.ledger.ClearScores()
	t.changed()
}

// Revision differs after each change to the scores.
func (t *Tables) Revision() int { return t.revision }

func (t *Tables) changed() {
	t.revision++
	clear(t.worded)
}
