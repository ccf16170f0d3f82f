package arcade

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
)

// continuing offers to revive a lost game, which is already on record.
type continuing struct {
	*play
	left int
}

func (ct *continuing) update(c *Cabinet, seat int) stage {
	pressed := c.in.Seats[seat].Pressed
	if c.visit.ages[seat] < settleTicks {
		pressed &= input.SetOf(input.Start)
	}
	ct.left--
	switch {
	case ct.format() == engine.Ladder && c.visit.seats[other(seat)] != nil:
		// Someone has taken the CPU's seat.
		ct.left = 0
	case pressed.Has(input.Start) && c.spareCredits() >= c.price():
		ct.revive(c)
		c.sound(SoundMenuSelect)
		return ct.play
	case pressed.Has(input.Start):
		c.sound(SoundRefuse)
	case c.till.fed:
		ct.left = max(ct.left, ticks(c.settings.Timers.Continue))
	case confirms(pressed):
		ct.left -= engine.TicksPerSecond
		c.sound(SoundCount)
	}
	if ct.left > 0 {
		return ct
	}
	return ct.conclude(c, seat)
}

func (ct *continuing) show(c *Cabinet, seat int, s *Station) {
	ct.station(c, ct.sideOf(seat), s)
	s.Stage, s.Message = StageContinue, "PRESS START"
	s.Countdown = secondsLeft(min(ct.left, ticks(c.settings.Timers.Continue)))
	if c.spareCredits() < c.price() {
		s.Message = "INSERT COIN"
	}
}
