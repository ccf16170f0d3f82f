package announcer

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/coach"
	"bitfall/arcade/internal/model"
)

// hinters has one for each side that is announced, in a mode with hints. They are made in the match's first step.
type hinters [engine.MaxSides]*coach.Hinter

func (h *hinters) follow(m *engine.Match, players engine.Side) {
	if !m.Setup().Rules.Hints {
		return
	}
	for side := range players {
		if h[side] == nil {
			h[side] = coach.NewHinter()
		}
		h[side].Follow(m.Game(side))
	}
}

func (h *hinters) hint(m *engine.Match, side engine.Side) (hint model.Hint) {
	if h[side] != nil && !m.Over() && m.Interval() == 0 {
		hint.Cells, hint.Strength = h[side].Hint()
	}
	return hint
}
