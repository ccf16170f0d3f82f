// Package screen says what the cabinet asks of whatever is on its screen.
package screen

import "bitfall/arcade/internal/model"

// State is one screen, or a run of them.
type State interface {
	// Update runs one tick and returns the next state, itself to stay.
	Update() State
	// Show describes the state. It changes nothing.
	Show(*model.View)
	Traits() Traits
}

// Traits is how the cabinet must behave around a state.
type Traits struct {
	// Idle says that nobody is there, so the program may exit by itself.
	Idle bool
	// Operator marks the operator's screens. The service switch moves their cursor, and new prices wait for them.
	Operator bool
	// TestsInputs says that controls are being tried or learned, and must not do their usual jobs.
	TestsInputs bool
	// Unstoppable is a game that the operator's menu may not hold up.
	Unstoppable bool
	// Standalone has no cabinet behind it: no operator menu, and nothing to go back to after a panic.
	Standalone bool
}

// Route makes the state to go to. It lets one screen lead to another without knowing it.
type Route func() State
