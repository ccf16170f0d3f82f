package plan

import (
	"bitfall/arcade/bot/internal/reach"
	"bitfall/arcade/engine"
)

// GravityAt is how to allow for gravity in pieces still to come, with a hand that takes pressTicks for a press.
func GravityAt(pace engine.Pace, pressTicks int) reach.Gravity {
	perPress := int(16 * int64(pressTicks) * pace.Speed.Rows / pace.Speed.Ticks)
	if pace.LockDelay <= pressTicks {
		// Past four rows a press nothing can be steered, and the best guess is that most things can.
		return reach.Gravity{PerPress: min(perPress, 4*16)}
	}
	// A piece that lands can still be steered, so gravity only matters once it beats the hand to the stack.
	return reach.Gravity{Instant: perPress >= 2*16}
}

// SinkTicks estimates the time that a soft drop takes over sixteen rows.
func SinkTicks(speed engine.Speed) int {
	const softFactor, slowest = 20, 16 * 30
	return int(min(16*speed.Ticks/(softFactor*speed.Rows), slowest))
}

// RestTicks is how many ticks a piece that has landed can still be steered in.
func RestTicks(pace engine.Pace) int {
	if pace.LockDelay == 0 {
		return int(pace.Speed.Ticks / pace.Speed.Rows)
	}
	return pace.LockDelay - 1
}
