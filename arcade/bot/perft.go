package bot

import (
	"bitfall/arcade/bot/internal/reach"
	"bitfall/arcade/engine"
)

// Perft counts the sequences of placements that a queue has on a board, given from the floor up.
// The rules are Modern's kicks with no hold, gravity or lock-out, and pieces entering in row 19.
func Perft(board []engine.Row, queue []engine.Kind) uint64 {
	field := engine.NewField(engine.MaxRows, board...)
	return reach.NewCounter(field.Top()).Count(reach.BoardOf(&field), queue)
}
