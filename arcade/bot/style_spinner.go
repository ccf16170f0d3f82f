package bot

import (
	"bitfall/arcade/bot/internal/plan"
	"bitfall/arcade/engine"
)

type spinner struct{}

// bend gives up the well for four lines, and saves every T for a slot. Where spins earn nothing it changes nothing.
func (spinner) bend(g *engine.Game, w plan.Weights) (plan.Weights, plan.Taste) {
	if g.Geometry().Spins() {
		w.Slot0, w.Slot1, w.Slot2 = 520, 650, 900
		w.Spin1, w.Spin2, w.Spin3, w.SpentT = 300, 1300, 1000, -260
		w.ReadyFour, w.Clear4 = 0, -250
	}
	return w, plan.Taste{}
}
