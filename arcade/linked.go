package arcade

import (
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/screen"
)

// link runs linked play in every state, since the other cabinets do not wait for this one.
func (c *Cabinet) link(traits screen.Traits) {
	idle := traits.Idle && c.view.Screen.Attract()
	c.lobby.Link(c.state == screen.State(c.lobby), idle)
	if idle && c.lobby.NewCall() && c.settings.Current().Attract.Sound != model.AttractSilent && !c.schedule.Quiet() {
		c.out.Sound(model.SoundChallenger)
	}
}

// returnStakes gives back the credits of a linked match that a power cut ended. It needs the prices to be in force.
func (c *Cabinet) returnStakes() {
	if credits := c.ledger.Staked(); credits > 0 {
		c.ledger.ReturnStake(credits)
		c.log.Warn("the cabinet stopped in a linked match; its credits are returned", "credits", credits)
	}
}
