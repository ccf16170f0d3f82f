package ledger

import (
	"testing"
	"time"
)

func TestBooks(t *testing.T) {
	now := time.Date(2026, 3, 14, 23, 30, 0, 0, time.FixedZone("", -8*3600))
	first := DayOf(now)
	same(t, "the local date", first.String(), "2026-03-14")
	l := New(func() time.Time { return now })
	l.SetPricing(Pricing{SlotUnits: [Slots]int{1, 5}})
	l.Coin(2)
	l.ServiceCredit()
	l.Start("marathon", 1, 1)
	l.Finish(Game{Table: marathon(), Ticks: 60}, nil)
	l.Tick()
	l.ClearPeriod()
	cleared := now

	now = now.Add(25 * time.Hour)
	l.Coin(1)
	l.Start("marathon", 2, 0)
	l.Continue(1)
	l.Finish(Game{Table: marathon(), Ticks: 180}, nil)
	for range 120 {
		l.Tick()
	}
	same(t, "period", l.Books(Period), Books{
		Coins: 1, Units: 1, CoinsBySlot: [Slots]int{1, 0}, UnitsBySlot: [Slots]int{1, 0},
		UnitsConverted: 1, CreditsBought: 1, CreditsSpent: 1, Games: 1, Continues: 1, Powered: 2 * time.Second,
		Modes: []ModeBooks{{Mode: "marathon", Games: 1, Players: 2, Finished: 1, Played: 3 * time.Second}},
		Days:  []DayBooks{{first + 2, Activity{1, 1}}},
		Hours: [24]Activity{0: {1, 1}}, Today: first + 2, Cleared: Cleared{Books: cleared},
	})
	ever := l.Books(Lifetime)
	same(t, "coins by slot", ever.CoinsBySlot, [Slots]int{1, 1})
	same(t, "service credits", ever.ServiceCredits, 1)
	same(t, "paid games", ever.Modes[0].Paid, 1)
	same(t, "mean length", ever.Modes[0].MeanLength(), 2*time.Second)
	same(t, "chart", ever.LastDays(3), []DayBooks{{first, Activity{1, 1}}, {Day: first + 1}, {first + 2, Activity{1, 1}}})
	same(t, "credits, which a new period keeps", l.Credits(), 5)
}

type countingJournal struct {
	memoryJournal
	entries int
}

func (j *countingJournal) Record(Entry) { j.entries++ }

func TestIdleLedgerRecordsNothing(t *testing.T) {
	journal := &countingJournal{}
	l := Resume(State{}, journal, noon)
	for range 100_000 {
		l.Tick()
		l.SetPricing(Pricing{UnitsPerCredit: 2})
	}
	same(t, "entries while idle", journal.entries, 0)
	l.Flush()
	l.Flush()
	same(t, "entries after Flush", journal.entries, 1)
}
