package ledger

import (
	"math"
	"strconv"
)

// Slots is the number of coin slots. They are numbered from 1.
const Slots = 2

// Pricing turns coin pulses into credits. Money is counted in whole units.
// A value or price below 1 counts as 1.
type Pricing struct {
	// FreePlay only turns the lockout on. A coin that gets in is counted and
	// credited all the same.
	FreePlay       bool
	SlotUnits      [Slots]int // what one pulse is worth
	UnitsPerCredit int
	MaxCredits     int // 0 for no cap
	// UnitValue is what one unit is worth. Without it, the books count coins and no money.
	UnitValue Money
	Deals     [MaxDeals]Deal
}

func (p Pricing) normal() Pricing {
	for i, units := range p.SlotUnits {
		p.SlotUnits[i] = max(units, 1)
	}
	p.UnitsPerCredit = max(p.UnitsPerCredit, 1)
	return p
}

// Balance is what is on the machine now.
type Balance struct {
	Credits int
	// Units is money that is not yet a credit. It reaches UnitsPerCredit only
	// at the cap, and then becomes credits as room is made.
	Units          int
	UnitsPerCredit int
}

// Balance returns the credits and part credit on the machine.
func (l *Ledger) Balance() Balance {
	return Balance{
		Credits:        l.Credits(),
		Units:          int(l.totals[Account{Counter: unitsHeld}].Lifetime),
		UnitsPerCredit: l.pricing.UnitsPerCredit,
	}
}

// Credits returns the whole credits on the machine.
func (l *Ledger) Credits() int {
	return int(l.totals[Account{Counter: creditsHeld}].Lifetime)
}

// Lockout reports whether the coin mechanism should turn coins away.
func (l *Ledger) Lockout() bool { return l.pricing.FreePlay || l.atCap() }

func (l *Ledger) atCap() bool {
	return l.pricing.MaxCredits > 0 && l.Credits() >= l.pricing.MaxCredits
}

// SetPricing applies a price. Credits stay credits, even over a lowered cap,
// and units stay units until they meet the new price.
func (l *Ledger) SetPricing(p Pricing) {
	l.pricing = p.normal()
	if l.purchase(0, 0).credits > 0 {
		l.post(nil, l.settle(0, 0)...)
	}
}

// Coin counts one pulse from slot 1 or 2, and returns the credits it completed.
func (l *Ledger) Coin(slot int) int {
	slot = min(max(slot, 1), Slots)
	units, name, before := l.pricing.SlotUnits[slot-1], strconv.Itoa(slot), l.Credits()
	counts := append(l.settle(0, units), count(coinsBySlot, name, 1), count(unitsBySlot, name, units))
	counts = append(counts, l.countMoney(units)...)
	l.post(nil, append(counts, l.countNow(coinsByDay, coinsByHour)...)...)
	return l.Credits() - before
}

// ServiceCredit gives a credit that nobody paid for, unless the cap is reached.
func (l *Ledger) ServiceCredit() bool {
	if l.atCap() {
		return false
	}
	l.post(nil, append(l.settle(1, 0), count(creditsService, "", 1))...)
	return true
}

// Start spends credits (0 for a free game) and counts one game, in one step, so
// that a power cut cannot part them. Without the credits it does nothing and
// returns false.
func (l *Ledger) Start(mode string, players, credits int) bool {
	return l.spend(credits, l.countStart(mode, players, credits)...)
}

func (l *Ledger) countStart(mode string, players, credits int) []Count {
	return append(l.countNow(gamesByDay, gamesByHour),
		count(gamesByMode, mode, 1),
		count(paidByMode, mode, min(credits, 1)),
		count(playersByMode, mode, players))
}

// Continue is Start for a continue.
func (l *Ledger) Continue(credits int) bool {
	return l.spend(credits, count(continuesUsed, "", 1))
}

func (l *Ledger) spend(credits int, counts ...Count) bool {
	if credits < 0 || credits > l.Credits() {
		return false
	}
	counts = append(counts, count(creditsSpent, "", credits))
	// Paying ends the run towards a deal, unless the cap has kept some of its money waiting.
	if credits > 0 && (!l.atCap() || l.Balance().Units == 0) {
		counts = append(counts, count(creditsHeld, "", -credits), count(unitsInRun, "", -l.run()))
	} else {
		counts = append(counts, l.settle(-credits, 0)...)
	}
	l.post(nil, counts...)
	return true
}

// Refund returns spent credits, even over the cap.
func (l *Ledger) Refund(credits int) {
	if credits > 0 {
		l.post(nil, append(l.settle(credits, 0), count(creditsRefunded, "", credits))...)
	}
}

// ClearCredits empties the balance, and books what it took.
func (l *Ledger) ClearCredits() {
	b := l.Balance()
	l.post(nil,
		count(creditsHeld, "", -b.Credits), count(creditsCleared, "", b.Credits),
		count(unitsHeld, "", -b.Units), count(unitsCleared, "", b.Units), count(unitsInRun, "", -l.run()))
}

// settle returns the counts that add credits and units to the balance and then
// buy as many credits as the price and cap allow.
func (l *Ledger) settle(credits, units int) []Count {
	bought := l.purchase(credits, units)
	return []Count{
		count(creditsHeld, "", credits+bought.credits), count(creditsBought, "", bought.credits),
		count(unitsHeld, "", units-bought.cost), count(unitsConverted, "", bought.cost),
		count(unitsInRun, "", bought.run-l.run()),
	}
}

func (l *Ledger) purchase(addedCredits, addedUnits int) purchase {
	b, room := l.Balance(), math.MaxInt
	if l.pricing.MaxCredits > 0 {
		room = l.pricing.MaxCredits - b.Credits - addedCredits
	}
	return l.pricing.buy(b.Units+addedUnits, room, l.run())
}

func (l *Ledger) run() int { return int(l.totals[Account{Counter: unitsInRun}].Lifetime) }

func (l *Ledger) countNow(byDay, byHour Counter) []Count {
	now := l.now()
	return []Count{count(byDay, l.DayAt(now).String(), 1), count(byHour, strconv.Itoa(now.Hour()), 1)}
}
