package input

import "slices"

// seating says which joystick is each player's own.
type seating [Seats]*device

// of returns a device's seat, or NoSeat.
func (s seating) of(d *device) int { return slices.Index(s[:], d) }

// Memory is what the panel must keep from one run to the next.
type Memory struct {
	// Seats holds the joystick that last had each seat.
	Seats [Seats]Identity
	// Untried marks a seat whose joystick nobody has played yet, and which may not be one.
	Untried [Seats]bool
	// Configured holds the GUIDs of the models that the wizard has set up.
	Configured []string
}

// Remember restores an earlier run's memory. Call it before attaching joysticks.
func (p *Panel) Remember(m Memory) {
	p.memory = Memory{Seats: m.Seats, Untried: m.Untried}
	for _, guid := range m.Configured {
		p.memory.Configured = append(p.memory.Configured, Identity{GUID: guid}.model())
	}
}

// TakeMemory returns the memory if it has changed since the last call.
func (p *Panel) TakeMemory() (Memory, bool) {
	if !p.memoryChanged {
		return Memory{}, false
	}
	memory := p.memory
	memory.Configured, p.memoryChanged = slices.Clone(memory.Configured), false
	return memory, true
}

// SwapSides gives each player the other's joystick. It reports false, and does
// nothing, if there is no joystick or a pin forbids it.
func (p *Panel) SwapSides() bool {
	swapped := seating{p.seating[1], p.seating[0]}
	if swapped == (seating{}) || !p.mayMove(swapped[0], 0) || !p.mayMove(swapped[1], 1) {
		return false
	}
	slices.Reverse(p.memory.Seats[:])
	slices.Reverse(p.memory.Untried[:])
	p.memoryChanged = true
	p.reseat(swapped)
	return true
}

// reseat puts joysticks where somebody has said they belong.
func (p *Panel) reseat(chosen seating) {
	before := p.seating
	p.seating = chosen
	for i, d := range chosen {
		if d != before[i] {
			p.seats[i].playFrom(nil)
		}
		if d != nil {
			p.remember(i)
		}
	}
	p.fillSeats()
}

// admits reports whether a seat's pin, if it has one, allows a joystick or its absence.
func (p *Panel) admits(seat int, d *device) bool {
	pin := p.settings.Players[seat].Device
	return d == nil || pin.isZero() || pin.matches(d.Identity, NoSeat)
}

// mayMove reports whether the pins let a joystick, or its absence, go to a seat.
func (p *Panel) mayMove(d *device, seat int) bool {
	return d == nil || p.pinned(seat, d) || p.admits(seat, d) && !p.pinned(1-seat, d)
}

// enforcePins unseats a joystick that is not allowed its seat, or is wanted in an empty one.
func (p *Panel) enforcePins() {
	for i, d := range p.seating {
		if !p.admits(i, d) {
			p.seating[i] = nil
		}
	}
	for i, d := range p.seating {
		if other := 1 - i; d != nil && p.seating[other] == nil && p.pinned(other, d) && !p.pinned(i, d) {
			p.seating[i] = nil
		}
	}
}

func (p *Panel) pinned(seat int, d *device) bool {
	return p.settings.Players[seat].Device.matches(d.Identity, NoSeat)
}

// fillSeats finds a seat for every joystick that has none, and brings the routes up to date.
func (p *Panel) fillSeats() {
	for _, d := range p.joysticks() {
		for d != nil && p.seating.of(d) == NoSeat {
			d = p.place(d)
		}
	}
	p.seatLikelierSpares()
	for i, d := range p.seating {
		if d != nil && p.memory.Seats[i] == (Identity{}) {
			p.remember(i)
		}
	}
	p.reroute()
}

// place gives a joystick the seat it has most claim to, and returns the one it
// displaced. Only a stand-in that nobody has played is displaced, so the order
// in which the system finds joysticks does not matter.
func (p *Panel) place(d *device) (displaced *device) {
	best := NoSeat
	for i, sitter := range p.seating {
		free := sitter == nil || !sitter.played && p.claim(i, d) > p.claim(i, sitter)
		welcome := p.admits(i, d) && (p.likeness(d) > unlikeStick || p.pinned(i, d) || p.playedHere(i, d))
		if free && welcome && (best == NoSeat || p.claim(i, d) > p.claim(best, d)) {
			best = i
		}
	}
	if best == NoSeat {
		return nil
	}
	displaced, p.seating[best], d.played = p.seating[best], d, false
	d.proven = d.proven || p.playedHere(best, d)
	return displaced
}

// claim ranks a joystick's right to a seat: a pin, then the port, then the model.
func (p *Panel) claim(seat int, d *device) (rank int) {
	last := p.memory.Seats[seat]
	if p.pinned(seat, d) {
		rank += 4
	}
	if last.Port != "" && last.Port == d.Port {
		rank += 2
	}
	if last.GUID != "" && last.model() == d.model() {
		rank++
	}
	return rank
}

// confirmSeat makes a stand-in the seat's own joystick, once it is played.
func (p *Panel) confirmSeat(d *device) {
	if seat := p.seating.of(d); seat != NoSeat && !d.played {
		d.played, d.proven = true, true
		p.remember(seat)
	}
}

// playedHere reports whether this model was played in the seat on an earlier day.
func (p *Panel) playedHere(seat int, d *device) bool {
	last := p.memory.Seats[seat]
	return last != (Identity{}) && last.model() == d.model() && !p.memory.Untried[seat]
}

func (p *Panel) remember(seat int) {
	d := p.seating[seat]
	id := d.Identity
	id.GUID = id.model()
	last := p.memory.Seats[seat]
	if last.Port != id.Port || last.model() != id.GUID || p.memory.Untried[seat] == d.proven {
		p.memory.Seats[seat], p.memory.Untried[seat], p.memoryChanged = id, !d.proven, true
	}
}
