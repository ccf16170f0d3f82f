package stage

import (
	"bitfall/arcade/input"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
	"bitfall/arcade/internal/till"
	"bitfall/arcade/text"
)

// calmTicks without a press tell a player who has read the offer from one who is still hammering the buttons.
const calmTicks = 45

// Continuing offers to revive a lost game, which is already on record.
type Continuing struct {
	ofGame
	left int
	// calm is the ticks since the offer appeared, or since the last press of a control that plays.
	calm          int
	price, refuse text.Line
}

// NewContinuing starts the offer.
func NewContinuing(now *Situation, game *play.Game) *Continuing {
	return &Continuing{ofGame: ofGame{game}, left: model.Ticks(now.Settings.Timers.Continue) + settleTicks}
}

// Kind implements Stage.
func (*Continuing) Kind() model.Stage { return model.StageContinue }

// Update implements Stage.
func (c *Continuing) Update(now *Situation) Intent {
	pressed := now.Controls.Pressed
	c.left--
	switch {
	case pressed.Has(input.Start) && c.canPay(now):
		now.Out.Sound(model.SoundMenuSelect)
		return Accept
	case pressed.Has(input.Start):
		now.Out.Sound(model.SoundRefuse)
	case now.Fed:
		c.left = max(c.left, model.Ticks(now.Settings.Timers.Continue))
	case c.calm >= calmTicks && pressed.Has(declineButton(now)):
		now.Out.Sound(model.SoundMenuBack)
		return Leave
	}
	c.calm++
	if now.Age < settleTicks || pressed&^input.SetOf(input.Start, input.Coin) != 0 {
		c.calm = 0
	}
	if c.left > 0 {
		return Stay
	}
	return Leave
}

// declineButton is the one that goes back in name entry, if the seat has it. Failing any button, it is Down.
func declineButton(now *Situation) input.Action {
	for _, action := range [...]input.Action{input.CW, input.CCW, input.Hold, input.Drop} {
		if seat := int(now.Seat); !now.Panel.ControlName(seat, action).IsZero() && !now.Panel.OnUp(seat, action) {
			return action
		}
	}
	return input.Down
}

// cost is in money if coins have a value, and else in coins where a credit takes several.
func (c *Continuing) cost(now *Situation) string {
	price := now.Purse.Price(c.game.Mode)
	switch coins := now.Settings.Coins.CoinsPerCredit; {
	case price == 0:
		return now.Language.Say("continue.free")
	case now.Settings.Coins.HaveValue():
		return c.price.Say(now.Language, "prices.continue", text.Word("price", now.Purse.Till.Tag(now.Language, price)))
	case coins > 1:
		return c.price.Say(now.Language, "continue.cost_coins", text.Count(price*coins))
	default:
		return c.price.Say(now.Language, "continue.cost", text.Count(price))
	}
}

func (c *Continuing) canPay(now *Situation) bool { return now.Purse.Lacks(c.game.Mode) == 0 }

// Show implements Stage.
func (c *Continuing) Show(now *Situation, s *model.Station) {
	l, button := now.Language, now.Panel.ControlName(int(now.Seat), declineButton(now))
	c.game.ShowSeat(now.Seat, s)
	s.Message = l.Say(till.Prompt(c.canPay(now)))
	s.Countdown = model.SecondsLeft(min(c.left, model.Ticks(now.Settings.Timers.Continue)))
	s.Offer = model.Offer{
		Cost: c.cost(now), Catch: l.Say("continue.ranks_lower"),
		Decline: c.refuse.Say(l, "continue.decline", text.Phrase("control", button)), CanDecline: c.calm >= calmTicks,
	}
}
