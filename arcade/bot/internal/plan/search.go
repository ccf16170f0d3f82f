// Package plan chooses where a piece should go: a beam search through the known
// pieces, an average over the first unknown one, and a weighted sum for each board.
//
// The search runs in slices counted in nodes, and has an answer after any of them.
package plan

import (
	"slices"

	"bitfall/arcade/bot/internal/reach"
	"bitfall/arcade/engine"
)

// Effort sizes a search.
type Effort struct {
	// Width is the positions kept from one known piece to the next.
	Width int
	// Guesses is how many of the last positions are tried with every unknown piece.
	Guesses int
}

// findCost is what finding one piece's placements costs, in nodes. A node is one board valued.
const findCost = 12

// Search is one search at a time. It never allocates.
type Search struct {
	// Finder must be prepared for the game's geometry.
	Finder reach.Finder

	terms  Terms
	judge  judge
	effort Effort

	// layers alternate: one is expanded into the other.
	layers [2]beam
	// depth counts the pieces placed in the layer being expanded, and cursor its nodes done.
	depth, lastDepth, cursor int
	best                     int
	value                    int32
	spent                    int

	placements [reach.MaxPlacements]reach.Placement
}

// Prepare sets the terms and the weights of the next search. The queue must not change until that ends.
func (s *Search) Prepare(terms *Terms, weights *Weights) {
	s.terms = *terms
	s.judge.prepare(weights, terms, s.Finder.Headroom())
	s.Finder.SetGravity(terms.Gravity)
}

// Begin starts to choose among moves, of which there must be at least one.
func (s *Search) Begin(from *Position, moves []Move, effort Effort) {
	s.effort, s.depth, s.lastDepth = effort, 0, len(s.terms.Queue)
	if s.terms.Hold && from.Held == NoPiece {
		s.lastDepth = max(s.lastDepth-1, 1)
	}
	s.openLayer()
	for i := range moves {
		s.try(&node{Position: *from, first: int16(i)}, &moves[i])
	}
	s.closeLayer()
}

// Think searches for about so many nodes, and returns how many it took.
func (s *Search) Think(nodes int) int {
	for s.spent = 0; s.spent < nodes && !s.Done(); {
		layer := &s.layers[s.depth%2]
		n := layer.at(s.cursor)
		s.cursor++
		if s.depth == s.lastDepth {
			s.guess(n)
			continue
		}
		s.expand(n)
		if s.cursor == layer.size {
			s.closeLayer()
		}
	}
	return s.spent
}

// Done reports whether more thought would change nothing.
func (s *Search) Done() bool {
	size := s.layers[s.depth%2].size
	return size == 0 || s.depth == s.lastDepth && s.cursor >= min(size, s.effort.Guesses)
}

// Best is the index of the best move so far.
func (s *Search) Best() int { return s.best }

// Value is that of the best move, once the search is Done.
func (s *Search) Value() int { return int(s.value) }

func (s *Search) nextLayer() *beam { return &s.layers[(s.depth+1)%2] }

func (s *Search) openLayer() {
	width := s.effort.Width
	if s.depth+1 == s.lastDepth {
		width = s.effort.Guesses
	}
	s.nextLayer().reset(width)
}

func (s *Search) closeLayer() {
	layer := s.nextLayer()
	layer.sort()
	s.value = lost
	if layer.size > 0 {
		s.best, s.value = int(layer.at(0).first), layer.at(0).value
	}
	s.depth, s.cursor = s.depth+1, 0
	s.openLayer()
}

func (s *Search) expand(n *node) {
	if s.finished(&n.Position) {
		if next := s.nextLayer(); next.wants(n.value) {
			next.offer(n)
		}
		return
	}
	queue := s.terms.Queue[n.Used:]
	s.tryAll(n, queue[0], false)
	switch {
	case !s.terms.Hold || n.Held == queue[0] || s.Finder.Blocked(&n.Board, queue[0]):
	case n.Held != NoPiece:
		s.tryAll(n, n.Held, true)
	default:
		s.tryAll(n, queue[1], true)
	}
}

func (s *Search) find(b *reach.Board, kind engine.Kind) []reach.Placement {
	found := s.Finder.Placements(s.placements[:0], b, kind, s.terms.Spins)
	if !s.terms.Tucks {
		found = slices.DeleteFunc(found, func(at reach.Placement) bool { return at.Tucked })
	}
	s.spent += findCost + len(found)
	return found
}

func (s *Search) tryAll(n *node, kind engine.Kind, swap bool) {
	for _, at := range s.find(&n.Board, kind) {
		move := s.Estimate(at, swap)
		s.try(n, &move)
	}
}

func (s *Search) try(parent *node, m *Move) {
	child := *parent
	s.advance(&child, m)
	if next := s.nextLayer(); next.wants(child.value) {
		next.offer(&child)
	}
}

func (s *Search) advance(n *node, m *Move) {
	out := s.Play(&n.Position, m)
	n.reward += s.reward(&n.Position, m, out)
	n.value = n.reward + s.prospects(&n.Position, m)
}

// guess values a position by the mean of its best replies to each piece that may come.
func (s *Search) guess(n *node) {
	value := n.value
	if !s.finished(&n.Position) {
		fallback := n.reward + lost
		if s.terms.Hold && n.Held != NoPiece {
			fallback = s.bestReply(n, n.Held, fallback)
		}
		var sum, total int64
		for kind, odds := range s.terms.Odds {
			if odds > 0 {
				sum += int64(odds) * int64(s.bestReply(n, engine.Kind(kind), fallback))
				total += int64(odds)
			}
		}
		value = int32(sum / total)
	}
	if s.cursor == 1 || value > s.value {
		s.best, s.value = int(n.first), value
	}
}

func (s *Search) bestReply(n *node, kind engine.Kind, best int32) int32 {
	for _, at := range s.find(&n.Board, kind) {
		child, move := *n, s.Estimate(at, false)
		s.advance(&child, &move)
		best = max(best, child.value)
	}
	return best
}
