package engine

// hand is what the rules remember of the controls. It outlasts each piece.
type hand struct {
	held Buttons
	// direction is Left, Right or neither, and charge the ticks towards its next repeat.
	direction Buttons
	charge    int16
	// earlyTurns and earlyHold were pressed before the piece entered. Turns are net clockwise.
	earlyTurns Orientation
	earlyHold  bool
	// downSpent says that Down has been held since the last lock, under rules with LockProtection.
	downSpent bool
}

const sideways = Left | Right

// aim follows the direction held, the newer of two, and reports whether it has just been chosen.
func (h *hand) aim(in input) (fresh bool) {
	direction := in.held & sideways
	if direction == sideways {
		switch newer := in.pressed & sideways; newer {
		case Left, Right:
			direction = newer
		default:
			direction = h.direction
		}
	}
	if direction == h.direction && !in.pressed.Has(direction) {
		return false
	}
	h.direction, h.charge = direction, 0
	return direction != 0
}

// charge builds up the auto-repeat, and reports whether a shift is due for a new press or for a repeat.
func (g *Game) charge(in input) (fresh, repeat bool) {
	h := &g.hand
	fresh = h.aim(in)
	if fresh || h.direction == 0 {
		return fresh, false
	}
	delay, _ := g.AutoRepeat()
	h.charge = min(h.charge+1, int16(delay))
	return false, int(h.charge) == delay
}

// autoShift is the usual sideways movement. A blocked repeat stays charged, to slip into the first gap.
func (g *Game) autoShift(in input) {
	switch fresh, repeat := g.charge(in); {
	case fresh:
		g.shift(g.hand.direction, 1)
	case repeat:
		g.repeatShift(g.hand.direction)
	}
}

// repeatShift is one auto-repeat. It reports whether the piece moved.
func (g *Game) repeatShift(direction Buttons) bool {
	delay, every := g.AutoRepeat()
	columns := 1
	if every == 0 {
		columns = Width
	}
	if !g.shift(direction, columns) {
		return false
	}
	g.hand.charge = int16(delay - every)
	return true
}

// steer is the usual order of a tick's controls. It reports whether a piece is still in play.
func (g *Game) steer(in input) bool {
	if !g.swap(in.pressed) {
		return false
	}
	g.turn(in.pressed)
	g.autoShift(in)
	return !g.hardDrop(in.pressed)
}
