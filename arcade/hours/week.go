package hours

import (
	"slices"
	"time"
)

// MaxRanges is how many ranges a Week holds.
const MaxRanges = 8

// Days is a set of weekdays, with a bit for each time.Weekday.
type Days uint8

// EveryDay is the whole week.
const EveryDay Days = 1<<7 - 1

// Has reports whether a day is in the set.
func (d Days) Has(day time.Weekday) bool { return d&(1<<day) != 0 }

// Runs returns the first and last day of each run of days in the set, from Monday to Sunday.
func (d Days) Runs() (runs [][2]time.Weekday) {
	for i := range time.Weekday(7) {
		switch day := (time.Monday + i) % 7; {
		case !d.Has(day):
		case i > 0 && d.Has((day+6)%7):
			runs[len(runs)-1][1] = day
		default:
			runs = append(runs, [2]time.Weekday{day, day})
		}
	}
	return runs
}

// A Range begins at From on each of its Days, and ends just before Until. Both are times since midnight, and they
// differ. If Until is the earlier, the range ends on the next day.
type Range struct {
	Days        Days
	From, Until time.Duration
}

// left is how long the range has still to run at a time of a day, or 0 outside it.
func (r Range) left(day time.Weekday, at time.Duration) time.Duration {
	end := r.Until
	if end < r.From {
		end += Day
	}
	switch {
	case r.Days.Has(day) && at >= r.From && at < end:
		return end - at
	case r.Days.Has((day+6)%7) && at+Day < end:
		return end - at - Day
	default:
		return 0
	}
}

// A Week is the hours in which something holds. A Range with no days is a spare place, so the zero Week has none.
// It is an array so that the settings which hold one can be compared.
type Week [MaxRanges]Range

// WeekOf returns the week of the first MaxRanges ranges.
func WeekOf(ranges ...Range) (w Week) {
	copy(w[:], ranges)
	return w
}

// Ranges returns a copy of the ranges in use.
func (w Week) Ranges() []Range {
	return slices.DeleteFunc(w[:], func(r Range) bool { return r.Days == 0 })
}

// Covers reports whether the clock on the wall, in t's own zone, is within the hours.
func (w Week) Covers(t time.Time) bool { return w.left(t.Weekday(), SinceMidnight(t)) > 0 }

// End returns the time of day at which the hours that cover t end, if that is less than a day away.
// Ranges that meet count as one.
func (w Week) End(t time.Time) (at time.Duration, soon bool) {
	start := SinceMidnight(t)
	for at = start; at-start < Day; {
		left := w.left((t.Weekday()+time.Weekday(at/Day))%7, at%Day)
		if left == 0 {
			return at % Day, true
		}
		at += left
	}
	return 0, false
}

func (w Week) left(day time.Weekday, at time.Duration) (longest time.Duration) {
	for _, r := range w {
		longest = max(longest, r.left(day, at))
	}
	return longest
}
