package model

import (
	"slices"

	"bitfall/arcade/ledger"
)

// HaveValue reports whether coins are counted as money.
func (c CoinSettings) HaveValue() bool { return c.Currency != "" && c.CoinValue > 0 }

// Pricing is the price as the ledger takes it, whose units are coins.
func (c CoinSettings) Pricing() ledger.Pricing {
	return ledger.Pricing{
		FreePlay: c.FreePlay, SlotUnits: c.SlotValues, UnitsPerCredit: c.CoinsPerCredit, MaxCredits: c.MaxCredits,
		UnitValue: ledger.Money{Currency: c.Currency, Amount: int64(c.CoinValue)}, Deals: c.Bonus,
	}
}

// Bargains are the bonus prices that give more than their coins would buy without them, cheapest first.
func (c CoinSettings) Bargains() (bargains []ledger.Deal) {
	for i, deal := range c.Bonus {
		without := c.Pricing()
		without.Deals[i] = ledger.Deal{}
		for j := i + 1; j < len(c.Bonus); j++ { // of two that are the same, the first counts
			if c.Bonus[j] == deal {
				without.Deals[j] = ledger.Deal{}
			}
		}
		if deal.Credits > without.CreditsFor(deal.Units) {
			bargains = append(bargains, deal)
		}
	}
	slices.SortFunc(bargains, func(a, b ledger.Deal) int { return a.Units - b.Units })
	return bargains
}
