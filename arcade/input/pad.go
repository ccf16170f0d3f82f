package input

import (
	"fmt"
	"strings"

	"bitfall/arcade/spelling"
)

// A gamepad's controls, numbered as SDL numbers them.
const (
	// PadButtons is the number of buttons that a gamepad can have.
	PadButtons = 21
	// PadAxes is the number of axes that a gamepad can have.
	PadAxes = 6

	padUp        = 11
	padRight     = 14
	firstTrigger = 4
)

// padButton gives a button's name in SDL's mappings, and its label for players.
type padButton struct{ name, label string }

func padButtons() [PadButtons]padButton {
	return [...]padButton{
		{"a", "A"}, {"b", "B"}, {"x", "X"}, {"y", "Y"},
		{"back", "BACK"}, {"guide", "GUIDE"}, {"start", "START"},
		{"leftstick", "L3"}, {"rightstick", "R3"}, {"leftshoulder", "LB"}, {"rightshoulder", "RB"},
		{"dpup", "D-PAD UP"}, {"dpdown", "D-PAD DOWN"}, {"dpleft", "D-PAD LEFT"}, {"dpright", "D-PAD RIGHT"},
		{"misc1", "SHARE"}, {"paddle1", "P1"}, {"paddle2", "P2"}, {"paddle3", "P3"}, {"paddle4", "P4"},
		{"touchpad", "TOUCHPAD"},
	}
}

func padAxisName(index uint16) string {
	return [PadAxes]string{"leftx", "lefty", "rightx", "righty", "lefttrigger", "righttrigger"}[index]
}

func padName(c control) string {
	switch {
	case c.kind == padButtonControl:
		return padButtons()[c.index].name
	case c.index >= firstTrigger:
		return padAxisName(c.index)
	default:
		return padAxisName(c.index) + c.side.String()
	}
}

func padControls() []control {
	var all []control
	for i := range uint16(PadButtons) {
		all = append(all, control{kind: padButtonControl, index: i})
	}
	for i := range uint16(PadAxes) {
		if i < firstTrigger {
			all = append(all, control{kind: padAxisControl, index: i, side: minus})
		}
		all = append(all, control{kind: padAxisControl, index: i, side: plus})
	}
	return all
}

// parsePad reads a gamepad control by SDL's name or by its label.
func parsePad(text string) (control, error) {
	name, half, signed := cutSign(text)
	switch name {
	case "select":
		name = "back"
	case "up", "down", "left", "right":
		name = "dp" + name
	}
	var names []string
	for _, c := range padControls() {
		names = append(names, padName(c))
		switch {
		case c.isAxis() && name == padAxisName(c.index) && signed && half == c.side,
			!signed && (name == padName(c) || name == squeeze(c.label())):
			return c, nil
		case c.side == minus && name == padAxisName(c.index) && !signed:
			return control{}, fmt.Errorf(`a stick's axis has two halves; write "pad %[1]s-" or "pad %[1]s+"`, name)
		}
	}
	if guess, ok := spelling.Nearest(name, names, squeeze); ok && len(name) > 2 {
		return control{}, fmt.Errorf(`a gamepad has no %q; did you mean "pad %s"?`, text, guess)
	}
	return control{}, fmt.Errorf("a gamepad has no %q; use one of %s", text, strings.Join(names, ", "))
}
