package ledger

import "strconv"

// Balanced checks figures that are stored apart against each other, over both spans. Every sum of money is stored
// at least twice, so one wrong figure upsets the balance.
func (s State) Balanced() bool {
	now := sums{s.Totals, Lifetime}
	return now.wide(creditsHeld, "") >= 0 && now.wide(unitsHeld, "") >= 0 &&
		now.balanced() && sums{s.Totals, Period}.balanced() && s.collectionsAddUp()
}

func (s sums) balanced() bool {
	all := map[Counter]int64{}
	for account := range s.totals {
		all[account.Counter] += s.wide(account.Counter, account.Subject)
	}
	// These are read as the books read them, so that a damaged subject counts as a missing figure.
	one := func(counter Counter) int64 { return s.wide(counter, "") }
	var coins, units int64
	for i := range Slots {
		slot := strconv.Itoa(i + 1)
		coins, units = coins+s.wide(coinsBySlot, slot), units+s.wide(unitsBySlot, slot)
	}
	gained := one(creditsBought) + one(creditsService) + one(creditsRefunded)
	return units == one(unitsConverted)+one(unitsCleared)+one(unitsHeld) &&
		gained == one(creditsSpent)+one(creditsCleared)+one(creditsHeld) &&
		s.moneyAddsUp() && coins == all[coinsByDay] && coins == all[coinsByHour] &&
		all[gamesByMode] == all[gamesByDay] && all[gamesByMode] == all[gamesByHour]
}

// Includes reports whether s has every coin, credit and game of other, as a later state of the same books does.
func (s State) Includes(other State) bool {
	for account, total := range other.Totals {
		switch account.Counter {
		case coinsBySlot, unitsBySlot, creditsBought, creditsService, creditsSpent, gamesByHour, moneyByCurrency:
			if s.Totals[account].Lifetime < total.Lifetime {
				return false
			}
		default:
		}
	}
	return true
}
