package model

import (
	"time"

	"bitfall/arcade/engine"
)

// Ticks is a length of time in whole ticks.
func Ticks(d time.Duration) int { return int(d.Milliseconds() * engine.TicksPerSecond / 1000) }

// SecondsLeft rounds up, so that a countdown shows 1 until it ends.
func SecondsLeft(ticks int) int {
	return (max(ticks, 0) + engine.TicksPerSecond - 1) / engine.TicksPerSecond
}
