package input

import (
	"strings"
	"unicode/utf8"

	"bitfall/arcade/text"
)

// Color is the colour of a button on the panel.
type Color uint8

// The colours. NoColor is a button whose colour has not been given.
const (
	NoColor Color = iota
	Red
	Orange
	Yellow
	Green
	Blue
	Purple
	Pink
	White
	Black
	// Colors is how many there are.
	Colors
)

// String returns the colour's name in cabinet.toml.
func (c Color) String() string {
	return [Colors]string{"none", "red", "orange", "yellow", "green", "blue", "purple", "pink", "white", "black"}[c]
}

// Button is what a player calls a button of this colour, or the zero Message for NoColor.
func (c Color) Button() text.Message {
	return text.New([Colors]text.ID{
		"", "button.red", "button.orange", "button.yellow", "button.green", "button.blue", "button.purple",
		"button.pink", "button.white", "button.black",
	}[c])
}

// Marking is how the operator says that a button looks. With neither part, it is called after its binding.
type Marking struct {
	Name  string
	Color Color
}

// Markings holds those of the PlayButtons. Index it with an Action.
type Markings [Hold + 1]Marking

// PlayButtons lists the actions that are on push buttons in play, in the order in which a panel has them.
func PlayButtons() [4]Action { return [...]Action{CCW, CW, Drop, Hold} }

// Called is what players are told: the name, or else the colour, or else nothing. A lone letter is "BUTTON A".
func (m Marking) Called() text.Message {
	switch name := strings.ToUpper(m.Name); utf8.RuneCountInString(name) {
	case 0:
		return m.Color.Button()
	case 1:
		return text.New("button.lettered", text.Word("letter", name))
	default:
		return text.Verbatim(name)
	}
}

// PlainStick is the StickName that is translated. Any other is shown as it is.
const PlainStick = "stick"

// stickCalled is the operator's name for a whole stick, or nothing.
func (p *Player) stickCalled() text.Message {
	if strings.EqualFold(p.StickName, PlainStick) {
		return text.New("stick.plain")
	}
	return text.Verbatim(strings.ToUpper(p.StickName))
}

// called is the operator's name for the control of an action, or nothing.
func (p *Player) called(action Action) text.Message {
	switch {
	case playButtons.Has(action):
		return p.Markings[action].Called()
	case !directions.Has(action) || p.StickName == "":
		return text.Message{}
	case strings.EqualFold(p.StickName, PlainStick):
		return stickLabel(0, action)
	default:
		id := [...]text.ID{Left: "stick.left", Right: "stick.right", Down: "stick.down", Up: "stick.up"}[action]
		return text.New(id, text.Phrase("stick", p.stickCalled()))
	}
}

// stickOf names the whole of what a control for Left is part of, or nothing if that is separate keys.
func (p *Player) stickOf(left text.Message) text.Message {
	switch {
	case p.StickName != "":
		return p.stickCalled()
	case left.ID == "controls.joystick.left":
		return text.New("stick.plain")
	case left.ID == "controls.pad.dpleft":
		return text.New("stick.dpad")
	default:
		return text.Message{}
	}
}

// StickName names a seat's stick or d-pad as a whole, or is the zero Message for separate keys. It does not allocate.
func (p *Panel) StickName(seat int) text.Message { return p.label(seat, Left).stick }

// OnUp reports whether the control that ControlName gives for an action is the one that menus take for Up.
func (p *Panel) OnUp(seat int, action Action) bool { return p.label(seat, action).onUp }
