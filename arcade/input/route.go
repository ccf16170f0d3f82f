package input

import "slices"

// target is what a control does.
type target struct {
	seats   [Seats]ActionSet
	cabinet ActionSet
}

// of returns a seat's actions, or the cabinet's for NoSeat.
func (t *target) of(seat int) *ActionSet {
	if seat == NoSeat {
		return &t.cabinet
	}
	return &t.seats[seat]
}

func (t target) paysIn() bool {
	return (t.seats[0]|t.seats[1]|t.cabinet)&SetOf(Coin, Service) != 0
}

// entry is a binding with its place in the settings.
type entry struct {
	Binding
	seat   int
	action Action
}

// entries yields every binding.
func (s *Settings) entries(yield func(entry) bool) {
	for seat := NoSeat; seat < Seats; seat++ {
		for action, list := range s.bindings(seat) {
			for _, b := range list {
				if !yield(entry{b, seat, Action(action)}) {
					return
				}
			}
		}
	}
}

// routes returns the bindings that reach a device sitting in the given seat.
// A binding that names the device takes its control away from those that do not.
func (s *Settings) routes(d *device, seat int) []entry {
	var found []entry
	var claimed []control
	readRaw := !d.gamepad || seat != NoSeat && !s.usesPads(seat)
	for e := range s.entries {
		switch {
		case d.contact(e.control) == nil:
		case e.control.kind == keyControl:
			found = append(found, e)
		case !e.device.isZero():
			if e.device.matches(d.Identity, seat) {
				found, claimed = append(found, e), append(claimed, e.control)
			}
		case (e.seat == seat || e.seat == NoSeat) && (readRaw || e.control.family() == padFamily):
			found = append(found, e)
		}
	}
	return slices.DeleteFunc(found, func(e entry) bool {
		return e.device.isZero() && slices.Contains(claimed, e.control)
	})
}

func (s *Settings) usesPads(seat int) bool {
	for e := range s.entries {
		if e.seat == seat && e.control.family() == padFamily {
			return true
		}
	}
	return false
}

// names reports whether a pin or a binding picks out this joystick.
func (s *Settings) names(id Identity) bool {
	for e := range s.entries {
		if e.device.matches(id, NoSeat) {
			return true
		}
	}
	return slices.ContainsFunc(s.Players[:], func(p Player) bool { return p.Device.matches(id, NoSeat) })
}

// reroute works out what every control does, after a change of settings or seats.
func (p *Panel) reroute() {
	for _, d := range p.devices {
		routes := p.settings.routes(d, p.seating.of(d))
		targets := make(map[control]target, len(routes))
		for _, e := range routes {
			t := targets[e.control]
			*t.of(e.seat) |= SetOf(e.action)
			targets[e.control] = t
		}
		for c := range d.all {
			if t := targets[c.control]; t != c.target {
				if c.down {
					p.silence(c)
				}
				c.target = t
			}
		}
		d.setLabels(routes)
		d.configured = d.gamepad || p.settings.names(d.Identity) || slices.Contains(p.memory.Configured, d.model())
	}
}

// plays reports whether any of the device's controls does more for a seat than pay.
func (d *device) plays(seat int) bool {
	for c := range d.all {
		if c.target.seats[seat]&^SetOf(Coin) != 0 {
			return true
		}
	}
	return false
}
