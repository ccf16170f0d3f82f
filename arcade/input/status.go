package input

import (
	"fmt"
	"slices"
	"strings"
)

// Label returns a short name, in capitals, for a player's control for an action,
// or "" if nothing attached is bound to it. It prefers the device that the player
// last used, then the seat's joystick. It does not allocate.
func (p *Panel) Label(seat int, action Action) string {
	for _, d := range [...]*device{p.seats[seat].inUse, p.seating[seat]} {
		if d != nil && d.labels[seat][action] != "" {
			return d.labels[seat][action]
		}
	}
	// Joysticks come before the keyboard, which a cabinet may not have.
	for _, d := range slices.Backward(p.devices) {
		if label := d.labels[seat][action]; label != "" {
			return label
		}
	}
	return ""
}

// setLabels names each action after the first of its controls that the device has.
func (d *device) setLabels(routes []entry) {
	d.labels = [Seats][actionCount]string{}
	for _, e := range slices.Backward(routes) {
		for seat := range Seats {
			if e.seat == seat || e.seat == NoSeat {
				d.labels[seat][e.action] = e.control.labelFor(e.action)
			}
		}
	}
}

// labelFor is label, except that an axis bound to a direction is called by that
// direction: the second stick of a two-player board, or one mounted sideways.
func (c control) labelFor(action Action) string {
	if directions.Has(action) && (c.kind == axisControl || c.kind == hatControl) {
		return "STICK " + action.Title()
	}
	return c.label()
}

// DeviceStatus is the live state of one device, for the operator's input test.
type DeviceStatus struct {
	Identity
	// Seat is NoSeat for the keyboard and for a spare joystick.
	Seat    int
	Gamepad bool
	// Axes holds the raw values.
	Axes []int16
	// Held lists the controls that are down, or were tapped in the last tick.
	Held []HeldControl
}

// HeldControl is a control that is down.
type HeldControl struct {
	// Control is its binding, such as "button 2".
	Control string
	// Does is what it is bound to, such as "P1 HARD DROP", or "".
	Does string
}

// Snapshot describes the keyboard, then each joystick in the order they arrived.
func (p *Panel) Snapshot() []DeviceStatus {
	all := make([]DeviceStatus, len(p.devices))
	for i, d := range p.devices {
		all[i] = DeviceStatus{Identity: d.Identity, Seat: p.seating.of(d), Gamepad: d.gamepad, Axes: slices.Clone(d.axes)}
		for c := range d.all {
			atRest := c.resting && c.target == (target{})
			if !atRest && (c.down || c.pressedAt == p.tick-1 && c.releasedAt == c.pressedAt) {
				all[i].Held = append(all[i].Held, HeldControl{Control: c.String(), Does: c.target.String()})
			}
		}
	}
	return all
}

func (t target) String() string {
	var titles []string
	for seat := NoSeat; seat < Seats; seat++ {
		for a := range actionCount {
			if t.of(seat).Has(a) {
				titles = append(titles, title(seat, a))
			}
		}
	}
	return strings.Join(titles, ", ")
}

func title(seat int, a Action) string {
	if seat == NoSeat {
		return a.Title()
	}
	return fmt.Sprintf("P%d %s", seat+1, a.Title())
}
