package showcase

import (
	"slices"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
)

// withHints turns them on for every mode, since any can have them.
func withHints(s *arcade.Settings) {
	s.Modes = slices.Clone(s.Modes)
	for i := range s.Modes {
		s.Modes[i].Rules.Hints = true
	}
}

// followHints stops at an early piece, before the hints have faded, while its ghost is not yet on its hint.
func (v *visitor) followHints() {
	const pieces = 7
	v.choose(0)
	v.begin(0)
	for range patienceTicks {
		if s := &v.view.Stations[0]; s.Match == nil || s.Match.Over() ||
			s.Match.Total(s.Side).Pieces >= pieces && s.Hint.Strength > 0 {
			break
		}
		v.wait(1)
	}
	v.hands[0] = nil
	v.wait(2)
}

// readReview turns to the review, and stops when its pieces have locked.
func (v *visitor) readReview() {
	v.lose()
	v.press(0, input.Right)
	v.wait(2 * second)
}

// readReviews is both players of a match at their reviews. They play for a while, and then let go.
func (v *visitor) readReviews() {
	v.playDuel()
	v.hands = [arcade.Seats]*bot.Player{}
	for t := 0; t < patienceTicks && v.view.Screen == arcade.ScreenPlay; t++ {
		var frame input.Frame
		for seat := range frame.Seats {
			if t%(20+10*seat) == 0 {
				frame.Seats[seat].Buttons = engine.Drop | engine.Down
			}
		}
		v.tick(frame)
	}
	v.wait(3 * second)
	for seat := range arcade.Seats {
		v.press(seat, input.Right)
	}
	v.wait(2 * second)
}
