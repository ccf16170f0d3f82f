package bot

import (
	"bitfall/arcade/bot/internal/plan"
	"bitfall/arcade/engine"
)

type digger struct{}

// bend hates whatever lies over a hole. While there is garbage any clear will do, and after that a double.
func (digger) bend(g *engine.Game, w plan.Weights) (plan.Weights, plan.Taste) {
	w.Cover, w.HoleRows = 2*w.Cover, 2*w.HoleRows
	w.Ready, w.ReadyFour, w.WellLeft, w.WellRight = w.Ready/2, 0, 0, 0
	w.Clear1, w.Clear2, w.Clear3, w.Clear4 = -150, 150, 300, 450
	if hasGarbage(g) {
		w.Clear1 = 60
	}
	return w, plan.Taste{}
}

// hasGarbage looks at the floor, where garbage comes in.
func hasGarbage(g *engine.Game) bool {
	return g.Tile(0, 0) == engine.Garbage || g.Tile(1, 0) == engine.Garbage
}
