// Package coach reviews a recorded game, and suggests places during a live one.
//
// It needs only the engine, the bot and replays. It is integer-only and counts its work, so a game always gets the
// same review. docs/coach.md describes the method.
package coach

import (
	"cmp"
	"context"
	"slices"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/replay"
)

// maxMistakes is the most that a review names.
const maxMistakes = 5

// Review is what the coach makes of one side of a match, over all its rounds and continues.
type Review struct {
	// Pieces counts the locks, and Ticks the time of play. Neither includes a credit roll.
	Pieces, Ticks int
	// Rows is the height of the well.
	Rows int
	// Hand is the player's own, as measured. Each better placement is within its reach.
	Hand bot.Dexterity
	// Graph divides the time of play equally.
	Graph []Sample
	// Mistakes are worst first. There are none if nothing was clearly better than what was played.
	Mistakes []Mistake
}

// Mistake is a placement, and a clearly better one for the same piece.
type Mistake struct {
	// Piece counts the side's locks from 1. Sample is its index in the Graph.
	Piece, Sample int
	// Step is the match's step in which the piece came into play, and Ticks the time of play when it locked.
	Step, Ticks int
	Kind        engine.Kind
	// Cost is below 1000. One hole in a clean stack costs about 150.
	Cost   int
	Reason Reason
	// Stack is the well before the piece, from the floor up to the rows in which pieces enter.
	Stack          [][engine.Width]engine.Tile
	Played, Better Attempt
}

// Attempt is one way to play a piece.
type Attempt struct {
	// Buttons are held in each step after Mistake.Step. The piece then has at most to fall.
	Buttons []engine.Buttons
	// Path is each place that the piece passes through. It locks in the last.
	Path [][4]engine.Point
	// Holes are the empty cells that it covers, and Cleared the rows that it fills.
	Holes   []engine.Point
	Cleared engine.RowSet
}

// Cells are where the piece locks.
func (a *Attempt) Cells() [4]engine.Point { return a.Path[len(a.Path)-1] }

// Reason is the main way in which a placement was worse.
type Reason uint8

// The reasons.
const (
	LeftHole Reason = iota
	BuriedHole
	MissedClear
	BuiltHigh
	LeftRough
	Reasons
)

// String is the reason's name in JSON, and so never changes.
func (r Reason) String() string {
	return [Reasons]string{"hole", "buried", "clear", "height", "rough"}[r]
}

// Of reviews one side of a replay. It fails only if the context ends, which it notices within milliseconds.
func Of(ctx context.Context, recorded *replay.Replay, side engine.Side) (*Review, error) {
	seen, err := watch(ctx, recorded, side)
	if err != nil {
		return nil, err
	}
	r := &Review{
		Pieces: len(seen.locks), Ticks: seen.ticks, Rows: recorded.Setup.Rules.Height,
		Hand: seen.hand.dexterity(), Graph: graph(seen.locks, seen.ticks),
	}
	e := &examiner{hand: r.Hand}
	for _, suspect := range seen.suspects {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if mistake, found := e.examine(suspect); found {
			mistake.Sample = sampleAt(mistake.Ticks, r.Ticks, len(r.Graph))
			r.Mistakes = append(r.Mistakes, mistake)
		}
	}
	slices.SortFunc(r.Mistakes, func(a, b Mistake) int { return cmp.Or(b.Cost-a.Cost, a.Piece-b.Piece) })
	r.Mistakes = slices.Clone(r.Mistakes[:min(len(r.Mistakes), maxMistakes)])
	return r, nil
}
