package operator

import (
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// clearing is the pages that delete scores, books and credits.
type clearing struct {
	ledger *ledger.Ledger
	tables *scores.Tables
}

func (c clearing) page() *menu.Page {
	return &menu.Page{Title: text.New("clearing.title"), Entries: func() []menu.Entry {
		return []menu.Entry{
			menu.Confirmed("clearing.scores", "clearing.scores_help", c.tables.Clear),
			menu.Confirmed("clearing.period", "clearing.period_help", c.ledger.ClearPeriod),
			menu.Confirmed("clearing.credits", "clearing.credits_help", c.ledger.ClearCredits),
		}
	}}
}
