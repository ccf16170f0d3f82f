package hours

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode"
)

// ParseRange reads days, times or both: "Sun", "17:00-19:00" or "Mon-Wed, Fri 22:00-02:00".
func ParseRange(written string) (Range, error) {
	written = regexp.MustCompile(`\s*([-–—]|\bto\b)\s*`).ReplaceAllString(strings.ToLower(strings.TrimSpace(written)), "-")
	if strings.Trim(written, ",: ") == "" {
		return Range{}, errors.New("it is empty")
	}
	r, days, times := Range{Until: Day}, written, ""
	if i := strings.IndexFunc(written, unicode.IsDigit); i >= 0 {
		days, times = written[:i], written[i:]
	}
	var err error
	if r.Days, err = parseDays(days); err != nil || times == "" {
		return r, err
	}
	r.From, r.Until, err = parseTimes(times)
	return r, err
}

func parseTimes(written string) (from, until time.Duration, err error) {
	ends := strings.Split(written, "-")
	if len(ends) != 2 {
		return 0, 0, errors.New("it needs one start and one end")
	}
	var times [2]time.Duration
	for i, end := range ends {
		var ok bool
		if times[i], ok = ParseTime(end); !ok {
			return 0, 0, fmt.Errorf("%q is no time of day", end)
		}
	}
	from, until = times[0], times[1]
	switch {
	// Read word for word, "5-7pm" would begin at five in the morning.
	case strings.HasSuffix(ends[0], "m") != strings.HasSuffix(ends[1], "m"):
		return 0, 0, errors.New("only one of its times has am or pm")
	case from == Day:
		return 0, 0, errors.New("a day starts at 00:00, not at 24:00")
	case from == until:
		return 0, 0, errors.New("it ends when it starts; a whole day is 00:00-24:00")
	case until == 0:
		return from, Day, nil
	default:
		return from, until, nil
	}
}

// parseDays takes no days for every day.
func parseDays(written string) (days Days, err error) {
	words := strings.FieldsFunc(written, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ':' })
	if len(words) == 0 {
		return EveryDay, nil
	}
	for _, word := range words {
		first, last, isRun := strings.Cut(word, "-")
		if !isRun {
			last = first
		}
		day, err := parseDay(first)
		if err != nil {
			return 0, err
		}
		end, err := parseDay(last)
		if err != nil {
			return 0, err
		}
		for days |= 1 << day; day != end; days |= 1 << day {
			day = (day + 1) % 7
		}
	}
	return days, nil
}

func parseDay(word string) (time.Weekday, error) {
	for day := range time.Weekday(7) {
		if len(word) >= 3 && strings.HasPrefix(strings.ToLower(day.String())+"s", word) {
			return day, nil
		}
	}
	return 0, fmt.Errorf("%q is no day of the week", word)
}

// String is the range as ParseRange reads it.
func (r Range) String() string {
	times := FormatTime(r.From) + "-" + FormatTime(r.Until)
	if r.Days == EveryDay {
		return times
	}
	var runs []string
	for _, run := range r.Days.Runs() {
		name := run[0].String()[:3]
		if run[1] != run[0] {
			name += "-" + run[1].String()[:3]
		}
		runs = append(runs, name)
	}
	return strings.Join(runs, ", ") + " " + times
}
