package arcade

import (
	"fmt"
	"slices"

	"bitfall/arcade/ledger"
)

func clearPage() *menuPage {
	return &menuPage{title: "CLEAR", entries: func(c *Cabinet) []entry {
		return []entry{
			link(c, "DELETE ONE SCORE", "The scores below it move up.", tablesPage),
			confirmed(c, "CLEAR ALL SCORES", "Every table of every mode. The books stay.", func() {
				c.ledger.ClearScores()
				c.scoresChanged()
			}),
			confirmed(c, "CLEAR THIS PERIOD", "Starts a new period. The lifetime books and the credits stay.", c.ledger.ClearPeriod),
			confirmed(c, "CLEAR CREDITS", "Takes every credit and part credit off the machine.", c.ledger.ClearCredits),
		}
	}}
}

// confirmed is an entry that asks first, with the cursor on the way back.
func confirmed(c *Cabinet, label, help string, do func()) entry {
	return link(c, label, help, func() *menuPage {
		return &menuPage{
			title: "ARE YOU SURE?", cursor: 1,
			entries: func(*Cabinet) []entry {
				return []entry{action("YES", "This cannot be undone.", func(o *operator) {
					do()
					o.back()
					o.outcome = "Done."
				})}
			},
			decorate: func(_ *Cabinet, m *Menu) { m.Text = label },
		}
	})
}

func tablesPage() *menuPage {
	return &menuPage{title: "DELETE ONE SCORE", entries: func(c *Cabinet) []entry {
		var entries []entry
		for _, table := range c.ledger.Tables() {
			e := link(c, c.modeTitle(table.Mode), "", func() *menuPage { return scoresPage(c.modeTitle(table.Mode), table) })
			if mode := c.settings.Mode(table.Mode); mode == nil || c.tables.of(c, mode).key != table {
				e.Value = "OLD RULES"
			}
			entries = append(entries, e)
		}
		return entries
	}}
}

// scoresPage lists every score that players can see: the all-time ten, then the rest of today's.
func scoresPage(title string, table ledger.Table) *menuPage {
	return &menuPage{title: title, entries: func(c *Cabinet) []entry {
		var entries []entry
		add := func(place string, score ledger.Score) {
			value, _ := figures(score.Game)
			e := confirmed(c, fmt.Sprintf("DELETE %s %s", shownName(score), value), "", func() {
				c.ledger.DeleteScore(score.ID)
				c.scoresChanged()
			})
			e.Item = Item{Label: place + "  " + shownName(score), Value: value}
			entries = append(entries, e)
		}
		top := c.ledger.Top(table)
		for i, score := range top {
			add(fmt.Sprint(i+1), score)
		}
		for i, score := range c.ledger.Today(table) {
			if !slices.ContainsFunc(top, func(s ledger.Score) bool { return s.ID == score.ID }) {
				add(fmt.Sprintf("TODAY %d", i+1), score)
			}
		}
		return entries
	}}
}
