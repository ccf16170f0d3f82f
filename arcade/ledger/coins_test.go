package ledger

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func noon() time.Time { return time.Date(2026, 3, 14, 12, 0, 0, 0, time.UTC) }

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func priced(price, maxCredits int) *Ledger {
	l := New(noon)
	l.SetPricing(Pricing{SlotUnits: [Slots]int{1, 5}, UnitsPerCredit: price, MaxCredits: maxCredits})
	return l
}

func TestPartCredits(t *testing.T) {
	l := priced(2, 0)
	same(t, "credits from one unit", l.Coin(1), 0)
	same(t, "balance", l.Balance(), Balance{Units: 1, UnitsPerCredit: 2})
	same(t, "credits from five more", l.Coin(2), 3)
	same(t, "balance", l.Balance(), Balance{Credits: 3, UnitsPerCredit: 2})
}

func TestCapKeepsTheCoin(t *testing.T) {
	l := priced(1, 2)
	same(t, "lockout when empty", l.Lockout(), false)
	l.Coin(2)
	same(t, "at the cap", l.Balance(), Balance{2, 3, 1})
	same(t, "lockout at the cap", l.Lockout(), true)
	same(t, "service credit at the cap", l.ServiceCredit(), false)
	games := 0
	for l.Start("marathon", 1, 1) {
		games++
	}
	same(t, "games from five units", games, 5)
}

func TestPriceChangeKeepsCreditsAndUnits(t *testing.T) {
	l := priced(3, 0)
	l.Coin(2)
	l.SetPricing(Pricing{UnitsPerCredit: 10})
	same(t, "dearer", l.Balance(), Balance{1, 2, 10})
	l.SetPricing(Pricing{UnitsPerCredit: 1})
	same(t, "cheaper", l.Balance(), Balance{3, 0, 1})
	l.SetPricing(Pricing{MaxCredits: 1})
	same(t, "under a lowered cap", l.Credits(), 3)
}

func TestFreePlayStillCountsCoins(t *testing.T) {
	l := New(noon)
	l.SetPricing(Pricing{FreePlay: true})
	l.Coin(1)
	same(t, "a free start", l.Start("marathon", 1, 0), true)
	same(t, "coins", l.Books(Lifetime).Coins, 1)
	same(t, "credits", l.Credits(), 1)
	same(t, "lockout", l.Lockout(), true)
}

func TestRefusedStartChangesNothing(t *testing.T) {
	l := priced(1, 0)
	l.Coin(1)
	before := l.Books(Lifetime)
	same(t, "accepted", []bool{l.Start("versus", 2, 2), l.Continue(2), l.Start("versus", 1, -1)}, make([]bool, 3))
	same(t, "books", l.Books(Lifetime), before)
}

func TestMoneyIsConserved(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	l, price, limit := priced(1, 0), 1, 0
	inserted := 0
	for range 5000 {
		switch r.IntN(12) {
		case 0:
			price, limit = 1+r.IntN(7), r.IntN(6)
			l.SetPricing(Pricing{SlotUnits: [Slots]int{1, 5}, UnitsPerCredit: price, MaxCredits: limit})
		case 1:
			l.ServiceCredit()
		case 2:
			l.Refund(r.IntN(2))
		case 3:
			l.Continue(1)
		case 4:
			l.ClearCredits()
		case 5:
			l.ClearPeriod()
		case 6, 7:
			l.Start("marathon", 1, r.IntN(3))
		default:
			slot := r.IntN(Slots)
			l.Coin(slot + 1)
			inserted += 1 + 4*slot
		}
		b, held := l.Books(Lifetime), l.Balance()
		same(t, "units", b.UnitsConverted+b.UnitsCleared+held.Units, inserted)
		same(t, "credits", b.CreditsSpent+b.CreditsCleared+held.Credits, b.CreditsBought+b.ServiceCredits+b.CreditsRefunded)
		if held.Credits < 0 || held.Units < 0 || held.Units >= price && (limit == 0 || held.Credits < limit) {
			t.Fatalf("balance %+v under a cap of %d", held, limit)
		}
	}
}
