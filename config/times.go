package config

import (
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // so that a config does not break on a machine that lacks the zones

	"bitfall/arcade/hours"
	"bitfall/config/lenient"
)

// timeOfDay is kept as the time since midnight.
func timeOfDay(target *time.Duration) field {
	const allowed = `a time of day, such as "05:00"`
	return field{
		read: store(target, func(n *lenient.Node) (time.Duration, problems) {
			at, ok := hours.ParseTime(n.Text)
			if n.Kind != lenient.Scalar || !ok {
				return 0, refuseValue(n, "is no time of day", allowed)
			}
			return at % hours.Day, nil
		}),
		literal: func() string { return lenient.Quote(hours.FormatTime(*target)) },
		allowed: allowed,
		shape:   schema{Type: "string"},
	}
}

func week(target *hours.Week) field {
	allowed := fmt.Sprintf(`a list of up to %d ranges such as "Mon-Fri 17:00-19:00", "22:00-02:00" or "Sun"`,
		hours.MaxRanges)
	one := func(n *lenient.Node) (hours.Range, problems) {
		r, err := hours.ParseRange(n.Text)
		if err != nil {
			return r, refuseValue(n, "cannot be read: "+err.Error(), allowed)
		}
		return r, nil
	}
	return field{
		read: store(target, func(n *lenient.Node) (hours.Week, problems) {
			// Not Words: split at its comma, "Sat, Sun 10:00-12:00" would take in all of Saturday.
			items := n.Elements()
			if n.Kind == lenient.Scalar && strings.TrimSpace(n.Text) == "" {
				items = nil
			}
			ranges, bad := eachUpTo(hours.MaxRanges, n, items, allowed, one)
			return hours.WeekOf(ranges...), bad
		}),
		literal: func() string {
			return listLiteral(target.Ranges(), func(r hours.Range) string { return lenient.Quote(r.String()) })
		},
		allowed: allowed,
		shape:   schema{Type: "array", Items: &schema{Type: "string"}, MaxItems: hours.MaxRanges},
	}
}

// timeZone is nil for the machine's own.
func timeZone(target **time.Location) field {
	const allowed = `a zone such as "Europe/Berlin" or "America/New_York", or "" for the machine's`
	return field{
		read: store(target, func(n *lenient.Node) (*time.Location, problems) {
			name := strings.ReplaceAll(strings.TrimSpace(n.Text), " ", "_")
			zone, err := time.LoadLocation(name)
			switch {
			case err != nil || n.Kind != lenient.Scalar:
				return nil, refuseValue(n, "is no time zone", allowed)
			case name == "" || zone == time.Local:
				return nil, nil
			default:
				return zone, nil
			}
		}),
		literal: func() string {
			if *target == nil {
				return lenient.Quote("")
			}
			return lenient.Quote((*target).String())
		},
		allowed: allowed,
		shape:   schema{Type: "string"},
	}
}
