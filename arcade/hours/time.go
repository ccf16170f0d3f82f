// Package hours reads and writes times of day, and stretches of the week such as "Fri-Sat 22:00-02:00".
package hours

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Day is the length of a day on the wall clock.
const Day = 24 * time.Hour

const timePattern = `(\d{1,2})(?:[:.h](\d\d)(?::00)?|h)?\s*(am|pm)?`

// ParseTime reads "05:00", "5", "5.30" or "5:30 pm" as the time since midnight. "24:00" is a whole Day.
func ParseTime(written string) (time.Duration, bool) {
	parts := regexp.MustCompile(`^` + timePattern + `$`).FindStringSubmatch(strings.ToLower(strings.TrimSpace(written)))
	if parts == nil {
		return 0, false
	}
	hour, _ := strconv.Atoi(parts[1])
	minute, _ := strconv.Atoi(parts[2]) // none is 0
	if half := parts[3]; half != "" {
		if hour < 1 || hour > 12 {
			return 0, false
		}
		hour %= 12
		if half == "pm" {
			hour += 12
		}
	}
	at := time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute
	return at, minute < 60 && at <= Day
}

// FormatTime writes a time since midnight as "05:00".
func FormatTime(at time.Duration) string {
	return fmt.Sprintf("%02d:%02d", int(at/time.Hour), int(at%time.Hour/time.Minute))
}

// SinceMidnight is the time of day that t shows in its own zone, in whole minutes.
func SinceMidnight(t time.Time) time.Duration {
	hour, minute, _ := t.Clock()
	return time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute
}
