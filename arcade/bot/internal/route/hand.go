package route

import "bitfall/arcade/engine"

// Hand is the buttons that a bot holds, and how soon it may press another.
type Hand struct {
	Held engine.Buttons
	// Rest is the ticks that must pass before the next press.
	Rest int16
	// Gap is the least ticks from one press to the next, whatever the buttons.
	Gap int16
}

// CanPress reports whether a button may go down in the next tick.
func (h *Hand) CanPress(b engine.Buttons) bool { return h.Rest == 0 && !h.Held.Has(b) }

// Move plays one tick with these buttons held, and reports whether that was a press.
func (h *Hand) Move(held engine.Buttons) (pressed bool) {
	pressed = held&^h.Held != 0
	h.Held, h.Rest = held, max(h.Rest-1, 0)
	if pressed {
		h.Rest = h.Gap - 1
	}
	return pressed
}
