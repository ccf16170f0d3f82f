package ledger

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func tillWith(p Pricing) *Ledger {
	l := New(func() time.Time { return time.Date(2026, 6, 6, 15, 0, 0, 0, time.UTC) })
	l.SetPricing(p)
	return l
}

func dealsOf(deals ...Deal) (all [MaxDeals]Deal) {
	copy(all[:], deals)
	return all
}

func TestBonusPricesCoinByCoin(t *testing.T) {
	for _, c := range []struct {
		pricing Pricing
		credits []int
	}{
		{Pricing{Deals: dealsOf(Deal{Credits: 3, Units: 2})}, []int{1, 3, 4, 6, 7}},
		{Pricing{UnitsPerCredit: 2, Deals: dealsOf(Deal{Credits: 3, Units: 5})}, []int{0, 1, 1, 2, 3, 3, 4}},
		{
			Pricing{Deals: dealsOf(Deal{Credits: 8, Units: 5}, Deal{Credits: 3, Units: 2})},
			[]int{1, 3, 4, 6, 8, 9, 11},
		},
		{Pricing{SlotUnits: [2]int{5, 1}, Deals: dealsOf(Deal{Credits: 3, Units: 2})}, []int{7, 15}},
		{Pricing{Deals: dealsOf(Deal{Credits: 1, Units: 3})}, []int{1, 2, 3, 4}},
	} {
		l, got := tillWith(c.pricing), []int{}
		for range c.credits {
			l.Coin(1)
			got = append(got, l.Credits())
		}
		if !slices.Equal(got, c.credits) {
			t.Errorf("%+v gives %v, want %v", c.pricing, got, c.credits)
		}
	}
}

func TestOnlyAPaidGameEndsTheRunToABonus(t *testing.T) {
	for spent, want := range []int{3, 1} {
		l := tillWith(Pricing{Deals: dealsOf(Deal{Credits: 3, Units: 2})})
		l.Coin(1)
		l.Start("marathon", 1, spent)
		if l.Coin(1); l.Credits() != want {
			t.Errorf("after spending %d there are %d credits, want %d", spent, l.Credits(), want)
		}
	}
}

func TestTheCapCostsNoBonus(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		pricing := Pricing{UnitsPerCredit: 1 + random.IntN(3)}
		for i := range random.IntN(MaxDeals + 1) {
			pricing.Deals[i] = Deal{Credits: 1 + random.IntN(9), Units: 1 + random.IntN(9)}
		}
		open := tillWith(pricing)
		pricing.MaxCredits = 1 + random.IntN(4)
		capped, coins := tillWith(pricing), random.IntN(30)
		for range coins {
			open.Coin(1)
			capped.Coin(1)
		}
		for capped.Start("marathon", 1, 1) {
		}
		books := capped.Books(Lifetime)
		if books.CreditsSpent != open.Credits() || books.CreditsSpent < coins/pricing.UnitsPerCredit ||
			books.UnitsConverted+capped.Balance().Units != coins {
			t.Fatalf("%+v: %d coins gave %d games, and %d with no cap", pricing, coins, books.CreditsSpent, open.Credits())
		}
	}
}

func TestTheDayTurnsOverByTheWallClock(t *testing.T) {
	now := time.Date(2026, 6, 6, 23, 0, 0, 0, time.UTC)
	l, table := New(func() time.Time { return now }), Table{Mode: "marathon"}
	l.SetDayStart(5 * time.Hour)
	l.Finish(Game{Table: table, Points: 1}, nil)
	now = now.Add(6*time.Hour - time.Second)
	if l.Coin(1); len(l.Today(table)) != 1 || l.Books(Period).Days[0].Day.String() != "2026-06-06" {
		t.Error("the evening ended before 05:00")
	}
	now = now.Add(time.Second)
	if len(l.Today(table)) != 0 || l.CurrentDay().String() != "2026-06-07" {
		t.Error("the day did not turn over at 05:00")
	}
}
