package showcase

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
)

// browse stays on the list of modes, until the preview has a stack.
func (v *visitor) browse() {
	v.highlight(0)
	v.wait(5 * second)
}

// openOptions goes from the list of modes to the second of the options.
func (v *visitor) openOptions() {
	v.highlight(0)
	for _, action := range []input.Action{input.Right, input.Down, input.Right} {
		v.press(0, action)
	}
	v.wait(5 * second)
}

// chooseTogether has both seats on one mode.
func (v *visitor) chooseTogether() {
	v.highlight(0)
	v.highlight(1)
	v.wait(7 * second)
}

// playFirstPiece stops while the controls card is still whole.
func (v *visitor) playFirstPiece() {
	v.highlight(0)
	v.press(0, input.Start)
	v.wait(engine.ReadyTicks + second)
}

// beginTogether stops in the countdown of two games that have the same pieces.
func (v *visitor) beginTogether() {
	v.chooseTogether()
	v.press(0, input.Start)
	v.press(1, input.Start)
	v.wait(second)
}
