// Package controls reads a tick's controls as menus do.
package controls

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/text"
)

const (
	// ChordTicks is how long a chord must be held.
	ChordTicks = 3 * engine.TicksPerSecond
	// A direction held in a menu repeats after repeatDelay ticks, then every repeatTicks.
	repeatDelay = 20
	repeatTicks = 5
)

// Confirms reports whether the presses include Start or any of a player's buttons.
func Confirms(pressed input.ActionSet) bool {
	return pressed&input.SetOf(input.Start, input.CCW, input.CW, input.Drop, input.Hold) != 0
}

// AsksToPlay reports whether someone at an empty seat has pressed Start or, on a panel that has none, any button.
// With down held, that button may be the beginning of the operator's chord.
func AsksToPlay(seat *input.SeatFrame) bool {
	return seat.Pressed.Has(input.Start) || seat.TappedWithoutStart && !seat.Held.Has(input.Down)
}

// Names gives what a player calls a seat's control for an action, or nothing if it has none.
type Names func(seat int, action input.Action) text.Message

// Axis is -1, 0 or 1, for a pair of opposite actions.
func Axis(pressed input.ActionSet, minus, plus input.Action) int {
	switch {
	case pressed.Has(minus):
		return -1
	case pressed.Has(plus):
		return 1
	default:
		return 0
	}
}

// Wrap keeps a cursor within 0 to n-1, going round at the ends.
func Wrap(i, n int) int { return (i%n + n) % n }

// Merged joins the players' controls, for screens that either may work.
func Merged(in *input.Frame) (held, pressed input.ActionSet) {
	for seat := range in.Seats {
		held |= in.Seats[seat].Held
		pressed |= in.Seats[seat].Pressed
	}
	return held, pressed
}

// Coins counts the pulses of every slot.
func Coins(in *input.Frame) (pulses int) {
	for seat := range in.Seats {
		pulses += in.Seats[seat].Coins
	}
	return pulses
}

// OneSeatHolds reports whether one player holds all of the actions.
func OneSeatHolds(in *input.Frame, actions ...input.Action) bool {
	all := input.SetOf(actions...)
	for seat := range in.Seats {
		if in.Seats[seat].Held&all == all {
			return true
		}
	}
	return false
}

// Hold times a control that acts by being held.
type Hold struct{ ticks int }

// Advance counts one tick, and reports the one on which the hold reaches length.
func (h *Hold) Advance(held bool, length int) bool {
	if !held {
		h.ticks = 0
		return false
	}
	h.ticks = min(h.ticks+1, length+1)
	return h.ticks == length
}

// Repeater turns a held direction into repeated presses.
type Repeater struct{ held int }

// Presses returns this tick's presses, with repeats. Only a press that it saw repeats, not one left over from a game.
func (r *Repeater) Presses(held, pressed input.ActionSet) input.ActionSet {
	directions := held & input.SetOf(input.Left, input.Right, input.Up, input.Down)
	switch {
	case pressed != 0:
		r.held = 1
	case directions == 0:
		r.held = 0
	case r.held > 0:
		r.held++
		if r.held > repeatDelay && (r.held-repeatDelay)%repeatTicks == 1 {
			return directions
		}
	}
	return pressed
}

// Repeating reports whether this tick's presses, if any, are repeats.
func (r *Repeater) Repeating() bool { return r.held > 1 }
