package replay

import (
	"fmt"

	"bitfall/arcade/engine"
)

// storeHandicaps lists each side's handicap, or none if nobody has one.
func storeHandicaps(match *engine.Match) (stored []int) {
	if !match.Handicapped() {
		return nil
	}
	for side := range match.Sides() {
		stored = append(stored, int(match.Game(side).Handicap()))
	}
	return stored
}

func (h *header) loadHandicaps(setup *engine.Setup) error {
	if len(h.Handicaps) > engine.MaxSides {
		return fmt.Errorf("%w (it has handicaps for %d sides)", errDamaged, len(h.Handicaps))
	}
	for side, steps := range h.Handicaps {
		if steps < 0 || steps > int(engine.MaxHandicap) {
			return fmt.Errorf("%w (a handicap is %d, outside 0 to %d)", errDamaged, steps, engine.MaxHandicap)
		}
		setup.Handicap[side] = engine.Handicap(steps)
	}
	return nil
}
