package plan

import (
	"bitfall/arcade/bot/internal/reach"
	"bitfall/arcade/engine"
)

// NoPiece is an empty hold.
const NoPiece engine.Kind = engine.Kinds

// Terms is what stays fixed during one search.
type Terms struct {
	// Gravity is that under which the pieces in view are steered. Coming is that for which the stack is shaped.
	Gravity, Coming reach.Gravity
	// Tucks and Spins say whether the hand and the rules allow for those.
	Tucks, Spins, Hold bool
	// Versus is nil if nobody is attacked.
	Versus *engine.Versus
	// PressTicks is the time between presses, and SinkTicks the time to soft-drop sixteen rows.
	PressTicks, SinkTicks int
	// LinesLeft finish the game; 0 if no number does.
	LinesLeft int
	// Queue is the piece to place, and the known ones after it.
	Queue []engine.Kind
	// Odds weigh the first unknown piece.
	Odds  Odds
	Taste Taste
}

// Position is a well between two pieces.
type Position struct {
	Board reach.Board
	Held  engine.Kind
	// Used counts pieces taken from the queue, Lines lines cleared, and Run clearing pieces in a row.
	Used, Lines, Run uint8
	Chain            bool
	Incoming         int16
}

// Move is one piece placed.
type Move struct {
	Placement reach.Placement
	// Swap is whether hold is used first.
	Swap bool
	// Ticks is how long the move takes, and Bias is added to its value.
	Ticks, Bias int32
}

// Outcome is what a move did.
type Outcome struct {
	Lines, Attack int
}

// Play makes a move.
func (s *Search) Play(p *Position, m *Move) Outcome {
	if m.Swap {
		current := s.terms.Queue[p.Used]
		if p.Held == NoPiece {
			p.Used++
		}
		p.Held = current
	}
	p.Used++
	lines := s.Finder.Place(&p.Board, m.Placement)
	if lines == 0 {
		p.Run = 0
		return Outcome{}
	}
	return s.cleared(p, lines, m.Placement.Spin)
}

func (s *Search) cleared(p *Position, lines int, spin engine.Spin) Outcome {
	out, big := Outcome{Lines: lines}, lines == 4 || spin != engine.NoSpin
	if v := s.terms.Versus; v != nil {
		out.Attack = v.Worth(&engine.Lock{
			Lines: lines, Spin: spin, Combo: int(p.Run), BackToBack: big && p.Chain, Perfect: p.Board.Top() == 0,
		})
		p.Incoming = max(p.Incoming-int16(out.Attack), 0)
	}
	p.Lines += uint8(lines)
	p.Run++
	p.Chain = big
	return out
}

// reward values a move that led to p.
func (s *Search) reward(p *Position, m *Move, out Outcome) int32 {
	w := &s.judge.Weights
	reward := m.Bias + m.Ticks*w.Time/4
	switch spin := m.Placement.Spin; {
	case out.Lines == 0 || spin == engine.NoSpin:
		reward += [...]int32{0, w.Clear1, w.Clear2, w.Clear3, w.Clear4}[out.Lines]
		if m.Placement.Kind == engine.T && s.terms.Spins {
			reward += w.SpentT
		}
	case spin == engine.MiniSpin:
		reward += w.Mini
	default:
		reward += [...]int32{w.Spin1, w.Spin2, w.Spin3}[out.Lines-1]
	}
	if out.Lines > 0 && p.Board.Top() == 0 {
		reward += w.Perfect
	}
	return reward + int32(out.Attack)*w.Attack + s.terms.Taste.reward(p, out, s.depth == 0)
}

// Values beyond any that the weights give.
const (
	won  = 1 << 20
	lost = -1 << 20
)

func (s *Search) finished(p *Position) bool {
	return s.terms.LinesLeft > 0 && int(p.Lines) >= s.terms.LinesLeft
}

// prospects values the position that a move led to.
func (s *Search) prospects(p *Position, m *Move) int32 {
	if s.finished(p) {
		return won
	}
	w := &s.judge.Weights
	value := s.terms.Taste.judged(&s.judge, p)
	if p.Chain {
		value += w.Chain
	}
	switch p.Held {
	case engine.I:
		value += w.HeldI
	case engine.T:
		value += w.HeldT
	default:
	}
	if int(m.Placement.Y) >= s.Finder.Headroom() {
		value += lost
	}
	return value
}

// Estimate is a move to a placement, with the time that it is likely to take.
func (s *Search) Estimate(at reach.Placement, swap bool) Move {
	t := &s.terms
	ticks := t.PressTicks * s.Finder.Presses(at)
	if swap {
		ticks += t.PressTicks / 2
	}
	if at.Tucked {
		ticks += 2*t.PressTicks + (s.Finder.Headroom()-int(at.Y))*t.SinkTicks/16
	}
	return Move{Placement: at, Swap: swap, Ticks: int32(ticks)}
}
