package config

import (
	"time"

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
		literal: func() string { return quote(hours.FormatTime(*target)) },
		allowed: allowed,
		shape:   schema{Type: "string"},
	}
}
