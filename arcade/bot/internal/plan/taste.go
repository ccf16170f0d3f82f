package plan

import (
	"bitfall/arcade/bot/internal/reach"
	"bitfall/arcade/engine"
)

// Taste is what a player with a character wants beyond its Weights. The zero Taste wants nothing.
type Taste struct {
	// Combo is points for a clear, for each clear in a row before it.
	Combo int32
	// Urge is points for each row sent by the very next piece. Below 0 it keeps an attack for later.
	Urge int32
	// Lane is how many columns at the right wall are kept empty, for a combo to run down.
	Lane int
}

// laneCell is the value of a cell in the lane: worse than a hole beside it.
const laneCell = -400

// reward values a move that led to p. The first move of a line is the one that gets played.
func (t *Taste) reward(p *Position, out Outcome, first bool) (points int32) {
	if out.Lines == 0 {
		return 0
	}
	if first {
		points = int32(out.Attack) * t.Urge
	}
	return points + int32(p.Run-1)*t.Combo
}

// judged values a board. The judge sees a lane as level with the stack beside it, and so does not try to fill it.
func (t *Taste) judged(j *judge, p *Position) (value int32) {
	if t.Lane == 0 {
		return j.board(&p.Board, int32(p.Incoming))
	}
	levelled, edge := p.Board, lastColumn-t.Lane
	for x := edge + 1; x < engine.Width; x++ {
		value += count(levelled[x]) * laneCell
		levelled[x] = ^reach.Sky(levelled[edge])
	}
	return value + j.board(&levelled, int32(p.Incoming))
}
