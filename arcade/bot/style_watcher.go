package bot

import (
	"bitfall/arcade/bot/internal/plan"
	"bitfall/arcade/engine"
)

// The points for each row sent at once, when the time is right and when it is not.
const strikeUrge, waitUrge = 120, -150

// watcher knows of its target only what is on the screen.
type watcher struct {
	// guarded says that the target has room to spare, so that an attack now would only be dug out.
	guarded bool
}

func (w *watcher) look(target *engine.Game) {
	w.guarded = target != nil && !halfFull(target)
}

func halfFull(g *engine.Game) bool { return 2*(g.Field().Top()+g.Incoming()) >= g.Rules().Height }

// bend saves up while it safely can, and then lets everything go together.
func (w *watcher) bend(g *engine.Game, weights plan.Weights) (plan.Weights, plan.Taste) {
	if w.guarded && !halfFull(g) && g.Incoming() == 0 && g.Run() == 0 {
		return weights, plan.Taste{Urge: waitUrge}
	}
	return weights, plan.Taste{Urge: strikeUrge}
}
