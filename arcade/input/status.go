package input

import (
	"slices"

	"bitfall/arcade/text"
)

// DeviceStatus is the live state of one device, for the operator's input test.
type DeviceStatus struct {
	Identity
	// Seat is NoSeat for the keyboard and for a spare joystick.
	Seat    int
	Gamepad bool
	// Encoder is set when SDL's mapping is known to be another product's, so that the plain defaults apply.
	Encoder bool
	// NoStart is set for a seated joystick that lacks the control that Start is bound to.
	NoStart bool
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

// Snapshot is SnapshotIn English.
func (p *Panel) Snapshot() []DeviceStatus { return p.SnapshotIn(text.English()) }

// SnapshotIn describes the keyboard, then each joystick in the order they arrived.
func (p *Panel) SnapshotIn(language *text.Language) []DeviceStatus {
	all := make([]DeviceStatus, len(p.devices))
	for i, d := range p.devices {
		all[i] = DeviceStatus{
			Identity: d.Identity, Seat: p.seating.of(d), Axes: slices.Clone(d.axes),
			Gamepad: d.class != plainClass, Encoder: d.class == encoderClass, NoStart: d.noStart,
		}
		for c := range d.all {
			unused := c.target == (target{}) && (c.resting || d.class == encoderClass && c.family() == padFamily)
			if !unused && (c.down || c.pressedAt == p.tick-1 && c.releasedAt == c.pressedAt) {
				all[i].Held = append(all[i].Held, HeldControl{Control: c.String(), Does: language.Render(c.target.name())})
			}
		}
	}
	all[0].Name = language.Say("controls.keyboard")
	return all
}

// name lists the target's actions.
func (t target) name() (list text.Message) {
	for seat := NoSeat; seat < Seats; seat++ {
		for a := range actionCount {
			switch {
			case !t.of(seat).Has(a):
			case list.IsZero():
				list = a.NameAt(seat)
			default:
				list = text.New("controls.list", text.Phrase("list", list), text.Phrase("next", a.NameAt(seat)))
			}
		}
	}
	return list
}
