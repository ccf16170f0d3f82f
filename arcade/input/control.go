package input

import "fmt"

// maxIndex is the highest button, hat or axis number that SDL's events can carry.
const maxIndex = 255

type controlKind uint8

const (
	keyControl controlKind = iota
	buttonControl
	hatControl
	axisControl
	padButtonControl
	padAxisControl
)

// family groups the kinds of control that stand in for one another.
type family uint8

const (
	keyFamily family = iota
	rawFamily
	padFamily
)

// side is the direction of a hat or the half of an axis.
type side uint8

// The hat's sides are in the order of the bits in SDL's hat value.
const (
	whole side = iota
	hatUp
	hatRight
	hatDown
	hatLeft
	minus
	plus
)

func (s side) String() string { return [...]string{"", "up", "right", "down", "left", "-", "+"}[s] }

// control is something on a device that is either on or off.
type control struct {
	kind  controlKind
	side  side
	index uint16
}

func (c control) family() family {
	switch c.kind {
	case keyControl:
		return keyFamily
	case padButtonControl, padAxisControl:
		return padFamily
	default:
		return rawFamily
	}
}

func (c control) isAxis() bool { return c.kind == axisControl || c.kind == padAxisControl }

// isStick reports whether the control is certainly one direction of a stick or d-pad.
func (c control) isStick() bool {
	switch c.kind {
	case hatControl:
		return true
	case axisControl:
		return c.index < 2
	case padAxisControl:
		return c.index < firstTrigger
	case padButtonControl:
		return c.index >= padUp && c.index <= padRight
	default:
		return false
	}
}

// mayBeTrigger reports whether the control is half of a raw axis that could rest at one end.
func (c control) mayBeTrigger() bool { return c.kind == axisControl && !c.isStick() }

// otherHalf returns the opposite half of an axis.
func (c control) otherHalf() control {
	c.side = minus + plus - c.side
	return c
}

func (c control) String() string {
	switch c.kind {
	case keyControl:
		return "key " + keyName(c.index)
	case buttonControl:
		return fmt.Sprintf("button %d", c.index)
	case hatControl:
		return fmt.Sprintf("hat %d %s", c.index, c.side)
	case axisControl:
		return fmt.Sprintf("axis %d%s", c.index, c.side)
	default:
		return "pad " + padName(c)
	}
}
