package input

import (
	"fmt"
	"strings"

	"bitfall/arcade/spelling"
	"bitfall/arcade/text"
)

// A gamepad's controls, numbered as SDL numbers them.
const (
	// PadButtons is the number of buttons that a gamepad can have.
	PadButtons = 21
	// PadAxes is the number of axes that a gamepad can have.
	PadAxes = 6

	padA         = 0
	padBack      = 4
	padStart     = 6
	padUp        = 11
	padRight     = 14
	firstTrigger = 4
)

// padButton gives a button's name in SDL's mappings, and its label for players.
type padButton struct {
	name  string
	label text.ID
}

func padButtons() [PadButtons]padButton {
	return [...]padButton{
		{"a", "controls.pad.a"}, {"b", "controls.pad.b"}, {"x", "controls.pad.x"}, {"y", "controls.pad.y"},
		{"back", "controls.pad.back"}, {"guide", "controls.pad.guide"}, {"start", "controls.pad.start"},
		{"leftstick", "controls.pad.leftstick"}, {"rightstick", "controls.pad.rightstick"},
		{"leftshoulder", "controls.pad.leftshoulder"}, {"rightshoulder", "controls.pad.rightshoulder"},
		{"dpup", "controls.pad.dpup"}, {"dpdown", "controls.pad.dpdown"}, {"dpleft", "controls.pad.dpleft"},
		{"dpright", "controls.pad.dpright"}, {"misc1", "controls.pad.misc1"}, {"paddle1", "controls.pad.paddle1"},
		{"paddle2", "controls.pad.paddle2"}, {"paddle3", "controls.pad.paddle3"},
		{"paddle4", "controls.pad.paddle4"}, {"touchpad", "controls.pad.touchpad"},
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
func parsePad(written string) (control, error) {
	name, half, signed := cutSign(written)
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
			!signed && (name == padName(c) || name == squeeze(c.joystickLabel().String())):
			return c, nil
		case c.side == minus && name == padAxisName(c.index) && !signed:
			return control{}, fmt.Errorf(`a stick's axis has two halves; write "pad %[1]s-" or "pad %[1]s+"`, name)
		}
	}
	if guess, ok := spelling.Nearest(name, names, squeeze); ok && len(name) > 2 {
		return control{}, fmt.Errorf(`a gamepad has no %q; did you mean "pad %s"?`, written, guess)
	}
	return control{}, fmt.Errorf("a gamepad has no %q; use one of %s", written, strings.Join(names, ", "))
}
