package input

import "slices"

// A mapped joystick has two names for each switch, a raw one and a pad one, and
// the default lists bind both. This file decides which of them is obeyed.

// rank is how strong a binding's claim to a switch is.
type rank uint8

const (
	// ignored is a default for the other kind of joystick.
	ignored rank = iota
	// fallback is the same, for an action that has nothing else on this one.
	fallback
	// usual is a default for this kind of joystick.
	usual
	// chosen was written by the operator or the wizard.
	chosen
	// named picks out this joystick with "on".
	named
)

// defaultStartButton is Start on a plain joystick.
const defaultStartButton = 9

// defaultControls lists an action's joystick bindings in the built-in cabinet.toml. Defaults
// are known by value, since the file that "bitfall init" writes spells them all out.
func defaultControls(a Action) []string {
	return [actionCount][]string{
		Left:  {"hat 0 left", "axis 0-", "pad dpleft", "pad leftx-"},
		Right: {"hat 0 right", "axis 0+", "pad dpright", "pad leftx+"},
		Down:  {"hat 0 down", "axis 1+", "pad dpdown", "pad lefty+"},
		Up:    {"hat 0 up", "axis 1-", "pad dpup", "pad lefty-"},
		CCW:   {"button 0", "pad a"},
		CW:    {"button 1", "pad b"},
		Drop:  {"button 2", "hat 0 up", "axis 1-", "pad y", "pad dpup"},
		Hold:  {"button 3", "pad x", "pad leftshoulder", "pad rightshoulder"},
		Start: {"button 9", "pad start"},
		Coin:  {"button 8", "pad back"},
	}[a]
}

// ownFamily returns the kind of binding whose defaults a joystick follows in a seat.
func (s *Settings) ownFamily(d *device, seat int) family {
	own, other := padFamily, rawFamily
	if d.class <= encoderClass {
		own, other = rawFamily, padFamily
	}
	if d.class != plainClass && seat != NoSeat && !s.uses(seat, own) && s.uses(seat, other) {
		return other
	}
	return own
}

func (s *Settings) uses(seat int, f family) bool {
	for e := range s.entries {
		if e.seat == seat && e.control.family() == f {
			return true
		}
	}
	return false
}

// rankOn judges a joystick binding that reaches a device whose own family is given.
func (s *Settings) rankOn(d *device, own family, e entry) rank {
	list, f := s.bindings(e.seat)[e.action], e.control.family()
	hasOwn := slices.ContainsFunc(list, func(b Binding) bool { return b.control.family() == own })
	// The default lists begin with a key, and the wizard puts what it learns first.
	leads := list[0] == e.Binding && (f == padFamily || !hasOwn)
	isChosen := leads || !slices.Contains(defaultControls(e.action), e.control.String())
	pays := e.action == Coin || e.action == Service
	// Where a mapping's Back is a plain joystick's Start, the button may be marked either way.
	backIsStart := d.class == mappedClass && d.switchOf(padButtonAt(padBack)) == rawButton(defaultStartButton)
	switch {
	case !e.device.isZero():
		return named
	case f != own && d.class == gamepadClass:
		if hasOwn || !isChosen || pays && e.control == d.switchOf(padButtonAt(padStart)) {
			return ignored
		}
		return chosen
	case isChosen:
		return chosen
	case backIsStart && pays && (f == padFamily || f != own):
		return ignored
	case f == own:
		return usual
	case !hasOwn || backIsStart && e.action == Start:
		return fallback
	default:
		return ignored
	}
}

// loses reports whether a binding must leave its switch to another.
func (d *device) loses(e, other entry) bool {
	switch {
	case d.switchOf(e.control) != d.switchOf(other.control):
		return false
	case e.control.family() == other.control.family():
		return other.rank == named && e.rank != named
	default:
		return other.rank > e.rank || other.rank == e.rank && other.control.family() == rawFamily
	}
}
