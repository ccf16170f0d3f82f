package operator

import (
	"cmp"
	"slices"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// moderation is the pages that change the names on the score tables, and take scores off them.
type moderation struct {
	editor
	ledger *ledger.Ledger
	tables *scores.Tables
}

func (m moderation) page() *menu.Page {
	return &menu.Page{Title: text.New("names.title"), Entries: func() []menu.Entry {
		blocked := menu.Number(len(m.Current().Cabinet.BlockedNames))
		return append(m.tableEntries(),
			m.toggle("names.one_row", "names.one_row_help", func(s *model.Settings) *bool { return &s.Cabinet.OneRowPerName }),
			menu.Link("names.blocked", "names.blocked_help", m.blockedPage).Showing(blocked))
	}}
}

func (m moderation) tableEntries() (entries []menu.Entry) {
	for _, table := range m.ledger.Tables() {
		title := modeTitle(m.Current(), table.Mode)
		entry := menu.Entry{Key: table.Mode, Label: title, Run: menu.Opens(func() *menu.Page {
			return &menu.Page{Title: title, Entries: func() []menu.Entry { return m.scoreEntries(table, title) }}
		})}
		if mode := m.Current().Mode(table.Mode); mode == nil || m.tables.Key(mode) != table {
			entry.Value = text.New("names.old_rules")
		}
		entries = append(entries, entry)
	}
	return entries
}

// scoreEntries lists every score that players can see, each under the first table that has it.
func (m moderation) scoreEntries(table ledger.Table, title text.Message) (entries []menu.Entry) {
	s := m.Current()
	mode := s.Mode(table.Mode)
	var listed []ledger.ID
	for _, period := range m.tables.Periods(mode != nil && mode.Daily) {
		for i, score := range m.ledger.Board(table, period.Window, period.Day, s.Cabinet.OneRowPerName) {
			if !slices.Contains(listed, score.ID) {
				listed, entries = append(listed, score.ID), append(entries, m.scoreEntry(period, i+1, score))
			}
		}
	}
	if len(entries) == 0 {
		return nil
	}
	return append(entries, menu.Link("names.clear", "names.clear_help", func() *menu.Page {
		return menu.Question(text.New("names.clear_question", text.Phrase("mode", title)),
			func() { m.tables.ClearOne(table) })
	}))
}

func (m moderation) scoreEntry(period scores.Period, rank int, score ledger.Score) menu.Entry {
	figure, _ := scores.Figures(m.Current().Language(), score.Game)
	name := text.Word("name", cmp.Or(score.Name, scores.NoName))
	entry := menu.Entry{
		Label: text.New("names.row", text.Digits("rank", rank), name), Value: text.Verbatim(figure),
		Run: menu.Opens(func() *menu.Page { return m.scorePage(score, name, text.Word("score", figure)) }),
	}
	if period.Window != ledger.AllTime {
		entry.Label = text.New("names.period_row",
			text.Phrase("period", text.New(period.Name)), text.Digits("rank", rank), name)
	}
	if scores.Blocked(m.Current().Cabinet.BlockedNames, score.Name) {
		entry.Help = text.New("names.hidden")
	}
	return entry
}

func (m moderation) scorePage(score ledger.Score, name, figure text.Arg) *menu.Page {
	rename := func(to string) { m.tables.SetName(score.ID, to) }
	entries := []menu.Entry{
		menu.Action("names.change", "names.keeps_score", func() menu.Outcome {
			return menu.Outcome{Back: true, Open: initialsPage("names.change", score.Name, rename)}
		}),
	}
	if score.Name != "" {
		entries = append(entries,
			done("names.blank", "names.keeps_score", func() { rename("") }),
			done("names.block", "names.block_help", func() { m.block(score.Name) }))
	}
	entries = append(entries, menu.Action("names.delete", "names.delete_help", func() menu.Outcome {
		question := menu.Question(text.New("names.delete_question", name, figure), func() { m.tables.Delete(score.ID) })
		return menu.Outcome{Back: true, Open: question}
	}))
	return &menu.Page{Title: text.New("names.score", name, figure), Entries: func() []menu.Entry {
		return slices.Clone(entries)
	}}
}

// done is an entry that acts, and closes its page.
func done(label, help text.ID, do func()) menu.Entry {
	return menu.Action(label, help, func() menu.Outcome {
		do()
		return menu.Outcome{Back: true, Report: text.New("menu.done")}
	})
}

func initialsPage(title text.ID, name string, save func(string)) *menu.Page {
	return lettersPage(title, cmp.Or(name, "AAA"), model.NameLength, save)
}

func (m moderation) block(name string) {
	if name != "" && !slices.Contains(m.Current().Cabinet.BlockedNames, name) {
		m.Edit(func(s *model.Settings) { s.Cabinet.BlockedNames = append(slices.Clone(s.Cabinet.BlockedNames), name) })
	}
}

func (m moderation) blockedPage() *menu.Page {
	return &menu.Page{Title: text.New("names.blocked"), Entries: func() []menu.Entry {
		entries := []menu.Entry{
			menu.Link("names.add", "names.block_help", func() *menu.Page { return initialsPage("names.add", "", m.block) }),
		}
		for _, name := range m.Current().Cabinet.BlockedNames {
			unblock := func() {
				m.Edit(func(s *model.Settings) {
					s.Cabinet.BlockedNames = slices.DeleteFunc(slices.Clone(s.Cabinet.BlockedNames),
						func(other string) bool { return other == name })
				})
			}
			entries = append(entries, menu.Entry{Key: name, Label: text.Verbatim(name), Run: menu.Opens(func() *menu.Page {
				return menu.Question(text.New("names.unblock", text.Word("name", name)), unblock)
			})})
		}
		return entries
	}}
}
