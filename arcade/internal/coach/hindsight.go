package coach

import (
	"slices"
	"sort"

	"bitfall/arcade/engine"
)

// This file uses what happened later. That only ever excuses a placement: it never helps to find a better one.

const (
	// horizon is the pieces for which a placement's effects are followed.
	horizon = 16
	// A hole has done its full harm after lastingPieces, and leastBlame percent of it if it is mended at once.
	lastingPieces, leastBlame = 6, 75
	// spinBlame is for a roof that turned out to be part of a T-spin.
	spinBlame = 60
	// maxSuspects is the most placements that are examined, which bounds the work on a long game.
	maxSuspects = 400
)

// blame is the percentage of a placement's faults that did any harm.
func blame(t *turn, later []*turn, survived bool) int {
	percent := holeBlame(t, later)
	if survived {
		// Nothing is lost by an untidy finish.
		percent = percent * len(later) / horizon
	}
	return percent
}

// holeBlame follows the holes that a placement made until each is filled or uncovered.
func holeBlame(t *turn, later []*turn) int {
	holes := t.before.coveredBy(t.lock.Cells)
	holes.remove(t.lock.Rows)
	made, lasted, risen := holes.count(), 0, t.risen
	if made == 0 {
		return 100
	}
	for i, next := range later {
		left := holes.count()
		if i < lastingPieces {
			lasted += left
		}
		after, cleared := next.before.after(next.lock.Cells)
		remaining := after.holes()
		for x := range holes {
			holes[x] <<= risen
		}
		holes.remove(cleared)
		for x := range holes {
			holes[x] &= remaining[x]
		}
		if holes.count() < left && cleared != 0 && next.lock.Spin != engine.NoSpin {
			return spinBlame
		}
		risen = next.risen
	}
	lasted += holes.count() * max(lastingPieces-len(later), 0)
	return leastBlame + (100-leastBlame)*lasted/(made*lastingPieces)
}

// weigh scales the points that a placement lost to its cost. The same fault costs less on a stack that is spoilt
// already, so the slip that began the trouble comes before the scramble that followed.
func (t *turn) weigh(points int) int {
	// No one piece costs more than mostCost: to roof a shaft of sixteen cells is not four times worse than one of four.
	const halvingRows, mostCost = 5, 1000
	holes := t.before.holes()
	points = points * t.blame / 100
	return points * mostCost / (max(points, 0) + mostCost) * halvingRows / (halvingRows + countRows(holes.rows()))
}

// suspicion guesses at a placement's cost from how much worse it made the stack.
func suspicion(t *turn) int {
	rows := t.start.Rules().Height
	played := place(&t.before, t.lock.Cells, t.lock.Spin, rows)
	return t.weigh(-flawsOf(&t.before, rows).total() - played.value())
}

// suspects are the most suspicious turns, the worst first.
type suspects []*turn

// offer returns the turn that there is no room for, or nil.
func (s *suspects) offer(t *turn) (dropped *turn) {
	at := sort.Search(len(*s), func(i int) bool { return (*s)[i].suspicion < t.suspicion })
	*s = slices.Insert(*s, at, t)
	if len(*s) > maxSuspects {
		dropped, *s = (*s)[maxSuspects], (*s)[:maxSuspects]
	}
	return dropped
}
