package input

import "slices"

// plan is the seats and settings that a wizard's lessons lead to.
type plan struct {
	panel   *Panel
	lessons []lesson
	// main is the joystick that each player mostly used, if any. Both may have used the same.
	main     seating
	seating  seating
	settings Settings
}

func (w *Wizard) plan() *plan {
	p := &plan{panel: w.panel, lessons: w.lessons, seating: w.panel.seating, settings: w.panel.settings.clone()}
	for _, l := range slices.Backward(w.lessons) {
		if l.seat != NoSeat && l.action != Coin && l.contact.kind != keyControl {
			p.main[l.seat] = l.contact.device
		}
	}
	if !w.guarded {
		p.moveSeats()
	}
	pairs := p.upPairs()
	for _, l := range p.lessons {
		p.clearFor(l)
	}
	for _, l := range slices.Concat(p.lessons, pairs) {
		p.bind(l)
	}
	return p
}

// moveSeats gives each player the joystick they used. Player 1 gets one that both used.
func (p *plan) moveSeats() {
	for seat, d := range slices.Backward(p.main[:]) {
		from := p.seating.of(d)
		if d == nil || from == seat || seat > 0 && d == p.main[0] || !p.panel.mayMove(d, seat) {
			continue
		}
		if from != NoSeat {
			if p.seating[from] = p.seating[seat]; !p.panel.admits(from, p.seating[from]) {
				p.seating[from] = nil
			}
		}
		p.seating[seat] = d
	}
}

// upPairs gives a newly learned up the play actions that up had on that kind of
// device, unless the player chose one for it.
func (p *plan) upPairs() (pairs []lesson) {
	for _, up := range p.lessons {
		chosen := slices.ContainsFunc(p.lessons, func(l lesson) bool { return l.contact == up.contact && l.action != Up })
		if up.action != Up || chosen {
			continue
		}
		old := p.settings.bindings(up.seat)
		for _, a := range [...]Action{CCW, CW, Drop, Hold} {
			if slices.ContainsFunc(old[Up], func(b Binding) bool {
				return b.control.family() == up.contact.family() && slices.Contains(old[a], b)
			}) {
				pairs = append(pairs, lesson{question{up.seat, a}, up.contact})
			}
		}
	}
	return pairs
}

// clearFor removes the bindings that a lesson replaces: every other use of its
// control, and the player's old controls of the same kind for its action. An
// action that already had this control keeps its others, such as a pad's second stick.
func (p *plan) clearFor(l lesson) {
	d, known := l.contact.device, false
	// Each removal may uncover a binding that the removed one had taken the control from.
	for range 2 {
		for _, e := range p.settings.routes(d, p.seating.of(d)) {
			switch {
			case e.control != l.contact.control:
			case e.seat == l.seat && e.action == l.action:
				known = true
			case e.seat == NoSeat && l.seat == NoSeat && e.action == Exit && l.action == Pause:
			default:
				p.unbind(e.seat, e.action, func(b Binding) bool { return b == e.Binding })
			}
		}
	}
	if l.seat != NoSeat && (!known || p.shared(d)) {
		p.unbind(l.seat, l.action, func(b Binding) bool { return b.control.family() == l.contact.family() })
	}
}

func (p *plan) unbind(seat int, a Action, unwanted func(Binding) bool) {
	lists := p.settings.bindings(seat)
	lists[a] = slices.DeleteFunc(lists[a], unwanted)
}

// bind puts a lesson's control first in its action's list, where labels come from.
func (p *plan) bind(l lesson) {
	b := Binding{control: l.contact.control, device: p.nameFor(l)}
	p.unbind(l.seat, l.action, func(old Binding) bool { return old == b })
	lists := p.settings.bindings(l.seat)
	at := 0
	if l.action != Up && slices.ContainsFunc(p.lessons, func(up lesson) bool { return up.action == Up && up.contact == l.contact }) {
		at = len(lists[l.action]) // a button makes a better label than the stick
	}
	lists[l.action] = slices.Insert(lists[l.action], at, b)
}

func (p *plan) shared(d *device) bool { return p.main[0] == d && p.main[1] == d }

// nameFor returns the least that a binding must say to reach the lesson's device and no other.
func (p *plan) nameFor(l lesson) DeviceName {
	d := l.contact.device
	seat := p.seating.of(d)
	model := DeviceName{kind: byGUID, text: d.model()}
	if usb := d.USB(); usb != "" {
		model = DeviceName{kind: byUSB, text: usb}
	}
	hasTwin := slices.ContainsFunc(p.panel.joysticks(), func(other *device) bool {
		return other != d && model.matches(other.Identity, NoSeat)
	})
	own := seat != NoSeat && seat == l.seat && !p.shared(d)
	switch {
	case l.contact.kind == keyControl, own && (!d.gamepad || l.contact.family() == padFamily):
		return DeviceName{}
	case hasTwin && seat != NoSeat:
		return DeviceName{kind: bySeat, seat: seat}
	case hasTwin && d.Port != "":
		return DeviceName{kind: byPort, text: tidy(d.Port)}
	default:
		return model
	}
}

// lack returns a needed control that the plan would leave a player without. A
// player who showed any control must have them all on the devices they used,
// since a cabinet may have no others. Any other player must lose none.
func (p *plan) lack() (question, bool) {
	for seat := range Seats {
		var used []*device
		for _, l := range p.lessons {
			if l.seat == seat && l.action != Coin {
				used = append(used, l.contact.device)
			}
		}
		unmet := unmetNeeds(p.reach(&p.settings, seat, used))
		if used == nil {
			unmet = p.lost(seat, p.panel.joysticks()) | p.lost(seat, p.panel.devices)
		}
		_, lacked := p.panel.settings.Lacks(seat)
		if a, lacks := p.settings.Lacks(seat); lacks && !lacked {
			unmet |= SetOf(a)
		}
		for a := range actionCount {
			if unmet.Has(a) {
				return question{seat, a}, true
			}
		}
	}
	return question{}, false
}

// lost returns the needed actions that a player has on the given devices now, and would not have.
func (p *plan) lost(seat int, devices []*device) ActionSet {
	return unmetNeeds(p.reach(&p.settings, seat, devices)) &^ unmetNeeds(p.reach(&p.panel.settings, seat, devices))
}

// reach returns the actions that a player would have on the given devices.
func (p *plan) reach(settings *Settings, seat int, devices []*device) (has ActionSet) {
	for _, d := range devices {
		for _, e := range settings.routes(d, p.seating.of(d)) {
			if e.seat == seat {
				has |= SetOf(e.action)
			}
		}
	}
	return has
}

// install makes the plan the panel's own.
func (p *plan) install() {
	memory := &p.panel.memory
	for _, l := range p.lessons {
		if model := l.contact.device.model(); l.contact.kind != keyControl && !slices.Contains(memory.Configured, model) {
			memory.Configured, p.panel.memoryChanged = append(memory.Configured, model), true
		}
	}
	for seat, d := range p.seating {
		if d == nil && p.panel.seating[seat] != nil {
			memory.Seats[seat], p.panel.memoryChanged = Identity{}, true
		}
	}
	p.panel.settings = p.settings.clone()
	p.panel.reseat(p.seating)
}
