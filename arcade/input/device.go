package input

import "slices"

// DeviceID tells one attached joystick from another. It need not survive a replug.
type DeviceID int32

// Device describes a joystick as it is found. Whatever is on at that moment is
// ignored until it has been let go.
type Device struct {
	Identity
	// Gamepad is set when SDL has a mapping for it, so that it has pad controls as well as raw ones.
	Gamepad bool
	// Mapping is that mapping, as SDL writes it. It says which raw control each pad control is.
	Mapping string
	// KnownPad is set when SDL knows it for a console's gamepad, whatever its mapping.
	KnownPad bool
	// Motor is set when it can rumble.
	Motor bool

	Buttons    []bool
	Hats       []uint8
	Axes       []int16
	PadButtons [PadButtons]bool
	PadAxes    [PadAxes]int16
}

// device is an attached joystick, or the one that stands for all keyboards.
type device struct {
	Identity
	id    DeviceID
	class class
	looks likeness
	// sources gives the raw control behind each pad control.
	sources map[control]control
	motor   bool
	// contacts holds one contact per key and button, four per hat and two per axis.
	contacts [padAxisControl + 1][]contact
	axes     []int16

	played     bool // pressed since it took its seat
	proven     bool // played, now or on an earlier day
	configured bool // surely a gamepad, named in the settings, or set up by the wizard
	noStart    bool // seated, but without the control that Start is bound to
	gone       bool
	labels     [Seats][actionCount]label
}

// contact is the live state of one control.
type contact struct {
	control
	device *device
	target target
	down   bool
	// ignored marks a contact that was already down when it got its target.
	ignored bool
	// resting marks one that is down when nobody touches it, such as the low end of a trigger.
	resting bool
	// pressedAt and releasedAt are ticks.
	pressedAt, releasedAt int64
	line                  pulseLine
}

func newKeyboard() *device {
	d := &device{}
	d.addContacts(keyControl, keyCount, whole)
	return d
}

func newJoystick(id DeviceID, found Device) *device {
	d := &device{
		Identity: found.Identity, id: id, motor: found.Motor, looks: found.looks(),
		axes: slices.Clone(found.Axes), sources: readMapping(found.Mapping),
	}
	d.class = classify(&found, d.sources)
	d.addContacts(buttonControl, len(found.Buttons), whole)
	d.addContacts(hatControl, len(found.Hats), hatUp, hatRight, hatDown, hatLeft)
	d.addContacts(axisControl, len(found.Axes), minus, plus)
	if found.Gamepad {
		d.addContacts(padButtonControl, PadButtons, whole)
		d.addContacts(padAxisControl, PadAxes, minus, plus)
	}
	return d
}

func (d *device) addContacts(kind controlKind, count int, sides ...side) {
	for index := range count {
		for _, side := range sides {
			c := control{kind: kind, index: uint16(index), side: side}
			d.contacts[kind] = append(d.contacts[kind], contact{control: c, device: d, releasedAt: -1})
		}
	}
}

// contact returns the state of a control, or nil if the device has no such control.
func (d *device) contact(c control) *contact {
	slot := int(c.index)
	switch {
	case c.kind == hatControl:
		slot = 4*slot + int(c.side-hatUp)
	case c.isAxis():
		slot = 2*slot + int(c.side-minus)
	}
	if slot >= len(d.contacts[c.kind]) {
		return nil
	}
	return &d.contacts[c.kind][slot]
}

// all yields every contact.
func (d *device) all(yield func(*contact) bool) {
	for _, contacts := range d.contacts {
		for i := range contacts {
			if !yield(&contacts[i]) {
				return
			}
		}
	}
}

// isOn reports whether a control was on when the joystick was found.
func (found *Device) isOn(c control, deadZone int) bool {
	switch c.kind {
	case buttonControl:
		return found.Buttons[c.index]
	case hatControl:
		return c.side.inHat(found.Hats[c.index])
	case axisControl:
		return c.side.beyond(found.Axes[c.index], deadZone, false)
	case padButtonControl:
		return found.PadButtons[c.index]
	default:
		return c.side.beyond(found.PadAxes[c.index], deadZone, false)
	}
}

func (s side) inHat(value uint8) bool { return value&(1<<(s-hatUp)) != 0 }

// beyond reports whether this half of an axis is on. It comes on past the dead
// zone and goes off a quarter nearer the centre, so a trembling value does not chatter.
func (s side) beyond(value int16, deadZone int, wasOn bool) bool {
	const fullTravel = 32767
	threshold := fullTravel * deadZone / 100
	if wasOn {
		threshold -= threshold / 4
	}
	if s == minus {
		return -int(value) > threshold
	}
	return int(value) > threshold
}
