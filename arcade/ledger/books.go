package ledger

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"bitfall/arcade/engine"
)

// A Span is the stretch of time that a set of books covers.
type Span uint8

// Period runs from the last Collect; Lifetime is never cleared.
const (
	Period Span = iota
	Lifetime
)

// Books are the operator's figures for one span. Over the lifetime:
//
//	Units = UnitsConverted + UnitsCleared + Balance.Units
//	CreditsBought + ServiceCredits + CreditsRefunded = CreditsSpent + CreditsCleared + Balance.Credits
type Books struct {
	Coins       int // pulses
	Units       int // their value
	CoinsBySlot [Slots]int
	UnitsBySlot [Slots]int
	Takings

	UnitsConverted, UnitsCleared                   int
	CreditsBought, ServiceCredits, CreditsRefunded int
	CreditsSpent, CreditsCleared                   int

	Games     int // started
	Continues int
	Crashes   int
	Powered   time.Duration

	Modes    []ModeBooks // by name
	Days     []DayBooks  // those with a coin or a game, oldest first
	DayMoney map[Day][]Money
	Hours    [24]Activity
	Today    Day
	Cleared  Cleared
}

// ModeBooks are the figures of one mode.
type ModeBooks struct {
	Mode     string
	Games    int // started
	Paid     int // of Games
	Players  int // summed over Games
	Finished int
	Played   time.Duration // summed over Finished
}

// MeanLength is the mean length of the mode's finished games.
func (m ModeBooks) MeanLength() time.Duration {
	return m.Played / time.Duration(max(m.Finished, 1))
}

// Activity is one bar of a chart.
type Activity struct{ Coins, Games int }

// DayBooks is the activity of one date.
type DayBooks struct {
	Day Day
	Activity
}

// LastDays returns the n days that end today, quiet ones too, oldest first.
func (b Books) LastDays(n int) []DayBooks {
	days := make([]DayBooks, n)
	first := b.Today - Day(n-1)
	for i := range days {
		days[i].Day = first + Day(i)
	}
	for _, day := range b.Days {
		if day.Day >= first && day.Day <= b.Today {
			days[day.Day-first] = day
		}
	}
	return days
}

// Books adds up a span. It allocates: call it when a page opens, not per frame.
func (l *Ledger) Books(span Span) Books {
	s := sums{l.totals, span}
	b := Books{
		UnitsConverted:  s.of(unitsConverted, ""),
		UnitsCleared:    s.of(unitsCleared, ""),
		CreditsBought:   s.of(creditsBought, ""),
		ServiceCredits:  s.of(creditsService, ""),
		CreditsRefunded: s.of(creditsRefunded, ""),
		CreditsSpent:    s.of(creditsSpent, ""),
		CreditsCleared:  s.of(creditsCleared, ""),
		Continues:       s.of(continuesUsed, ""),
		Crashes:         s.of(gamesCrashed, ""),
		Powered:         duration(s.wide(ticksPowered, "") + l.unpostedTime),
		Takings:         s.takings(),
		Modes:           s.modes(),
		Days:            s.days(),
		Today:           l.CurrentDay(),
		DayMoney:        s.moneyByDays(),
		Cleared:         l.cleared,
	}
	for i := range Slots {
		slot := strconv.Itoa(i + 1)
		b.CoinsBySlot[i], b.UnitsBySlot[i] = s.of(coinsBySlot, slot), s.of(unitsBySlot, slot)
		b.Coins += b.CoinsBySlot[i]
		b.Units += b.UnitsBySlot[i]
	}
	for i := range b.Hours {
		hour := strconv.Itoa(i)
		b.Hours[i] = Activity{s.of(coinsByHour, hour), s.of(gamesByHour, hour)}
	}
	for _, mode := range b.Modes {
		b.Games += mode.Games
	}
	return b
}

// sums reads one span of the accounts.
type sums struct {
	totals map[Account]Total
	span   Span
}

// wide is for ticks, which outgrow a 32-bit int in 14 months.
func (s sums) wide(counter Counter, subject string) int64 {
	total := s.totals[Account{counter, subject}]
	if s.span == Period {
		return total.Period
	}
	return total.Lifetime
}

func (s sums) of(counter Counter, subject string) int { return int(s.wide(counter, subject)) }

// subjects returns, sorted, those with something under either counter.
func (s sums) subjects(a, b Counter) []string {
	var subjects []string
	for account := range s.totals {
		if (account.Counter == a || account.Counter == b) && s.wide(account.Counter, account.Subject) != 0 {
			subjects = append(subjects, account.Subject)
		}
	}
	slices.Sort(subjects)
	return slices.Compact(subjects)
}

func (s sums) modes() []ModeBooks {
	var modes []ModeBooks
	for _, mode := range s.subjects(gamesByMode, finishedByMode) {
		modes = append(modes, ModeBooks{
			Mode:     mode,
			Games:    s.of(gamesByMode, mode),
			Paid:     s.of(paidByMode, mode),
			Players:  s.of(playersByMode, mode),
			Finished: s.of(finishedByMode, mode),
			Played:   duration(s.wide(ticksByMode, mode)),
		})
	}
	return modes
}

func (s sums) days() []DayBooks {
	var days []DayBooks
	for _, subject := range s.subjects(coinsByDay, gamesByDay) {
		days = append(days, DayBooks{parseDay(subject), Activity{s.of(coinsByDay, subject), s.of(gamesByDay, subject)}})
	}
	slices.SortStableFunc(days, func(a, b DayBooks) int { return cmp.Compare(a.Day, b.Day) })
	return days
}

func duration(ticks int64) time.Duration {
	const rate = engine.TicksPerSecond
	return time.Duration(ticks/rate)*time.Second + time.Duration(ticks%rate)*time.Second/rate
}
