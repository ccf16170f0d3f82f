package model

import "bitfall/arcade/engine"

// Gathering is a linked match that is gathering its players.
type Gathering struct {
	// Mode is nil if there is no call.
	Mode *Mode
	// Seconds is the time left, or 0 while the hub has yet to say.
	Seconds int
	// Wells is how many there are, and Names has whoever is in each so far. The rest are empty.
	Wells int
	Names [engine.MaxSides]string
	// Own marks the players at this cabinet.
	Own [engine.MaxSides]bool
	// Heading says what the call is, and Note what happens to wells that nobody takes.
	Heading, Note string
}

// CalledOff tells a player that a linked game has no result. It is empty for any other game.
type CalledOff struct {
	// Refund is empty if the game was free.
	Why, Refund string
}
