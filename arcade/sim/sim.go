// Package sim plays scripted buttons without a display, and reports the game as JSON.
package sim

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"bitfall/arcade/engine"
)

// ErrScript marks the errors that are a mistake in the Script.
var ErrScript = errors.New("cannot play this script")

// Script is a game to play, as the command line gives it.
type Script struct {
	// Inputs is words, each the buttons held for one tick, such as "left*20 wait cw+down".
	Inputs string
	// Queue is the letters of the first pieces. Board is rows of '#' and '.' joined by '/', top row first.
	Queue, Board string
	Seed         uint64
	Level        int
	Handling     engine.Handling
}

// Run plays a script under valid rules, from the tick in which the first piece
// enters until the inputs or the game end, and writes one line of JSON.
func Run(out io.Writer, rules *engine.Rules, script Script) error {
	words, inputsErr := parseInputs(script.Inputs)
	game, gameErr := begin(rules, script)
	if err := errors.Join(inputsErr, gameErr); err != nil {
		return fmt.Errorf("%w: %w", ErrScript, err)
	}
	for _, w := range words {
		for tick := 0; tick < w.ticks && !game.Over(); tick++ {
			game.Step(w.held)
		}
	}
	return json.NewEncoder(out).Encode(describe(game))
}

func begin(rules *engine.Rules, script Script) (*engine.Game, error) {
	queue, queueErr := engine.ParseKinds(script.Queue)
	board, boardErr := engine.ParseRows(script.Board)
	if err := errors.Join(queueErr, boardErr); err != nil {
		return nil, err
	}
	if script.Level < 0 || script.Level > engine.MaxLevel {
		return nil, fmt.Errorf("the level is %d; choose one from 0 to %d", script.Level, engine.MaxLevel)
	}
	if y := slices.Index(board, engine.FullRow); y >= 0 {
		return nil, fmt.Errorf("board row %d is full, so it would have cleared; leave a gap in it", len(board)-y)
	}
	game := engine.NewGame(rules, engine.Start{
		Seed: script.Seed, Level: script.Level, Queue: queue, Board: board, Handling: script.Handling,
	})
	if ceiling := game.Field().Ceiling(); len(board) > ceiling {
		return nil, fmt.Errorf("the board has %d rows, and this mode's well holds %d (%d of them visible); remove some",
			len(board), ceiling, rules.Height)
	}
	return game, nil
}

type result struct {
	Tick  int      `json:"tick"`
	Score int      `json:"score"`
	Lines int      `json:"lines"`
	Level int      `json:"level"`
	Over  bool     `json:"over"`
	Board []string `json:"board"`
	Piece *piece   `json:"piece"`
	// Grade is left out where it follows from the score, and the others where they do not apply.
	Grade *string `json:"grade,omitempty"`
	Dug   *int    `json:"dug,omitempty"`
	Roll  *int    `json:"roll,omitempty"`
}

type piece struct {
	Kind  string    `json:"kind"`
	Cells [4][2]int `json:"cells"`
}

func describe(game *engine.Game) result {
	stats, field := game.Stats(), game.Field()
	r := result{
		Tick: game.Elapsed(), Score: stats.Score, Lines: stats.Lines, Level: game.Level(), Over: game.Over(),
		Board: []string{},
	}
	if grade, _, graded := game.Grade(); graded && game.Rules().Grading != engine.GradeByScore {
		r.Grade = new(grade.String())
	}
	if game.Rules().Goal.Kind == engine.GoalDig {
		r.Dug = new(game.Progress())
	}
	if roll := game.Roll(); roll.Begun {
		r.Roll = new(roll.Ticks)
	}
	for y := field.Top() - 1; y >= 0; y-- {
		r.Board = append(r.Board, field.Row(y).String())
	}
	if p, ok := game.Piece(); ok {
		r.Piece = &piece{Kind: p.Kind.String()}
		for i, cell := range game.Geometry().Cells(p) {
			r.Piece.Cells[i] = [2]int{cell.X, cell.Y}
		}
	}
	return r
}
