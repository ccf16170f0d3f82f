package replay

import (
	"fmt"
	"slices"

	"bitfall/arcade/engine"
)

func handlingNames() (all names[engine.Handling]) {
	for handling := range engine.Handlings {
		all = append(all, handling.String())
	}
	return all
}

// storeHandling names each side's handling, or none if all are normal.
func storeHandling(match *engine.Match) (stored []string) {
	chosen := false
	for side := range match.Sides() {
		handling := match.Game(side).Handling()
		stored, chosen = append(stored, handling.String()), chosen || handling != engine.NormalHandling
	}
	if !chosen {
		return nil
	}
	return stored
}

// storeUpDrops is nil if nothing is known of either player.
func storeUpDrops(info Info) []string {
	if !slices.ContainsFunc(info.UpDrops[:], func(s string) bool { return s != "" }) {
		return nil
	}
	return []string{clip(info.UpDrops[0]), clip(info.UpDrops[1])}
}

func (h *header) loadHandling(r *Replay) error {
	copy(r.Info.UpDrops[:], h.UpDrops)
	if len(h.Handling) > engine.MaxSides {
		return fmt.Errorf("%w (it has handling for %d sides)", errDamaged, len(h.Handling))
	}
	for side, name := range h.Handling {
		if err := handlingNames().load(&r.Setup.Handling[side], "handling", name); err != nil {
			return err
		}
	}
	return nil
}
