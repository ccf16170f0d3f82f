package games

import (
	"fmt"
	"time"

	"bitfall/arcade/ledger"
)

const secondsPerDay = 24 * 60 * 60

// A Period is the stretch of days whose games a table ranks, as an address spells it.
type Period string

// A week begins on Monday.
const (
	AllTime Period = "all"
	Month   Period = "month"
	Week    Period = "week"
	Today   Period = "today"
)

// Periods lists them, the longest first.
func Periods() []Period { return []Period{AllTime, Month, Week, Today} }

// ParsePeriod takes "" as AllTime.
func ParsePeriod(word string) (Period, error) {
	switch p := Period(word); p {
	case "":
		return AllTime, nil
	case AllTime, Month, Week, Today:
		return p, nil
	default:
		return "", fmt.Errorf("unknown period %.20q: use all, month, week or today", word)
	}
}

// Today is the venue's day.
func (g *Games) Today() ledger.Day { return g.calendar().today }

// DayAt is the venue's day in which a moment falls.
func (g *Games) DayAt(t time.Time) ledger.Day { return g.calendar().dayAt(t) }

// calendar is the venue's, at one moment.
type calendar struct {
	zone *time.Location
	// shift is added to Unix time to make days turn over at multiples of secondsPerDay.
	shift int64
	today ledger.Day
}

// calendar turns the day over when most cabinets do, or with none at the hub's own midnight.
func (g *Games) calendar() calendar {
	now := g.house.Now()
	shift, known := g.customs.dayShift()
	if !known {
		_, shift = now.Zone()
	}
	c := calendar{zone: now.Location(), shift: int64(shift)}
	c.today = c.dayAt(now)
	return c
}

func (c calendar) dayAt(t time.Time) ledger.Day { return c.dayAtUnix(t.Unix()) }

func (c calendar) dayAtUnix(seconds int64) ledger.Day {
	return ledger.Day((seconds + c.shift) / secondsPerDay)
}

func (c calendar) stretch(daily bool, p Period, day ledger.Day) stretch {
	window, known := map[Period]ledger.Window{Month: ledger.ThisMonth, Week: ledger.ThisWeek, Today: ledger.ThisDay}[p]
	if !known {
		return allTime()
	}
	first, last := window.Days(day)
	if daily {
		return stretch{int64(first), int64(last)}
	}
	// An undated game has the time 0, which is in no period.
	return stretch{max(int64(first)*secondsPerDay-c.shift, 1), int64(last+1)*secondsPerDay - c.shift - 1}
}
