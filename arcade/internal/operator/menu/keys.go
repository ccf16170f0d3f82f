package menu

import (
	"bitfall/arcade/input"
	"bitfall/arcade/internal/controls"
)

// Keys is one tick's presses, as the operator's screens understand them.
type Keys struct {
	// Vertical and Sideways come from a stick. Next and Choose are the two-button way.
	Vertical, Sideways int
	Next, Choose, Back bool
}

// ReadKeys takes the presses of either seat, and of the switches inside the coin door.
func ReadKeys(in *input.Frame, repeat *controls.Repeater) Keys {
	pressed := repeat.Presses(controls.Merged(in))
	return Keys{
		Vertical: controls.Axis(pressed, input.Up, input.Down),
		Sideways: controls.Axis(pressed, input.Left, input.Right),
		Next:     in.Service > 0 || pressed.Has(input.CW),
		Choose:   in.Pressed.Has(input.Operator) || pressed.Has(input.CCW) || pressed.Has(input.Start),
		Back:     in.Pressed.Has(input.Exit),
	}
}
