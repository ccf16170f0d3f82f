package model

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/text"
)

// Hint is a suggested place for the piece in play.
type Hint struct {
	Cells [4]engine.Point
	// Strength is how plainly to show it, in percent. At 0 there is no hint.
	Strength int
}

// Review is what the coach made of a game.
type Review struct {
	// Heights and Paces are a graph of the game from left to right, each in percent of the graph's height.
	Heights, Paces []int
	// PeakHeight and PeakPace are the highest of each, in rows and in pieces a minute.
	PeakHeight, PeakPace int
	// Mistake is nil if nothing was clearly better than what was played.
	Mistake *Mistake
}

// Mistake is the placement that cost most, and a better one.
type Mistake struct {
	// Piece counts from 1. Sample is its index in the graph.
	Piece, Sample int
	Reason        text.ID
	// Stack is the well before the piece, from the floor up to the last row that is shown.
	Stack          [][engine.Width]engine.Tile
	Tile           engine.Tile
	Played, Better Attempt
}

// Attempt is one way to play a piece.
type Attempt struct {
	// Path is each place that the piece passes through. It locks in the last.
	Path [][4]engine.Point
	// Holes are the empty cells that it covers, and Cleared the rows that it fills.
	Holes   []engine.Point
	Cleared engine.RowSet
}
