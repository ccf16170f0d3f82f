package route

import "bitfall/arcade/engine"

// This file says which gestures are worth trying from a node.

func (s *Search) openFrom(i int16) {
	n := &s.nodes[i]
	if n.parent < 0 {
		s.prepareFrom(i)
		return
	}
	direction := n.gesture.keep
	s.attempt(i, gesture{action: enter, keep: direction})
	if !s.manner.Early {
		return
	}
	// Some rules take a press in the very tick that the piece enters.
	if direction == 0 && n.hand.Rest == 0 {
		s.attempt(i, gesture{action: tap, button: engine.Left})
		s.attempt(i, gesture{action: tap, button: engine.Right})
	}
}

func (s *Search) prepareFrom(i int16) {
	if !s.manner.Early {
		s.attempt(i, gesture{action: prepare})
		return
	}
	for _, swap := range [...]bool{false, true} {
		if swap && !s.manner.Swap {
			break
		}
		for _, keep := range [...]engine.Buttons{0, engine.Left, engine.Right} {
			for _, g := range [...]gesture{
				{}, {button: engine.CW, count: 1}, {button: engine.CCW, count: 1}, {button: engine.CW, count: 2},
			} {
				g.keep, g.swap = keep, swap
				s.attempt(i, g)
			}
		}
	}
}

func (s *Search) steerFrom(i int16) {
	n := &s.nodes[i]
	if s.manner.Swap && !n.swapped && s.untouched(n) {
		s.attempt(i, gesture{action: tap, button: engine.Hold})
	}
	direction := n.hand.Held & sideways
	sliding := n.stage == slidingLeft || n.stage == slidingRight
	if direction != 0 && (sliding || s.repeatBeatsTapping()) && s.canShift(n, direction) {
		s.attempt(i, gesture{action: ride, keep: direction})
	}
	if n.piece.Kind != engine.O {
		s.attempt(i, gesture{action: tap, button: engine.CW})
		s.attempt(i, gesture{action: tap, button: engine.CCW})
		if sliding {
			s.attempt(i, gesture{action: tap, button: engine.CW, keep: direction})
			s.attempt(i, gesture{action: tap, button: engine.CCW, keep: direction})
		}
	}
	s.attempt(i, gesture{action: tap, button: engine.Left})
	s.attempt(i, gesture{action: tap, button: engine.Right})
	if n.ToDoorway > 0 && s.manner.Tuck && !s.attempt(i, gesture{action: sink, count: n.ToDoorway}) {
		s.attempt(i, gesture{action: drift, count: n.ToDoorway})
	}
}

// untouched reports whether the piece is as it came. Steering one that is bound for hold is wasted.
func (s *Search) untouched(n *node) bool {
	return n.parent < 0 || n.gesture.action == enter && n.presses == 0
}

// repeatBeatsTapping reports whether holding a direction crosses four columns sooner than four taps.
func (s *Search) repeatBeatsTapping() bool {
	delay, every := s.start.AutoRepeat()
	return delay+2*every < 3*int(s.actor.hand.Gap)
}

func (s *Search) canShift(n *node, direction engine.Buttons) bool {
	dx := 1
	if direction == engine.Left {
		dx = -1
	}
	return s.start.Geometry().Fits(s.start.Field(), n.piece.Moved(dx, 0))
}
