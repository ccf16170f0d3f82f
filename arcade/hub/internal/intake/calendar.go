package intake

import (
	"time"

	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

const (
	daySeconds = 24 * 60 * 60
	// firstDay is 2020-01-01, before any cabinet ran. lastDay is in the year 9999, the last that can be written.
	firstDay, lastDay ledger.Day = 18262, 2932000
	// A clock that is more than farOut days wrong casts doubt on earlier runs too.
	farOut = 180
	// farDrift is more seconds than an upload takes to arrive.
	farDrift = 60
)

// A calendar judges a cabinet's dates by the hub's clock.
type calendar struct {
	now   time.Time
	today ledger.Day
	// run was dated by a clock that is off by so many seconds. That is 0 if it is within a day, or cannot be judged.
	run wire.RunID
	off int64
	// drift is what is left of that within a day. It moves the times of games, and no day of the books.
	drift int64
}

func newCalendar(clock wire.Clock, now time.Time) calendar {
	c := calendar{now: now, today: ledger.DayOf(now), run: clock.Run, off: clock.Off(now)}
	// A hub with no clock of its own is no judge.
	if c.today < firstDay {
		c.today, c.off = lastDay, 0
	}
	if max(c.off, -c.off) <= daySeconds {
		c.off, c.drift = 0, c.off
	}
	return c
}

// shift returns the seconds to take from a date to mend it, and whether it is then a possible one.
func (c calendar) shift(run wire.RunID, day ledger.Day) (seconds int64, possible bool) {
	days := c.off / daySeconds
	fromWrong, fromRight := int64(day)-int64(c.today)-days, int64(day)-int64(c.today)
	// A clock may have gone wrong during a run, so each date goes with the clock that it is nearer to.
	if c.off != 0 && max(fromWrong, -fromWrong) < max(fromRight, -fromRight) {
		if run != "" && run == c.run {
			seconds = c.off
		} else if max(days, -days) > farOut {
			return 0, false
		}
	}
	// Time zones put a cabinet's date up to a day ahead of the hub's.
	mended := c.mend(day, seconds)
	return seconds, mended >= firstDay && mended <= c.today+1
}

// mend moves a day by as many dates as lie between the two clocks, so that the cabinet's today is the hub's.
func (c calendar) mend(day ledger.Day, seconds int64) ledger.Day {
	if seconds == 0 {
		return day
	}
	return day - (ledger.DayOf(time.Unix(c.now.Unix()+seconds, 0).In(c.now.Location())) - c.today)
}

func (c calendar) day(run wire.RunID, day ledger.Day) ledger.Day {
	if day == ledger.Undated {
		return day
	}
	if seconds, possible := c.shift(run, day); possible {
		return c.mend(day, seconds)
	}
	return ledger.Undated
}

func (c calendar) game(sent wire.SentGame) Game {
	g := Game{Game: sent.Game, Run: sent.Run, CabinetDay: sent.Day}
	seconds, possible := c.shift(sent.Run, sent.Day)
	g.At, g.Day = time.Unix(sent.At.Unix()-seconds, 0).UTC(), c.mend(sent.Day, seconds)
	if at := ledger.DayOf(g.At); !possible || at < firstDay || at > c.today+2 {
		g.At, g.Day, g.Undated = c.now.Truncate(time.Second).UTC(), ledger.Undated, true
	} else if sent.Run != "" && sent.Run == c.run && max(c.drift, -c.drift) > farDrift {
		g.At = g.At.Add(-time.Duration(c.drift) * time.Second)
	}
	if c.today != lastDay && g.At.After(c.now) {
		g.At = c.now.Truncate(time.Second).UTC()
	}
	return g
}

// collection mends what it can, and otherwise leaves the times as the cabinet's own books show them.
func (c calendar) collection(kept wire.Collection) wire.Collection {
	if seconds, possible := c.shift(kept.Run, ledger.Day(kept.To/daySeconds)); possible {
		kept.To -= seconds
	}
	return kept
}
