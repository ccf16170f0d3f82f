package stage

import (
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/till"
	"bitfall/arcade/text"
)

// Purse is what a seat can spend, and what games cost it.
type Purse struct {
	// Till is only for asking prices.
	Till *till.Till
	// Credits are on the machine, and not promised to the other seat.
	Credits int
	// OfferedFree says that the stage began in free-play hours, so its offer is free even if they have ended.
	OfferedFree bool
}

// Price is the credits that a game or a continue of a mode costs.
func (p Purse) Price(mode *model.Mode) int {
	if p.OfferedFree {
		return 0
	}
	return p.Till.Price(mode)
}

// Lacks is how many more credits a mode needs.
func (p Purse) Lacks(mode *model.Mode) int { return max(p.Price(mode)-p.Credits, 0) }

// priceTags words the prices on the select screen, in room that it reuses.
type priceTags struct {
	tags    []string
	lacking text.Line
}

func (t *priceTags) of(now *Situation, modes []*model.Mode) []string {
	if now.Settings.Coins.FreePlay {
		return nil
	}
	t.tags = t.tags[:0]
	for _, mode := range modes {
		t.tags = append(t.tags, now.Purse.Till.Tag(now.Language, now.Purse.Price(mode)))
	}
	return t.tags
}

func (t *priceTags) askForMore(now *Situation, mode *model.Mode) string {
	return t.lacking.Say(now.Language, "prices.lacking", text.Count(now.Purse.Lacks(mode)))
}
