package ledger

import (
	"slices"
	"time"
)

// A Collection is a period that was closed, as it stood then.
type Collection struct {
	// Number counts from 1.
	Number int
	// From is zero for the first period of the books.
	From, To    time.Time
	CoinsBySlot [Slots]int
	Takings
	Games, ServiceCredits int
}

// Coins is the pulses of both slots.
func (c Collection) Coins() int { return c.CoinsBySlot[0] + c.CoinsBySlot[1] }

// Collect closes the period, keeps it and starts another. The balance and the lifetime books stay.
func (l *Ledger) Collect() Collection {
	b := l.Books(Period)
	kept := Collection{
		Number: len(l.collections) + 1, From: l.cleared.Books, To: l.stamp(),
		CoinsBySlot: b.CoinsBySlot, Takings: b.Takings, Games: b.Games, ServiceCredits: b.ServiceCredits,
	}
	l.collections, l.cleared.Books = append(l.collections, kept), kept.To
	l.post(PeriodCleared{At: kept.To, Kept: &kept},
		count(coinsCollected, "", kept.Coins()), count(moneyCollected, "", kept.sum()))
	for account, total := range l.totals {
		l.totals[account] = Total{Lifetime: total.Lifetime}
	}
	return kept
}

// ClearPeriod is Collect.
func (l *Ledger) ClearPeriod() { l.Collect() }

// Collections returns every closed period, oldest first, read-only.
func (l *Ledger) Collections() []Collection { return slices.Clip(l.collections) }

// collectionsAddUp checks the collections against their running totals.
func (s State) collectionsAddUp() bool {
	var coins, money int64
	for _, kept := range s.Collections {
		coins, money = coins+int64(kept.Coins()), money+kept.sum()
	}
	ever := sums{s.Totals, Lifetime}
	return coins == ever.wide(coinsCollected, "") && money == ever.wide(moneyCollected, "")
}
