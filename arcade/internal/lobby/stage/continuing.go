package stage

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
	"bitfall/arcade/internal/till"
)

// Continuing offers to revive a lost game, which is already on record.
type Continuing struct {
	ofGame
	left int
}

// NewContinuing starts the offer.
func NewContinuing(now *Situation, game *play.Game) *Continuing {
	return &Continuing{ofGame{game}, model.Ticks(now.Settings.Timers.Continue) + settleTicks}
}

// Kind implements Stage.
func (*Continuing) Kind() model.Stage { return model.StageContinue }

// Update implements Stage.
func (c *Continuing) Update(now *Situation) Intent {
	pressed := now.Controls.Pressed
	if now.Age < settleTicks {
		pressed &= input.SetOf(input.Start)
	}
	c.left--
	switch {
	case pressed.Has(input.Start) && now.CanPay:
		now.Out.Sound(model.SoundMenuSelect)
		return Accept
	case pressed.Has(input.Start):
		now.Out.Sound(model.SoundRefuse)
	case now.Fed:
		c.left = max(c.left, model.Ticks(now.Settings.Timers.Continue))
	case controls.Confirms(pressed):
		c.left -= engine.TicksPerSecond
		now.Out.Sound(model.SoundCount)
	}
	if c.left > 0 {
		return Stay
	}
	return Leave
}

// Show implements Stage.
func (c *Continuing) Show(now *Situation, s *model.Station) {
	c.game.ShowSeat(now.Seat, s)
	s.Message = now.Language.Say(till.Prompt(now.CanPay))
	s.Countdown = model.SecondsLeft(min(c.left, model.Ticks(now.Settings.Timers.Continue)))
}
