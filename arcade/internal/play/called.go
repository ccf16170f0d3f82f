package play

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
)

// StartCalled begins a game of a tournament. It is free, and its pieces depend on the seed alone. They may have been
// seen before, so it takes no place in a table.
func StartCalled(parts Parts, choice Choice, format engine.Format, seat model.Seat, seed uint64) *Game {
	g := Start(parts, choice, format, seat, seed, Payment{})
	g.KeepShareable()
	g.discarded, g.race = true, nil
	return g
}
