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
}
