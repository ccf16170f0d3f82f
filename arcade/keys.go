package arcade

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
)

const (
	exitHoldTicks  = engine.TicksPerSecond
	chordHoldTicks = 3 * engine.TicksPerSecond
	// A direction held in a menu repeats after menuRepeatDelay ticks, then every menuRepeatTicks.
	menuRepeatDelay = 20
	menuRepeatTicks = 5
)

// heldKeys times the controls that act by being held.
type heldKeys struct {
	exit, chord int
}

// anySeatHolds reports whether one player holds all of the actions.
func (c *Cabinet) anySeatHolds(actions ...input.Action) bool {
	all := input.SetOf(actions...)
	for seat := range c.in.Seats {
		if c.in.Seats[seat].Held&all == all {
			return true
		}
	}
	return false
}

// heldFor counts a hold, and reports the tick on which it reaches length.
func heldFor(count *int, held bool, length int) bool {
	if !held {
		*count = 0
		return false
	}
	*count = min(*count+1, length+1)
	return *count == length
}

func (c *Cabinet) watchExit() {
	held := c.in.Held.Has(input.Exit) || c.anySeatHolds(input.Coin, input.Start)
	if heldFor(&c.keys.exit, held && !c.testingInputs(), exitHoldTicks) {
		c.RequestExit()
	}
	if limit := ticks(c.settings.Cabinet.ExitAfterIdle); limit > 0 && c.idle >= limit && c.view.Screen.Attract() {
		c.done = true
	}
}

// playersMayConfigure reports whether players' controls may lead to the settings at all.
// In a locked cabinet they may only lead to the PIN.
func (c *Cabinet) playersMayConfigure() bool {
	return c.settings.Cabinet.AllowExit || c.settings.Cabinet.PIN != ""
}

func (c *Cabinet) wantsOperator() bool {
	switch c.state.(type) {
	case *operator, *pinEntry, *wizard, *viewer, *fault:
		return false
	}
	chord := c.visit == nil && c.settings.Cabinet.OperatorChord && c.playersMayConfigure() &&
		c.anySeatHolds(input.Down, input.CCW, input.CW)
	return heldFor(&c.keys.chord, chord, chordHoldTicks) || c.in.Pressed.Has(input.Operator)
}

// repeater turns a held direction into repeated presses, for menus.
type repeater struct{ held int }

// presses returns this tick's presses, with repeats.
func (r *repeater) presses(held, pressed input.ActionSet) input.ActionSet {
	directions := held & input.SetOf(input.Left, input.Right, input.Up, input.Down)
	switch {
	case pressed != 0:
		r.held = 1
	case directions == 0:
		r.held = 0
	case r.held > 0:
		// Only a press made in this menu repeats, not one left over from a game.
		if r.held++; r.held > menuRepeatDelay && (r.held-menuRepeatDelay)%menuRepeatTicks == 1 {
			return directions
		}
	}
	return pressed
}

// confirms reports whether the presses include Start or any of a player's buttons.
func confirms(pressed input.ActionSet) bool {
	return pressed&input.SetOf(input.Start, input.CCW, input.CW, input.Drop, input.Hold) != 0
}

// axis is -1, 0 or 1, for a pair of opposite actions.
func axis(pressed input.ActionSet, minus, plus input.Action) int {
	switch {
	case pressed.Has(minus):
		return -1
	case pressed.Has(plus):
		return 1
	default:
		return 0
	}
}

// allSeats merges the players' controls, for screens that either may work.
func (c *Cabinet) allSeats() (held, pressed input.ActionSet) {
	for seat := range c.in.Seats {
		held |= c.in.Seats[seat].Held
		pressed |= c.in.Seats[seat].Pressed
	}
	return held, pressed
}
