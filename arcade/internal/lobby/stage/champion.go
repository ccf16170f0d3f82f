package stage

import (
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
)

// Champion is a duel's winner, who waits for the next challenger, or accepts a game against the CPU.
type Champion struct {
	ofGame
	left int
}

// NewChampion starts the wait.
func NewChampion(now *Situation, duel *play.Game) *Champion {
	return &Champion{ofGame{duel}, model.Ticks(now.Settings.Timers.Select) / 2}
}

// Kind implements Stage.
func (*Champion) Kind() model.Stage { return model.StageChampion }

// Update implements Stage.
func (c *Champion) Update(now *Situation) Intent {
	switch now.Beside {
	case model.StageVacant:
	case model.StageResults, model.StageNaming:
		// The CPU needs the loser's well.
		return Stay
	default:
		// The mode has been withdrawn, or the newcomer would have been a challenger. Each could wait for the other.
		return Leave
	}
	c.left--
	switch {
	case controls.Confirms(now.Controls.Pressed):
		return Accept
	case c.left <= 0:
		return Leave
	default:
		return Stay
	}
}

// Show implements Stage.
func (c *Champion) Show(now *Situation, s *model.Station) {
	c.game.ShowSeat(now.Seat, s)
	model.SetBanner(s, model.NoBanner)
	if now.Alone() {
		s.Countdown, s.Message = model.SecondsLeft(c.left), now.Language.Say("play.champion")
	}
}
