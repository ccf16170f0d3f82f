package input

import (
	"slices"

	"bitfall/arcade/text"
)

// label is what a player calls a control.
type label struct {
	name    text.Message
	english string
	// stick is the whole that a control for Left is part of.
	stick text.Message
	// onUp says that the control is Up too.
	onUp bool
	// drops says that the control is bound to Drop, whatever the player chose for up.
	drops bool
}

// ControlName returns a short name for a player's control for an action, or the
// zero Message if nothing attached is bound to it. It prefers the operator's name, then the device
// that the player last used, then the seat's joystick. It does not allocate.
func (p *Panel) ControlName(seat int, action Action) text.Message { return p.label(seat, action).name }

// Label is ControlName in English capitals. It does not allocate.
func (p *Panel) Label(seat int, action Action) string { return p.label(seat, action).english }

func (p *Panel) label(seat int, action Action) label {
	for _, d := range [...]*device{p.seats[seat].inUse, p.seating[seat]} {
		if d != nil && !d.labels[seat][action].name.IsZero() {
			return d.labels[seat][action]
		}
	}
	// Joysticks come before the keyboard, which a cabinet may not have.
	for _, d := range slices.Backward(p.devices) {
		if found := d.labels[seat][action]; !found.name.IsZero() {
			return found
		}
	}
	return label{}
}

// setLabels names each action after the first of its controls that the device has.
func (p *Panel) setLabels(d *device, routes, bound []entry) {
	d.labels = [Seats][actionCount]label{}
	for _, e := range routes {
		for seat := range Seats {
			if l := &d.labels[seat][e.action]; l.name.IsZero() && (e.seat == seat || e.seat == NoSeat) {
				*l = p.labelOf(e, &p.settings.Players[seat], bound)
			}
		}
	}
}

func (p *Panel) labelOf(e entry, player *Player, bound []entry) label {
	l := label{onUp: e.alsoBound(Up, bound), drops: e.alsoBound(Drop, bound)}
	action := e.action
	if l.onUp {
		// A drop on the stick is no button, whatever the operator calls the drop button.
		action = Up
	}
	if l.name = player.called(action); l.name.IsZero() {
		l.name = p.nameOf(e.control, action)
	}
	l.english = l.name.String()
	if action == Left {
		l.stick = player.stickOf(l.name)
	}
	return l
}

// nameOf names a control that is bound to an action. An axis or hat bound to a direction
// is called by that direction: the second stick of a two-player board, or one mounted sideways.
func (p *Panel) nameOf(c control, action Action) text.Message {
	switch {
	case c.kind == keyControl:
		return p.keyLabel(c.index)
	case directions.Has(action) && (c.kind == axisControl || c.kind == hatControl):
		return stickLabel(0, action)
	default:
		return c.joystickLabel()
	}
}

// joystickLabel is the name of a control other than a key. Players count buttons from 1.
func (c control) joystickLabel() text.Message {
	index := int(c.index)
	switch {
	case c.kind == buttonControl:
		return text.New("controls.joystick.button", text.Digits("number", index+1))
	case c.kind == hatControl:
		return stickLabel(0, [...]Action{hatUp: Up, hatRight: Right, hatDown: Down, hatLeft: Left}[c.side])
	case c.kind == padButtonControl:
		return text.New(padButtons()[index].label)
	case c.kind == padAxisControl && index >= firstTrigger:
		return text.New([...]text.ID{"controls.pad.lefttrigger", "controls.pad.righttrigger"}[index-firstTrigger])
	case c.isStick():
		return stickLabel(index/2, [2][2]Action{{Left, Right}, {Up, Down}}[index%2][c.side-minus])
	default:
		return text.New("controls.joystick.axis", text.Digits("number", index), text.Word("sign", c.side.String()))
	}
}

func stickLabel(stick int, direction Action) text.Message {
	return text.New([...][Up + 1]text.ID{
		{"controls.joystick.left", "controls.joystick.right", "controls.joystick.down", "controls.joystick.up"},
		{
			"controls.joystick.second_left", "controls.joystick.second_right",
			"controls.joystick.second_down", "controls.joystick.second_up",
		},
	}[stick][direction])
}
