package input

import "bitfall/arcade/engine"

const (
	sideways = engine.Left | engine.Right
	// maxQueued presses wait for a tick of their own; only a stalled frame gathers more than two.
	maxQueued = 16
	// bounceTicks is how long a hard drop's switch must stay open before it can drop again.
	bounceTicks = 3
	// chatterTicks bounds that wait, so that somebody hammering the button still drops pieces.
	chatterTicks = 8
)

// stroke is how a hard drop was asked for.
type stroke uint8

const (
	buttonStroke stroke = iota
	cleanStroke         // a stick went up from its centre
	rolledStroke        // a stick went up by way of another direction
)

// steering turns one player's presses and releases into a set of buttons per
// tick. The engine sees only what is held, so each press is queued until it can
// be shown as a rising edge, in the order it was made.
type steering struct {
	holders    [Hold + 1]int    // how many controls hold each action; Up counts sticks that drop
	heldSince  [Hold + 1]uint64 // the value of presses when the first of them went down
	presses    uint64
	buttonDrop dropGate
	stickDrop  dropGate
	queue      [maxQueued]engine.Buttons
	queued     int
	last       engine.Buttons
}

func (a Action) button() engine.Buttons {
	return [Hold + 1]engine.Buttons{
		Left: engine.Left, Right: engine.Right, Down: engine.Down,
		CCW: engine.CCW, CW: engine.CW, Drop: engine.Drop, Hold: engine.Hold,
	}[a]
}

func opposite(b engine.Buttons) engine.Buttons {
	if b.Has(sideways) {
		return sideways &^ b
	}
	return 0
}

func (s *steering) press(actions ActionSet, how stroke, tick int64) {
	for _, a := range [...]Action{Left, Right, Down} {
		if !actions.Has(a) {
			continue
		}
		if first := s.addHolder(a); first {
			s.supersede(opposite(a.button()))
			s.enqueue(a.button())
		}
	}
	for _, a := range [...]Action{Hold, CCW, CW} {
		if actions.Has(a) {
			s.addHolder(a)
			s.enqueue(a.button())
		}
	}
	if !actions.Has(Drop) {
		return
	}
	gate, holder := s.dropBy(how != buttonStroke)
	// Some boards report one stick as a hat and as axes, so only the first holder drops.
	if first := s.addHolder(holder); !first {
		return
	}
	gate.close(how != rolledStroke, tick)
	if gate.dropping {
		s.enqueue(engine.Drop)
	}
}

func (s *steering) release(actions ActionSet, stickDrop bool, tick int64) {
	for _, a := range [...]Action{Left, Right, Down, Hold, CCW, CW} {
		if actions.Has(a) {
			s.holders[a]--
		}
	}
	if actions.Has(Drop) {
		gate, holder := s.dropBy(stickDrop)
		s.holders[holder]--
		if s.holders[holder] == 0 {
			gate.open(tick)
		}
	}
}

func (s *steering) dropBy(stick bool) (*dropGate, Action) {
	if stick {
		return &s.stickDrop, Up
	}
	return &s.buttonDrop, Drop
}

// addHolder adds a holder to an action, and reports whether it is the first.
func (s *steering) addHolder(a Action) bool {
	s.holders[a]++
	if s.holders[a] > 1 {
		return false
	}
	s.presses++
	s.heldSince[a] = s.presses
	return true
}

func (s *steering) enqueue(b engine.Buttons) {
	if s.queued < maxQueued {
		s.queue[s.queued] = b
		s.queued++
	}
}

// supersede forgets the press just before this one if it is still held: left
// and right pressed together are one gesture, not a step each way.
func (s *steering) supersede(b engine.Buttons) {
	if s.queued > 0 && s.queue[s.queued-1] == b && s.held().Has(b) {
		s.queued--
	}
}

func (s *steering) held() engine.Buttons {
	var held engine.Buttons
	for _, a := range [...]Action{Left, Right, Down, Hold, CCW, CW} {
		if s.holders[a] > 0 {
			held |= a.button()
		}
	}
	if s.buttonDrop.dropping || s.stickDrop.dropping {
		held |= engine.Drop
	}
	return held
}

// advance returns the buttons for one tick.
func (s *steering) advance(opposites Opposites, stick Stick) engine.Buttons {
	fresh, waiting := s.dequeue()
	out := s.held()&^waiting | fresh
	if out&sideways == sideways {
		out &^= s.loser(fresh, opposites)
	}
	if stick == FourWay {
		out &^= s.offAxis(out)
	}
	if fresh.Has(engine.Drop) {
		// Nothing that began after the drop may move the piece off its ghost.
		out &= s.last | fresh
	}
	s.last = out
	return out
}

// dequeue takes the presses that can share this tick, and names those left waiting.
func (s *steering) dequeue() (fresh, waiting engine.Buttons) {
	taken := 0
	for _, b := range s.queue[:s.queued] {
		if waiting != 0 || s.last.Has(b) || fresh.Has(b|opposite(b)|engine.Drop) {
			waiting |= b
		} else {
			fresh |= b
			taken++
		}
	}
	s.queued = copy(s.queue[:], s.queue[taken:s.queued])
	return fresh, waiting
}

// loser returns what gives way when left and right are both on.
func (s *steering) loser(fresh engine.Buttons, opposites Opposites) engine.Buttons {
	switch {
	case opposites == Neutral:
		return sideways
	case fresh.Has(sideways):
		return sideways &^ fresh
	case s.heldSince[Left] < s.heldSince[Right]:
		return engine.Left
	default:
		return engine.Right
	}
}

// offAxis returns the part of a diagonal that came second.
func (s *steering) offAxis(out engine.Buttons) engine.Buttons {
	across := s.heldSince[Right]
	if out.Has(engine.Left) {
		across = s.heldSince[Left]
	}
	switch {
	case !out.Has(sideways):
		return 0
	case s.holders[Up] > 0 && s.heldSince[Up] < across, out.Has(engine.Down) && s.heldSince[Down] < across:
		return sideways
	default:
		return engine.Down
	}
}

// dropGate lets a hard drop through at once, then ignores its switch's bounce.
type dropGate struct {
	dropping bool
	// All are ticks. The gate is shut until quietAt, and no later than limit.
	closedAt, quietAt, limit int64
}

// close decides whether this closure drops a piece.
func (g *dropGate) close(clean bool, tick int64) {
	g.closedAt = tick
	g.dropping = clean && tick >= min(g.quietAt, g.limit)
}

func (g *dropGate) open(tick int64) {
	if g.dropping || tick-g.closedAt >= bounceTicks || tick >= g.limit {
		g.limit = tick + chatterTicks
	}
	g.dropping, g.quietAt = false, tick+bounceTicks
}
