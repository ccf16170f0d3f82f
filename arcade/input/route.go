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
	rank   rank // set by routes
}

// entries yields every binding.
func (s *Settings) entries(yield func(entry) bool) {
	for seat := NoSeat; seat < Seats; seat++ {
		for action, list := range s.bindings(seat) {
			for _, b := range list {
				if !yield(entry{Binding: b, seat: seat, action: Action(action)}) {
					return
				}
			}
		}
	}
}

// routes returns the bindings that a device obeys when it sits in the given seat.
func (s *Settings) routes(d *device, seat int) []entry {
	reaching := s.reaching(d, seat)
	return slices.DeleteFunc(slices.Clone(reaching), func(e entry) bool {
		return slices.ContainsFunc(reaching, func(other entry) bool { return d.loses(e, other) })
	})
}

// reaching returns the bindings that apply to a device, before any has taken its switch from another.
func (s *Settings) reaching(d *device, seat int) (found []entry) {
	own := s.ownFamily(d, seat)
	for e := range s.entries {
		applies := e.seat == seat || e.seat == NoSeat
		if !e.device.isZero() {
			applies = e.device.matches(d.Identity, seat)
		}
		switch {
		case d.contact(e.control) == nil:
		case e.control.kind == keyControl:
			found = append(found, e)
		case applies:
			e.rank = s.rankOn(d, own, e)
			if e.rank != ignored {
				found = append(found, e)
			}
		}
	}
	return found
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
	all := make([][]entry, len(p.devices))
	for i, d := range p.devices {
		all[i] = p.settings.routes(d, p.seating.of(d))
	}
	fromJoysticks := slices.Concat(all[1:]...)
	for i, d := range p.devices {
		d.configured = d.class == gamepadClass || p.settings.names(d.Identity) ||
			slices.Contains(p.memory.Configured, d.model())
		d.noStart = p.lacksStart(d, fromJoysticks)
		routes := all[i]
		if d.noStart {
			routes = append(routes, p.spareButtons(d, routes)...)
		}
		bound := routes
		routes = p.withUpDrops(bound)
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
		p.setLabels(d, routes, bound)
	}
}

// lacksStart reports whether a seat's Start is meant to be on its joystick, and no joystick has that control.
func (p *Panel) lacksStart(d *device, fromJoysticks []entry) bool {
	seat := p.seating.of(d)
	if seat == NoSeat {
		return false
	}
	meant := slices.ContainsFunc(p.settings.Players[seat].Bindings[Start], func(b Binding) bool {
		return !b.IsKey() && b.device.isZero()
	})
	return meant && !slices.ContainsFunc(fromJoysticks, func(e entry) bool { return e.seat == seat && e.action == Start })
}

// spareButtons binds to Start the buttons of a seated joystick that do nothing.
func (p *Panel) spareButtons(d *device, routes []entry) (spare []entry) {
	for _, c := range d.contacts[buttonControl] {
		if !slices.ContainsFunc(routes, func(e entry) bool { return d.switchOf(e.control) == c.control }) {
			spare = append(spare, entry{Binding: Binding{control: c.control}, seat: p.seating.of(d), action: Start})
		}
	}
	return spare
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
