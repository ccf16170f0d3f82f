package input

import (
	"slices"

	"bitfall/arcade/text"
)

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

// noteOnUp says what the plan leaves a player's up doing in play, which no question showed.
func (p *plan) noteOnUp() (note text.Message) {
	before, after := &p.panel.settings, &p.settings
	for _, l := range p.lessons {
		if l.seat == NoSeat || l.action == Coin {
			continue
		}
		f, drop, turn := l.contact.family(), question{l.seat, Drop}, question{l.seat, CW}
		switch {
		case after.upAlso(drop, f):
			return text.New("controls.wizard.up_drops")
		case before.upAlso(drop, f):
			note = text.New("controls.wizard.up_no_longer_drops")
		case note.IsZero() && before.upAlso(turn, f) && !after.upAlso(turn, f):
			note = text.New("controls.wizard.up_no_longer_turns")
		}
	}
	return note
}

// moveSeats gives each player the joystick they used. Player 1 gets one that both used.
func (p *plan) moveSeats() {
	for seat, d := range slices.Backward(p.main[:]) {
		from := p.seating.of(d)
		if d == nil || from == seat || seat > 0 && d == p.main[0] || !p.panel.mayMove(d, seat) {
			continue
		}
		if from != NoSeat {
			p.seating[from] = p.seating[seat]
			if !p.panel.admits(from, p.seating[from]) {
				p.seating[from] = nil
			}
		}
		p.seating[seat] = d
	}
}

// upPairs gives a newly learned up the play actions that up had on that kind of
// device, except those that the player showed a control for.
func (p *plan) upPairs() (pairs []lesson) {
	for _, up := range p.lessons {
		if up.action != Up || p.playsWithUp(up.contact) {
			continue
		}
		for _, a := range [...]Action{CCW, CW, Drop, Hold} {
			q := question{up.seat, a}
			if p.settings.upAlso(q, up.contact.family()) && !answered(p.lessons, q) {
				pairs = append(pairs, lesson{q, up.contact})
			}
		}
	}
	return pairs
}

// playsWithUp reports whether a control was learned both for up and for a play action.
func (p *plan) playsWithUp(c *contact) bool {
	isUp := slices.ContainsFunc(p.lessons, func(l lesson) bool { return l.contact == c && l.action == Up })
	return isUp && slices.ContainsFunc(p.lessons, func(l lesson) bool { return l.contact == c && l.action != Up })
}

// upAlso reports whether a player's up, on one kind of device, has a play action too.
func (s *Settings) upAlso(q question, f family) bool {
	lists := s.bindings(q.seat)
	return slices.ContainsFunc(lists[Up], func(b Binding) bool {
		return b.control.family() == f && slices.Contains(lists[q.action], b)
	})
}

// clearFor removes the bindings that a lesson replaces: every other use of its
// switch, and the player's old controls of the same kind for its action. An
// action that already had this control keeps its others, such as a pad's second stick.
func (p *plan) clearFor(l lesson) {
	d, f := l.contact.device, l.contact.family()
	seat := p.seating.of(d)
	known := slices.ContainsFunc(p.settings.routes(d, seat), func(e entry) bool {
		return e.control == l.contact.control && e.seat == l.seat && e.action == l.action
	})
	for _, e := range p.settings.reaching(d, seat) {
		sameAction := e.seat == l.seat && e.action == l.action
		sameSwitch := d.switchOf(e.control) == d.switchOf(l.contact.control)
		exitOnPause := e.seat == NoSeat && l.seat == NoSeat && e.action == Exit && l.action == Pause
		staleOnEncoder := sameAction && d.class == encoderClass && e.control.family() == padFamily
		if sameSwitch && !sameAction && !exitOnPause || staleOnEncoder {
			p.unbind(e.seat, e.action, func(b Binding) bool { return b == e.Binding })
		}
	}
	if l.seat == NoSeat {
		return
	}
	ups := p.panel.settings.bindings(l.seat)[Up]
	replacesUp := playButtons.Has(l.action) && !p.playsWithUp(l.contact)
	p.unbind(l.seat, l.action, func(b Binding) bool {
		return b.control.family() == f && (!known || p.shared(d) || replacesUp && slices.Contains(ups, b))
	})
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
	if l.action != Up && !answered(p.lessons, l.question) {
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
	case l.contact.kind == keyControl, own && (d.class <= encoderClass || l.contact.family() == padFamily):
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
		if l.contact.kind == keyControl {
			continue
		}
		d := l.contact.device
		d.played, d.proven = true, true
		if !slices.Contains(memory.Configured, d.model()) {
			memory.Configured, p.panel.memoryChanged = append(memory.Configured, d.model()), true
		}
	}
	for seat, d := range p.seating {
		if d == nil && p.panel.seating[seat] != nil {
			p.panel.forget(seat)
		}
	}
	p.panel.settings = p.settings.clone()
	p.panel.reseat(p.seating)
}
