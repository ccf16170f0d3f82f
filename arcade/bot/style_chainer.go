package bot

import (
	"bitfall/arcade/bot/internal/plan"
	"bitfall/arcade/engine"
)

const (
	// A combo has to be seen some pieces ahead, whatever the skill.
	chainerPieces, chainerWidth = 5, 16
	laneWidth                   = 3
	// The tower is cleared once it and the garbage on its way come within towerRoom rows of the top.
	// The next is begun when the stack is down to lowStack.
	towerRoom, lowStack = 8, 5
)

// chainer builds and clears by turns.
type chainer struct{ clearing bool }

func (c *chainer) bend(g *engine.Game, w plan.Weights) (plan.Weights, plan.Taste) {
	switch top := g.Field().Top(); {
	case top+g.Incoming() >= g.Rules().Height-towerRoom:
		c.clearing = true
	case top <= lowStack && g.Run() == 0:
		c.clearing = false
	}
	w.Ready, w.ReadyFour, w.Shaft, w.WellLeft, w.WellRight, w.WellNearWall = 0, 0, 0, 0, 0, 0
	if !c.clearing {
		return w, plan.Taste{Lane: laneWidth}
	}
	w.Clear1, w.Clear2, w.Clear3, w.Clear4 = 0, -150, -300, -300
	return w, plan.Taste{Combo: 160}
}
