package stage

import (
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

// hurryTicks keeps a second go at the press that opened a call from ending it.
const hurryTicks = 60

// Calling is a player who has chosen a mode, and waits for other cabinets. The credit is promised, not yet spent.
type Calling struct{ choice play.Choice }

// NewCalling is for each seat in a call.
func NewCalling(choice play.Choice) *Calling { return &Calling{choice} }

// Kind implements Stage.
func (*Calling) Kind() model.Stage { return model.StageChoosing }

// Game implements Stage.
func (*Calling) Game() *play.Game { return nil }

// Choice is what the call is for.
func (c *Calling) Choice() play.Choice { return c.choice }

// Update implements Stage. It accepts when the player wants to wait no longer.
func (*Calling) Update(now *Situation) Intent {
	if now.Age > hurryTicks && controls.AsksToPlay(now.Controls) {
		return Accept
	}
	return Stay
}

// Show implements Stage. The lobby adds the call itself.
func (c *Calling) Show(_ *Situation, s *model.Station) {
	s.Mode, s.Choice.Level, s.Choice.Decided = c.choice.Mode, c.choice.Level, true
}

// Suggest highlights a mode, if it is on offer.
func (c *Choosing) Suggest(mode *model.Mode) {
	if cursor := c.indexOf(mode); cursor >= 0 {
		c.highlight(cursor)
		c.preview.begin(c.Choice())
	}
}

// CalledOff is a player reading why a linked game has no result.
type CalledOff struct {
	ofGame
	refund text.Line
}

// NewCalledOff is for a game whose credits have been returned.
func NewCalledOff(game *play.Game) *CalledOff { return &CalledOff{ofGame: ofGame{game}} }

// Kind implements Stage.
func (*CalledOff) Kind() model.Stage { return model.StageResults }

func (*CalledOff) left(now *Situation) int {
	return max(model.Ticks(now.Settings.Timers.Results), 4*settleTicks) - now.Age
}

// Update implements Stage.
func (c *CalledOff) Update(now *Situation) Intent {
	if c.left(now) <= 0 || now.Age > 2*settleTicks && controls.AsksToPlay(now.Controls) {
		return Leave
	}
	return Stay
}

// Show implements Stage.
func (c *CalledOff) Show(now *Situation, s *model.Station) {
	l := now.Language
	c.game.ShowSeat(now.Seat, s)
	s.Banner, s.BannerKind, s.Danger = l.Say("linked.no_contest"), model.BannerGameOver, false
	s.Countdown, s.Message = model.SecondsLeft(c.left(now)), l.Say("till.press_start")
	why, credits := c.game.CalledOff()
	s.CalledOff.Why = l.Say([...]text.ID{
		wire.CutOff: "linked.cut_off", wire.HubLost: "linked.hub_lost",
		wire.Disagreed: "linked.disagreed", wire.NoShow: "linked.no_show",
	}[why])
	if credits > 0 {
		s.CalledOff.Refund = c.refund.Say(l, "linked.refund", text.Count(credits))
	}
}
