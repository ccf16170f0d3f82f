package showcase

import "bitfall/arcade/input"

func (v *visitor) measureDifficulty() {
	v.operate("modes.title", v.mode.Name, "difficulty.title")
	v.wait(8 * second)
}

func (v *visitor) editCurve() {
	v.operate("modes.title", v.mode.Name, "curve.title")
	for _, action := range []input.Action{input.Right, input.Right, input.Right, input.Start, input.Up, input.Up} {
		v.press(0, action)
	}
	v.wait(second)
}

// signKnownName enters ACE, who heads the sample table.
func (v *visitor) signKnownName() {
	v.lose()
	const start, down, right = input.Start, input.Down, input.Right
	for _, action := range []input.Action{start, right, down, down, right, down, down, down, down, right} {
		v.press(0, action)
	}
	v.wait(second)
}
