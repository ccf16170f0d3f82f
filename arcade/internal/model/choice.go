package model

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
)

// Choice is the select screen of one seat.
type Choice struct {
	// Modes are those on offer, and Cursor the index of Station.Mode. Up and down move it.
	Modes  []*Mode
	Cursor int
	// Prices stand beside the Modes, one each. It may be empty.
	Prices []string
	// Level is the start level. Left and right change it, if the mode has a range.
	Level int
	// Decided says that the player has chosen, and waits for the other seat.
	Decided bool
	// Options are the rows beside the list, and Option the index of the one that left and right change.
	Options []Option
	Option  int
	// InOptions says that up and down now move through the Options, and off either end back to the list.
	InOptions bool
	// Hint says what else the stick does here.
	Hint string
	// Preview is the bot playing the highlighted mode, or nil.
	Preview *engine.Match
}

// Option is one row of a select screen.
type Option struct {
	// Help says what the Value means, in a short sentence.
	Name, Value, Help string
	// Less and More say whether left and right lead to another value.
	Less, More bool
}

// Preferences is how a player likes to play, whatever the mode. They last while a seat is remembered.
type Preferences struct {
	Handling engine.Handling
	UpDrop   input.UpDrop
	// Language is a tag, or empty for the default. It alone is forgotten as soon as the seat is left.
	Language string
	Handicap engine.Handicap
}

// Hardness is how hard a mode is for an ordinary player.
type Hardness uint8

// The degrees of hardness. DerivedHardness, in a Mode, leaves it to be worked out from the rules.
const (
	DerivedHardness Hardness = iota
	Easy
	Medium
	Hard
	Expert
)

// Outlook is what a player may expect of a mode, in plain words.
type Outlook struct {
	// Done of Pips lamps show the Hardness.
	Hardness   string
	Done, Pips int
	Length     Words
}

// CardRow is one line of the card that tells a seat its controls.
type CardRow struct {
	// Text says what the controls do. Short stands in where it does not fit.
	Text, Short string
	// Name is all of the row's controls, and Parts each of them if there are two.
	Name  string
	Parts [2]string
	// The first SignCount of Signs picture them.
	Signs     [2]Sign
	SignCount int
}

// Sign pictures a control: an arrow for a direction, or else a button.
type Sign struct {
	Action input.Action
	Color  input.Color
}

// Offer is the terms of a continue.
type Offer struct {
	// Cost is the price, and Catch what else it means.
	Cost, Catch string
	// Decline says how to refuse, and CanDecline that the press would count now.
	Decline    string
	CanDecline bool
}
