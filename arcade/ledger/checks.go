package ledger

import "time"

// Balanced checks figures that are stored apart against each other, over both spans. Every sum of money is stored
// at least twice, so one wrong figure upsets the balance.
func (s State) Balanced() bool {
	l := Resume(State{Totals: s.Totals}, memoryJournal{}, func() time.Time { return time.Time{} })
	return l.Credits() >= 0 && l.Balance().Units >= 0 && l.balanced(Period) && l.balanced(Lifetime)
}

func (l *Ledger) balanced(span Span) bool {
	b, held := l.Books(span), sums{l.totals, span}
	var daily, hourly Activity
	for _, day := range b.Days {
		daily = Activity{daily.Coins + day.Coins, daily.Games + day.Games}
	}
	for _, hour := range b.Hours {
		hourly = Activity{hourly.Coins + hour.Coins, hourly.Games + hour.Games}
	}
	gained := b.CreditsBought + b.ServiceCredits + b.CreditsRefunded
	return b.Units == b.UnitsConverted+b.UnitsCleared+held.of(unitsHeld, "") &&
		gained == b.CreditsSpent+b.CreditsCleared+held.of(creditsHeld, "") &&
		daily == Activity{b.Coins, b.Games} && hourly == daily
}

// Includes reports whether s has every coin, credit and game of other, as a later state of the same books does.
func (s State) Includes(other State) bool {
	for account, total := range other.Totals {
		switch account.Counter {
		case coinsBySlot, unitsBySlot, creditsBought, creditsService, creditsSpent, gamesByHour:
			if s.Totals[account].Lifetime < total.Lifetime {
				return false
			}
		default:
		}
	}
	return true
}
