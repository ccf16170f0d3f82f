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
	ledger   *ledger.Ledger
	keys     map[*model.Mode]ledger.Table
	worded   map[wordedKey]*model.ScoreTable
	revision int
	// logged is the new tables that the log has been told of.
	logged []ledger.Table
}

type wordedKey struct {
	mode     *model.Mode
	language *text.Language
}

// New shows a ledger's scores.
func New(l *ledger.Ledger) *Tables {
	return &Tables{ledger: l, keys: map[*model.Mode]ledger.Table{}, worded: map[wordedKey]*model.ScoreTable{}}
}

// KeyOf names the table that a mode's games join.
func KeyOf(mode *model.Mode) ledger.Table {
	return ledger.Table{Mode: mode.Name, Rules: replay.Fingerprint(&mode.Rules), Ranking: mode.Ranking}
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

// Top is a mode's all-time ten.
func (t *Tables) Top(mode *model.Mode) []ledger.Score { return t.ledger.Top(t.Key(mode)) }

// AllTime is Top, ready to show. It allocates only after a change.
func (t *Tables) AllTime(l *text.Language, mode *model.Mode) *model.ScoreTable {
	table, ok := t.worded[wordedKey{mode, l}]
	if !ok {
		table = new(word(l, mode, "scores.all_time", t.Top(mode), 0))
		t.worded[wordedKey{mode, l}] = table
	}
	return table
}

// Pages is a mode's all-time table and then, if it differs, today's. The score fresh is marked in them.
func (t *Tables) Pages(l *text.Language, mode *model.Mode, fresh ledger.ID) []model.ScoreTable {
	allTime := word(l, mode, "scores.all_time", t.Top(mode), fresh)
	today := word(l, mode, "scores.today", t.ledger.Today(t.Key(mode)), fresh)
	if len(today.Rows) == 0 || slices.Equal(allTime.Rows, today.Rows) {
		return []model.ScoreTable{allTime}
	}
	return []model.ScoreTable{allTime, today}
}

func word(l *text.Language, mode *model.Mode, period text.ID, scores []ledger.Score, fresh ledger.ID) model.ScoreTable {
	value, detail := headings(mode.Ranking)
	table := model.ScoreTable{
		Title: l.Name(mode.Title), Period: l.Say(period), Heading: l.Say(value), DetailHeading: l.Say(detail),
	}
	for _, score := range scores {
		row := model.ScoreRow{Name: ShownName(score), Continued: score.Continues > 0, Fresh: score.ID == fresh}
		row.Value, row.Detail = Figures(l, score.Game)
		row.Roll = rollMark(score.Grade)
		table.Rows = append(table.Rows, row)
	}
	return table
}

// ShownName has dashes for initials that were never entered.
func ShownName(score ledger.Score) string {
	if score.Name == "" {
		return "---"
	}
	return score.Name
}

// Save puts a game on record, in place of any earlier record of it.
func (t *Tables) Save(earlier ledger.Earlier, game ledger.Game, recording []byte) ledger.Placing {
	defer t.changed()
	return t.ledger.Extend(earlier, game, recording)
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

// ForgetModes lets go of what was made for settings that have been replaced.
func (t *Tables) ForgetModes() {
	clear(t.keys)
	clear(t.worded)
}
