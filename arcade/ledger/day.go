package ledger

import "time"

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
