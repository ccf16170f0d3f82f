package input

import (
	"slices"
	"strings"
)

// Linux lists many keyboards, mice and tablets as joysticks. This file keeps
// them from holding a seat that a real joystick needs.

// likeness is how much a device looks like something to play on.
type likeness uint8

const (
	unlikeStick likeness = iota
	maybeStick
	likeStick
)

// SetPlayers says how many seats are in use. A joystick in any other counts as a spare.
func (p *Panel) SetPlayers(players int) { p.players = min(max(players, 1), Seats) }

func (p *Panel) likeness(d *device) likeness {
	if d.looks != maybeStick {
		return d.looks
	}
	if slices.ContainsFunc(p.joysticks(), d.isTwinOf) {
		return likeStick
	}
	return maybeStick
}

func (d *device) isTwinOf(other *device) bool {
	return other != d && other.GUID == d.GUID && other.Name == d.Name
}

// looks judges a device by its name and its controls.
func (found *Device) looks() likeness {
	// A key for each button is more than any encoder has.
	const mostButtons = 64
	name := tidy(found.Name)
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	canSteer := len(found.Axes) >= 2 || len(found.Hats) > 0 || len(found.Buttons) >= 8
	switch {
	case found.Gamepad:
		return likeStick
	case len(found.Buttons) == 0, !canSteer,
		mentions("keyboard", "mouse", "touch", "tablet", "consumer control", "system control", "sensor"):
		return unlikeStick
	case mentions("stick", "gamepad", "arcade", "encoder"):
		return likeStick
	case len(found.Buttons) > mostButtons:
		return unlikeStick
	default:
		return maybeStick
	}
}

// showsPlayer reports whether a press must have come from a hand. An idle device's axes may wander.
func (p *Panel) showsPlayer(c *contact) bool {
	return c.kind != keyControl && (!c.isAxis() || c.isStick() && p.likeness(c.device) == likeStick)
}

// doubts reports whether a seat's joystick may be no joystick at all.
func (p *Panel) doubts(seat int) bool {
	d := p.seating[seat]
	return d != nil && !d.played && !p.pinned(seat, d) && (!d.proven || d.looks == unlikeStick)
}

// seatToTake returns the seat that a spare could have: an empty one, else that of the least likely joystick.
func (p *Panel) seatToTake(spare *device) int {
	best := NoSeat
	for seat, d := range p.seating[:p.players] {
		switch {
		case !p.mayMove(spare, seat):
		case d == nil:
			return seat
		case !p.doubts(seat) || spare.looks == unlikeStick && p.likeness(d) == likeStick:
		case best == NoSeat, p.likeness(d) < p.likeness(p.seating[best]), p.likeness(p.seating[best]) == likeStick:
			best = seat
		}
	}
	return best
}

// seatLikelierSpares gives each spare the seat of a device that looks less like a joystick.
func (p *Panel) seatLikelierSpares() {
	for _, d := range p.joysticks() {
		if p.seating.of(d) != NoSeat {
			continue
		}
		seat := p.seatToTake(d)
		if seat != NoSeat && p.seating[seat] != nil && p.likeness(d) > p.likeness(p.seating[seat]) {
			p.takeSeat(seat, d)
		}
	}
}

// takeSeat puts a spare in place of a doubted device. If that was player 1, the
// real joysticks are seated in the order they came, as if it had never been there.
func (p *Panel) takeSeat(seat int, d *device) {
	ousted, second := p.seating[seat], p.seating[1]
	wasOwn := ousted != nil && p.memory.Seats[seat].model() == ousted.model()
	if wasOwn {
		p.forget(seat)
	}
	p.seating[seat], d.played = d, false
	switch {
	case seat != 0 || ousted == nil || second == nil:
	case second == d:
		p.seating[1] = nil
		p.forget(1)
	case p.players > 1 && !second.played && (wasOwn || !second.proven) && p.mayMove(second, 0) && p.mayMove(d, 1) &&
		slices.Index(p.devices, second) < slices.Index(p.devices, d):
		p.seating = seating{second, d}
		p.forget(0)
		p.forget(1)
	}
}

func (p *Panel) forget(seat int) {
	p.memory.Seats[seat], p.memory.Untried[seat], p.memoryChanged = Identity{}, false, true
}

// seatByPress finds a seat for a spare that somebody is using, in time for that press to count.
func (p *Panel) seatByPress(c *contact) {
	d := c.device
	if d.played || !p.showsPlayer(c) {
		return
	}
	switch from := p.seating.of(d); {
	case from == NoSeat && p.settings.names(d.Identity):
		return // its bindings say what it is for
	case from == NoSeat, from >= p.players:
		seat := p.seatToTake(d)
		if seat == NoSeat || from != NoSeat && p.seating[seat] == nil {
			return
		}
		p.takeSeat(seat, d)
	case from == 1:
		// With more joysticks than seats, one is idle. That is taken to be the one which says least for itself.
		spare := p.spareFor(0)
		if spare == nil || d.proven {
			return
		}
		p.takeSeat(0, spare)
	default:
		return
	}
	p.confirmSeat(d)
	p.fillSeats()
}

// spareFor returns a spare that is no less likely than a doubted device in the seat.
func (p *Panel) spareFor(seat int) *device {
	if !p.doubts(seat) || p.likeness(p.seating[seat]) == likeStick {
		return nil
	}
	for _, d := range p.joysticks() {
		if p.seating.of(d) == NoSeat && p.mayMove(d, seat) && p.likeness(d) >= p.likeness(p.seating[seat]) {
			return d
		}
	}
	return nil
}
