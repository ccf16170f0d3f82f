package ledger

import (
	"time"

	"bitfall/arcade/hours"
)

const secondsPerDay = 24 * 60 * 60

// A Day is a date on the cabinet's own calendar, in days since 1970-01-01.
type Day int

// DayOf returns the date that t shows in its own time zone.
func DayOf(t time.Time) Day {
	year, month, day := t.Date()
	return Day(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// Time returns the day's first moment in UTC, for its weekday or formatting.
func (d Day) Time() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// String returns the date as 2006-01-02.
func (d Day) String() string { return d.Time().Format(time.DateOnly) }

// parseDay reads what String wrote. A date that does not parse (a clock past the year 9999) shows as year 1.
func parseDay(date string) Day {
	parsed, _ := time.Parse(time.DateOnly, date)
	return DayOf(parsed)
}

// SetDayStart sets when the books' day and today's table turn over. What is on record keeps its day.
func (l *Ledger) SetDayStart(afterMidnight time.Duration) { l.dayStart = afterMidnight }

// DayAt returns the day of the books in which t falls: until the day starts, that is the date before.
// It goes by the clock on the wall, so a change to or from summer time makes a day longer or shorter.
func (l *Ledger) DayAt(t time.Time) Day {
	if l.zone != nil {
		t = t.In(l.zone)
	}
	if hours.SinceMidnight(t) < l.dayStart {
		return DayOf(t) - 1
	}
	return DayOf(t)
}

// CurrentDay is the day of the books that it is now.
func (l *Ledger) CurrentDay() Day { return l.DayAt(l.now()) }

// Now is the time by the ledger's clock.
func (l *Ledger) Now() time.Time { return l.now() }

func (l *Ledger) now() time.Time {
	if l.zone == nil {
		return l.clock()
	}
	return l.clock().In(l.zone)
}

// SetZone sets the time zone of the books' days and hours. With nil, it is that of the ledger's clock.
func (l *Ledger) SetZone(zone *time.Location) { l.zone = zone }

// NewestRecord is the latest time at which anything was recorded, or zero. A clock that reads earlier has gone back.
func (l *Ledger) NewestRecord() time.Time { return l.newest }

// TrustClock makes now the time of the newest record, whatever was recorded under a clock that ran ahead.
func (l *Ledger) TrustClock() {
	l.newest = time.Time{}
	l.post(nil)
}
