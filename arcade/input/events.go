package input

import "slices"

// Key reports that the key with this scancode went down or up. Repeats do nothing.
func (p *Panel) Key(scancode int, down bool) {
	p.set(p.keyboard().contact(control{kind: keyControl, index: uint16(scancode)}), down)
}

// KeyAlreadyDown reports a key that was down before the program could see it.
// It does nothing until it has been let go.
func (p *Panel) KeyAlreadyDown(scancode int) {
	if c := p.keyboard().contact(control{kind: keyControl, index: uint16(scancode)}); c != nil && !c.down {
		p.holdIgnored(c)
	}
}

// ReleaseKeys lets go of every key, for when their releases can no longer be seen.
func (p *Panel) ReleaseKeys() { p.releaseAll(p.keyboard()) }

// Button reports that a joystick's button went down or up.
func (p *Panel) Button(id DeviceID, index uint8, down bool) {
	p.set(p.contact(id, control{kind: buttonControl, index: uint16(index)}), down)
}

// PadButton reports that a gamepad's button went down or up.
func (p *Panel) PadButton(id DeviceID, index uint8, down bool) {
	p.set(p.contact(id, control{kind: padButtonControl, index: uint16(index)}), down)
}

// Hat reports a hat's new value: 1 up, 2 right, 4 down and 8 left, added together.
func (p *Panel) Hat(id DeviceID, index, value uint8) {
	// Up comes last, so that a diagonal never looks like a clean up.
	for _, down := range [...]bool{false, true} {
		for _, side := range [...]side{hatLeft, hatRight, hatDown, hatUp} {
			if side.inHat(value) == down {
				p.set(p.contact(id, control{kind: hatControl, index: uint16(index), side: side}), down)
			}
		}
	}
}

// Axis reports the new value of a joystick's axis.
func (p *Panel) Axis(id DeviceID, index uint8, value int16) {
	if d := p.joystick(id); d != nil && int(index) < len(d.axes) {
		d.axes[index] = value
		p.moveAxis(d, axisControl, index, value)
	}
}

// PadAxis reports the new value of a gamepad's axis.
func (p *Panel) PadAxis(id DeviceID, index uint8, value int16) {
	if d := p.joystick(id); d != nil && d.class != plainClass && index < PadAxes {
		p.moveAxis(d, padAxisControl, index, value)
	}
}

func (p *Panel) moveAxis(d *device, kind controlKind, index uint8, value int16) {
	// The half that the axis has left goes off before the other comes on.
	sides := [...]side{minus, plus}
	if value < 0 {
		sides = [...]side{plus, minus}
	}
	for _, side := range sides {
		c := d.contact(control{kind: kind, index: uint16(index), side: side})
		p.set(c, side.beyond(value, p.settings.DeadZone, c.down))
	}
}

// Polled says that the events reported since the last call were collected
// between two readings of a millisecond clock, which may wrap. SDL stamps an
// event when it is read, not when it happened, so this is all that is known of
// their timing. Without it, every tick is taken to be on time.
func (p *Panel) Polled(began, ended uint32) { p.clock.polled(began, ended) }

// Attach adds a joystick, and seats it if there is room.
func (p *Panel) Attach(id DeviceID, found Device) {
	p.Detach(id)
	d := newJoystick(id, found)
	for c := range d.all {
		if found.isOn(c.control, p.settings.DeadZone) {
			p.holdIgnored(c)
			c.resting = c.isAxis()
		}
	}
	p.devices = append(p.devices, d)
	p.fillSeats()
	for i := range p.seats {
		if s := &p.seats[i]; s.unplugged && d.plays(i) {
			s.playFrom(d)
		}
	}
}

// Detach removes a joystick and lets go of its controls.
func (p *Panel) Detach(id DeviceID) {
	d := p.joystick(id)
	if d == nil {
		return
	}
	p.releaseAll(d)
	d.gone = true
	p.devices = slices.DeleteFunc(p.devices, func(other *device) bool { return other == d })
	for i := range p.seats {
		s := &p.seats[i]
		if s.inUse == d {
			s.inUse, s.unplugged = nil, true
		}
		if p.seating[i] == d {
			p.seating[i] = nil
		}
	}
	p.fillSeats()
}

func (p *Panel) keyboard() *device { return p.devices[0] }

func (p *Panel) joysticks() []*device { return p.devices[1:] }

func (p *Panel) joystick(id DeviceID) *device {
	for _, d := range p.joysticks() {
		if d.id == id {
			return d
		}
	}
	return nil
}

func (p *Panel) contact(id DeviceID, c control) *contact {
	if d := p.joystick(id); d != nil {
		return d.contact(c)
	}
	return nil
}

func (p *Panel) releaseAll(d *device) {
	for c := range d.all {
		p.set(c, false)
	}
}
