package ledger

// A Window is the stretch of days whose games a table ranks.
type Window uint8

// The windows. A week begins on Monday.
const (
	AllTime Window = iota
	ThisMonth
	ThisWeek
	ThisDay
)

// Days returns the first and last days of the window that a day is in. It is not for AllTime.
func (w Window) Days(day Day) (first, last Day) {
	date := day.Time()
	switch w {
	case ThisMonth:
		first = day - Day(date.Day()-1)
		return first, DayOf(first.Time().AddDate(0, 1, -1))
	case ThisWeek:
		first = day - Day((date.Weekday()+6)%7)
		return first, first + 6
	default:
		return day, day
	}
}

// stretch is one week, month or day.
type stretch struct {
	window Window
	first  Day
}

func (w Window) at(day Day) stretch {
	first, _ := w.Days(day)
	return stretch{w, first}
}

func stretchesOf(day Day) [3]stretch {
	return [...]stretch{ThisMonth.at(day), ThisWeek.at(day), ThisDay.at(day)}
}
