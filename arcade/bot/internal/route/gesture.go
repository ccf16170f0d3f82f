package route

import "bitfall/arcade/engine"

const (
	sideways = engine.Left | engine.Right
	turns    = engine.CW | engine.CCW
	// maxTicks is the longest way that is considered.
	maxTicks = 600
)

type action uint8

const (
	// prepare presses buttons between pieces, and waits until the next is about to enter.
	prepare action = iota
	// enter lets the piece in.
	enter
	tap
	// ride keeps a direction held until it repeats.
	ride
	// sink lowers the piece by soft drop. drift leaves the last row to gravity, for rules where Down locks.
	sink
	drift
)

// gesture is one purposeful use of the controls, some ticks long.
type gesture struct {
	action action
	// button is tapped, or is the turn to prepare. keep stays held throughout.
	button, keep engine.Buttons
	// count is the rows to sink, or the turns to prepare.
	count int8
	// swap prepares a hold.
	swap bool
}

// actor makes gestures on a copy of the game.
type actor struct {
	game engine.Game
	progress
	// stopped is set once the piece has locked, or the game or the time allowed has ended.
	stopped bool
	steps   int
	// script records the buttons, unless it is nil.
	script []engine.Buttons
}

// progress is what a way has taken so far.
type progress struct {
	hand           Hand
	ticks, presses int16
}

func (a *actor) step(held engine.Buttons) {
	if a.stopped {
		return
	}
	if a.hand.Move(held) {
		a.presses++
	}
	a.game.Step(held)
	a.ticks++
	a.steps++
	if a.script != nil {
		a.script = append(a.script, held)
	}
	a.stopped = a.game.Report().Signals.Has(engine.Locked|engine.Ended) || a.ticks == maxTicks
}

// placed reports whether the last tick locked the piece without losing the game.
func (a *actor) placed() bool {
	return a.game.Report().Signals.Has(engine.Locked) && a.game.Phase() != engine.ToppedOut
}

func (a *actor) falling() bool { return a.game.Phase() == engine.Falling }

// piece is the piece in play.
func (a *actor) piece() engine.Piece {
	p, _ := a.game.Piece()
	return p
}

// make plays a gesture, and reports whether it was carried through.
func (a *actor) make(g gesture) bool {
	switch g.action {
	case prepare:
		return a.prepare(g)
	case enter:
		a.step(a.hand.Held)
		return true
	case tap:
		return a.press(g.button, g.keep)
	case ride:
		return a.ride(g.keep)
	default:
		return a.sink(g)
	}
}

// press waits for the hand and presses a button. A turn prepared for the entry stays held through it.
func (a *actor) press(button, keep engine.Buttons) bool {
	for !a.stopped {
		held := keep
		if !a.falling() {
			held |= a.hand.Held & turns &^ button
		}
		if a.hand.CanPress(button) {
			a.step(held | button)
			return true
		}
		a.step(held)
	}
	return false
}

func (a *actor) prepare(g gesture) bool {
	if g.keep != 0 {
		a.press(g.keep, 0)
	}
	if g.swap {
		a.press(engine.Hold, g.keep)
	}
	for range g.count {
		a.press(g.button, g.keep)
	}
	for !a.stopped && !a.falling() && a.game.TicksToEntry() > 0 {
		a.step(g.keep | g.button)
	}
	return !a.stopped && !a.falling()
}

func (a *actor) ride(direction engine.Buttons) bool {
	delay, every := a.game.AutoRepeat()
	for range max(delay, every) + 1 {
		a.step(direction)
		if a.game.Report().Signals.Has(engine.Shifted) {
			return true
		}
	}
	return false
}

func (a *actor) sink(g gesture) bool {
	goal := a.piece().Y - g.count
	release := goal
	if g.action == drift {
		release++
	}
	for !a.stopped && a.piece().Y > goal {
		if a.piece().Y > release && (a.hand.Held.Has(engine.Down) || a.hand.CanPress(engine.Down)) {
			a.step(engine.Down)
		} else {
			a.step(0)
		}
	}
	return !a.stopped
}
