package input

import "slices"

// UpDrop is a player's choice of whether up makes a hard drop.
type UpDrop uint8

// The choices. Under the last two, up no longer does anything else in play.
const (
	// UpAsBound leaves it to the bindings.
	UpAsBound UpDrop = iota
	UpNeverDrops
	// UpDropsStraight drops only when the stick goes up from its centre.
	UpDropsStraight
	// UpDropsDiagonally drops with a side held too.
	UpDropsDiagonally
)

// String is the choice's name in a replay. UpAsBound has none.
func (u UpDrop) String() string { return [...]string{"", "never", "straight", "diagonal"}[u] }

// SetUpDrop changes what up does for a seat. It allocates only if that is a change.
func (p *Panel) SetUpDrop(seat int, choice UpDrop) {
	if p.seats[seat].upDrop != choice {
		p.seats[seat].upDrop = choice
		p.reroute()
	}
}

// BoundUpDrop is what UpAsBound comes to on the controls that a seat is using: UpNeverDrops or UpDropsStraight.
func (p *Panel) BoundUpDrop(seat int) UpDrop {
	if p.label(seat, Up).drops {
		return UpDropsStraight
	}
	return UpNeverDrops
}

// alsoBound reports whether an entry's control has another action for the same seat.
func (e entry) alsoBound(action Action, routes []entry) bool {
	return slices.ContainsFunc(routes, func(other entry) bool {
		return other.action == action && other.seat == e.seat && other.control == e.control
	})
}

// withUpDrops is a device's routes as the players' choices leave them.
func (p *Panel) withUpDrops(routes []entry) (chosen []entry) {
	var drops []entry
	for _, e := range routes {
		choice := UpAsBound
		if e.seat != NoSeat && e.alsoBound(Up, routes) {
			choice = p.seats[e.seat].upDrop
		}
		switch {
		case choice == UpNeverDrops && e.action == Drop, choice >= UpDropsStraight && playButtons.Has(e.action):
			continue
		case choice >= UpDropsStraight && e.action == Up:
			drops = append(drops, entry{Binding: e.Binding, seat: e.seat, action: Drop})
		}
		chosen = append(chosen, e)
	}
	// These come last, so that a drop button still gives the action its name.
	return append(chosen, drops...)
}
