package operator

import (
	"slices"

	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/settings"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// clearing is the pages that delete scores, books and credits.
type clearing struct {
	ledger   *ledger.Ledger
	tables   *scores.Tables
	settings settings.Source
}

func (c clearing) page() *menu.Page {
	return &menu.Page{Title: text.New("clearing.title"), Entries: func() []menu.Entry {
		return []menu.Entry{
			menu.Link("clearing.one_score", "clearing.one_score_help", c.tablesPage),
			menu.Confirmed("clearing.scores", "clearing.scores_help", c.tables.Clear),
			menu.Confirmed("clearing.period", "clearing.period_help", c.ledger.ClearPeriod),
			menu.Confirmed("clearing.credits", "clearing.credits_help", c.ledger.ClearCredits),
		}
	}}
}

func (c clearing) tablesPage() *menu.Page {
	return &menu.Page{Title: text.New("clearing.one_score"), Entries: func() (entries []menu.Entry) {
		for _, table := range c.ledger.Tables() {
			title := modeTitle(c.settings(), table.Mode)
			entry := menu.Entry{Key: table.Mode, Label: title, Run: menu.Opens(func() *menu.Page {
				return &menu.Page{Title: title, Entries: func() []menu.Entry { return c.scoreEntries(table) }}
			})}
			if mode := c.settings().Mode(table.Mode); mode == nil || c.tables.Key(mode) != table {
				entry.Value = text.New("clearing.old_rules")
			}
			entries = append(entries, entry)
		}
		return entries
	}}
}

// scoreEntries lists every score that players can see: the all-time ten, then the rest of today's.
func (c clearing) scoreEntries(table ledger.Table) (entries []menu.Entry) {
	add := func(label text.ID, rank int, score ledger.Score) {
		figure, _ := scores.Figures(c.settings().Language(), score.Game)
		name := text.Word("name", scores.ShownName(score))
		question := text.New("clearing.delete", name, text.Word("score", figure))
		entries = append(entries, menu.Entry{
			Label: text.New(label, text.Digits("rank", rank), name), Value: text.Verbatim(figure),
			Run: menu.Opens(func() *menu.Page { return menu.Question(question, func() { c.tables.Delete(score.ID) }) }),
		})
	}
	top := c.ledger.Top(table)
	for i, score := range top {
		add("clearing.all_time_row", i+1, score)
	}
	for i, score := range c.ledger.Today(table) {
		if !slices.ContainsFunc(top, func(s ledger.Score) bool { return s.ID == score.ID }) {
			add("clearing.today_row", i+1, score)
		}
	}
	return entries
}
