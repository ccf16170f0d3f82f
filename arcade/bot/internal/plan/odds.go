package plan

import (
	"slices"

	"bitfall/arcade/engine"
)

// Odds weigh each kind of piece.
type Odds [engine.Kinds]int32

// Tally is what a player can remember of the pieces that have come into view.
type Tally struct {
	Shown [engine.Kinds]int
	// recent is the last few, oldest first.
	recent [4]engine.Kind
}

// Note adds a piece.
func (t *Tally) Note(kind engine.Kind) {
	t.Shown[kind]++
	copy(t.recent[:], t.recent[1:])
	t.recent[len(t.recent)-1] = kind
}

// Odds weighs the next piece to come into view, as a player who knows the randomizer would.
func (t *Tally) Odds(method engine.Randomizer) (odds Odds) {
	for kind := range engine.Kind(engine.Kinds) {
		switch {
		case method == engine.DealBag && t.Shown[kind] > slices.Min(t.Shown[:]):
		case (method == engine.DealHistory || method == engine.DealLongHistory) && slices.Contains(t.recent[:], kind):
			odds[kind] = 1
		case method == engine.DealClassic && kind == t.recent[len(t.recent)-1]:
			odds[kind] = 2
		default:
			odds[kind] = 10
		}
	}
	return odds
}
