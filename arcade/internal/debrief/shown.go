package debrief

import (
	"bitfall/arcade/internal/coach"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

// shown is a review as the View carries it.
func shown(r *coach.Review) *model.Review {
	v := &model.Review{}
	for _, sample := range r.Graph {
		v.PeakHeight, v.PeakPace = max(v.PeakHeight, sample.Height), max(v.PeakPace, sample.Pace)
	}
	// The graph is as tall as the well. The quickest pace stands a little under its top.
	const full, quickest = 100, 90
	for _, sample := range r.Graph {
		v.Heights = append(v.Heights, min(sample.Height*full/r.Rows, full))
		v.Paces = append(v.Paces, sample.Pace*quickest/max(v.PeakPace, 1))
	}
	if len(r.Mistakes) > 0 {
		m := &r.Mistakes[0]
		v.Mistake = &model.Mistake{
			Piece: m.Piece, Sample: m.Sample, Reason: Reason(m), Stack: m.Stack, Tile: m.Kind.Tile(),
			Played: attempt(&m.Played), Better: attempt(&m.Better),
		}
	}
	return v
}

func attempt(a *coach.Attempt) model.Attempt {
	return model.Attempt{Path: a.Path, Holes: a.Holes, Cleared: a.Cleared}
}

// Reason says what was wrong with a placement. It takes the number of the {piece}.
func Reason(m *coach.Mistake) text.ID {
	return [coach.Reasons]text.ID{
		coach.LeftHole: "coach.hole", coach.BuriedHole: "coach.buried", coach.MissedClear: "coach.clear",
		coach.BuiltHigh: "coach.height", coach.LeftRough: "coach.rough",
	}[m.Reason]
}
