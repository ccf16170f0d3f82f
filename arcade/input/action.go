// Package input turns raw switch changes into one Frame per tick: the buttons
// that steer each game, the presses that work the menus, and coin pulses. It
// holds the bindings, the stick filters, the seats and the set-up wizard, and
// touches no SDL, clock or file.
package input

import (
	"strings"

	"bitfall/arcade/text"
)

// Seats is the number of players. Seat 0 is player 1.
const Seats = 2

// NoSeat stands for the seat of a joystick that has none, or of a cabinet-wide action.
const NoSeat = -1

// Action is something that a control can be bound to.
type Action uint8

// Left to Coin belong to a player, Pause to Service to the whole cabinet.
const (
	Left Action = iota
	Right
	Down
	// Up works menus and does nothing in play, so its control may have a play action too.
	Up
	CCW
	CW
	Drop
	Hold
	Start
	Coin
	Pause
	Exit
	Operator
	Service

	actionCount = Service + 1
)

// PlayerActions lists the actions that each player has.
func PlayerActions() []Action {
	return []Action{Left, Right, Down, Up, CCW, CW, Drop, Hold, Start, Coin}
}

// CabinetActions lists the actions that belong to no player.
func CabinetActions() []Action { return []Action{Pause, Exit, Operator, Service} }

// String returns the action's key in cabinet.toml.
func (a Action) String() string {
	return [actionCount]string{
		"left", "right", "down", "up", "ccw", "cw", "drop", "hold", "start", "coin",
		"pause", "exit", "operator", "service",
	}[a]
}

// Name returns the action's name as a player reads it.
func (a Action) Name() text.Message {
	return text.New([actionCount]text.ID{
		"controls.action.left", "controls.action.right", "controls.action.down", "controls.action.up",
		"controls.action.ccw", "controls.action.cw", "controls.action.drop", "controls.action.hold",
		"controls.action.start", "controls.action.coin", "controls.action.pause", "controls.action.exit",
		"controls.action.operator", "controls.action.service",
	}[a])
}

// ShortName is a name that fits under a lamp of the input test.
func (a Action) ShortName() text.Message {
	return text.New([actionCount]text.ID{
		"controls.short.left", "controls.short.right", "controls.short.down", "controls.short.up",
		"controls.short.ccw", "controls.short.cw", "controls.short.drop", "controls.short.hold",
		"controls.short.start", "controls.short.coin", "controls.short.pause", "controls.short.exit",
		"controls.short.operator", "controls.short.service",
	}[a])
}

// NameAt is Name with the player's number, unless the seat is NoSeat.
func (a Action) NameAt(seat int) text.Message {
	if seat == NoSeat {
		return a.Name()
	}
	return text.New("controls.players_action", text.Digits("player", seat+1), text.Phrase("action", a.Name()))
}

// Title is Name in English.
func (a Action) Title() string { return a.Name().String() }

// ActionSet is a set of actions.
type ActionSet uint16

const (
	directions  ActionSet = 1<<Left | 1<<Right | 1<<Down | 1<<Up
	playButtons ActionSet = 1<<CCW | 1<<CW | 1<<Drop | 1<<Hold
)

// SetOf returns the set of the given actions.
func SetOf(actions ...Action) ActionSet {
	var set ActionSet
	for _, a := range actions {
		set |= 1 << a
	}
	return set
}

// Has reports whether the action is in the set.
func (s ActionSet) Has(a Action) bool { return s&(1<<a) != 0 }

// String lists the actions, joined with "+".
func (s ActionSet) String() string {
	var names []string
	for a := range actionCount {
		if s.Has(a) {
			names = append(names, a.String())
		}
	}
	return strings.Join(names, "+")
}
