package ledger

import (
	"maps"
	"strings"
)

// Money is an amount in the smallest unit of a currency, which is an ISO 4217 code.
type Money struct {
	Currency string
	Amount   int64
}

// Takings are what coins were worth when they went in.
type Takings struct {
	// Money has a sum for each currency, in order of their codes.
	Money []Money
	// ValuedCoins are the pulses in those sums. Any others came while no currency was set.
	ValuedCoins int
}

// sum adds currencies together, so it is good only as a check.
func (t Takings) sum() (sum int64) {
	for _, taken := range t.Money {
		sum += taken.Amount
	}
	return sum
}

// countMoney books what one pulse of so many units is worth at today's value.
func (l *Ledger) countMoney(units int) []Count {
	coin := l.pricing.UnitValue
	if coin.Currency == "" || coin.Amount <= 0 {
		return nil
	}
	amount := coin.Amount * int64(units)
	return []Count{
		count(coinsValued, "", 1), count(moneyByCurrency, coin.Currency, amount),
		count(moneyByDay, l.CurrentDay().String()+" "+coin.Currency, amount),
	}
}

func (s sums) takings() Takings {
	t := Takings{ValuedCoins: s.of(coinsValued, "")}
	for _, currency := range s.subjects(moneyByCurrency, moneyByCurrency) {
		t.Money = append(t.Money, Money{currency, s.wide(moneyByCurrency, currency)})
	}
	return t
}

// moneyByDays returns the sums of each date, in order of their currencies.
func (s sums) moneyByDays() map[Day][]Money {
	days := map[Day][]Money{}
	for _, subject := range s.subjects(moneyByDay, moneyByDay) {
		date, currency, _ := strings.Cut(subject, " ")
		day := parseDay(date)
		days[day] = append(days[day], Money{currency, s.wide(moneyByDay, subject)})
	}
	return days
}

// moneyAddsUp checks each currency's sum against its days.
func (s sums) moneyAddsUp() bool {
	gaps := map[string]int64{}
	for account := range s.totals {
		amount := s.wide(account.Counter, account.Subject)
		switch account.Counter {
		case moneyByCurrency:
			gaps[account.Subject] += amount
		case moneyByDay:
			_, currency, _ := strings.Cut(account.Subject, " ")
			gaps[currency] -= amount
		default:
		}
	}
	maps.DeleteFunc(gaps, func(_ string, gap int64) bool { return gap == 0 })
	return len(gaps) == 0
}
