package input

import (
	"slices"
	"time"
)

// Settings is the [controls] table of cabinet.toml.
type Settings struct {
	Players [Seats]Player
	// Cabinet holds the bindings of the CabinetActions.
	Cabinet Bindings
	// DeadZone is how far an axis must move to count, in percent of its travel from centre.
	DeadZone  int
	Opposites Opposites
	Stick     Stick
	Rumble    bool
	// WizardByHold lets a long press on an unconfigured joystick ask for the wizard.
	WizardByHold bool
	// CoinDebounce is the shortest gap between two coin pulses. Zero counts every closure.
	CoinDebounce time.Duration
	// CoinStuck is how long a coin switch may stay closed before it is reported. Zero never reports.
	CoinStuck time.Duration
}

// Player is one player's part of the settings.
type Player struct {
	// Bindings holds the bindings of the PlayerActions.
	Bindings Bindings
	// Device, unless zero, is the only joystick that may take this seat.
	Device DeviceName
	// Markings and StickName are what the operator calls the controls, whichever device they are wired to.
	Markings  Markings
	StickName string
}

// Bindings lists the controls of each action. Index it with an Action.
type Bindings [actionCount][]Binding

// Opposites says what left and right mean when both are held.
type Opposites uint8

// The rules for opposite directions.
const (
	// Newest follows the later press, and resumes the other when that is let go.
	Newest Opposites = iota
	// Neutral moves neither way.
	Neutral
)

// String returns the value's name in cabinet.toml.
func (o Opposites) String() string { return [...]string{"newest", "neutral"}[o] }

// Stick says what a diagonal means.
type Stick uint8

// The kinds of stick.
const (
	// EightWay moves sideways and down at once.
	EightWay Stick = iota
	// FourWay keeps to the direction that was held first.
	FourWay
)

// String returns the value's name in cabinet.toml.
func (s Stick) String() string { return [...]string{"8-way", "4-way"}[s] }

// Lacks returns a control that the player needs and has no binding for. A player
// needs left, right, down, start and one of the turns, which is reported as CW.
// Player 2 may have no bindings at all: that is a one-player cabinet.
func (s Settings) Lacks(seat int) (Action, bool) {
	bound := s.Players[seat].Bindings.bound()
	if seat > 0 && bound&^SetOf(Coin) == 0 {
		return 0, false
	}
	for a := range actionCount {
		if unmetNeeds(bound).Has(a) {
			return a, true
		}
	}
	return 0, false
}

// unmetNeeds returns the needed actions that are not among those a player has.
func unmetNeeds(has ActionSet) ActionSet {
	if has.Has(CCW) {
		has |= SetOf(CW)
	}
	return SetOf(Left, Right, Down, CW, Start) &^ has
}

func (b *Bindings) bound() ActionSet {
	var set ActionSet
	for a := range actionCount {
		if len(b[a]) > 0 {
			set |= SetOf(a)
		}
	}
	return set
}

// bindings returns a seat's bindings, or the cabinet's for NoSeat.
func (s *Settings) bindings(seat int) *Bindings {
	if seat == NoSeat {
		return &s.Cabinet
	}
	return &s.Players[seat].Bindings
}

// clone returns a copy that shares no list with s.
func (s Settings) clone() Settings {
	for seat := NoSeat; seat < Seats; seat++ {
		lists := s.bindings(seat)
		for a := range lists {
			lists[a] = slices.Clone(lists[a])
		}
	}
	return s
}
