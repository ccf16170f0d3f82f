package model

import "bitfall/arcade/engine"

// RollMark is how far a game got in its credit roll. It is stored with scores, so its values never change.
type RollMark uint8

// The marks, the best last.
const (
	RollMissed RollMark = iota
	RollReached
	RollCleared
)

// Veil is how far each cell of the stack has faded from sight, from 0 to engine.Hidden, by row and column.
type Veil [engine.MaxHeight][engine.Width]uint8

// Medal is one of a game's medals, won or not.
type Medal struct {
	// Letters is its short name, and Name says what it is for.
	Letters, Name string
	Metal         engine.Metal
	// Age is the ticks since it was won.
	Age int
}

// Credits is what passes behind the stack while a game plays on past its goal.
type Credits struct {
	Rolling bool
	// The first Count of Cards pass in turn. They are also there before play begins, so that they can be got ready.
	Cards [16]CreditCard
	Count int
	// Done of Whole ticks have passed. Done stays 0 while the first card warns the player.
	Done, Whole int
}

// CreditCard is one entry of the Credits.
type CreditCard struct {
	Heading string
	// Sentence, a Value or a Piece stands under the heading.
	Sentence string
	Value    Words
	Piece    engine.Tile
}

// Floor tells of garbage that waits under the well.
type Floor struct {
	// Lit of Lamps are alight. Nothing waits if Lamps is 0.
	Lit, Lamps int
	// Imminent says that a row is about to rise.
	Imminent bool
}

// Stop explains a game that came to a barrier too late.
type Stop struct {
	Stopped bool
	// Needed is the time by which Level had to be reached, and Taken the player's time.
	Level         int
	Needed, Taken Words
}
