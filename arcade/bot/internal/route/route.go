// Package route finds the buttons that take a piece to each place it can really get to.
//
// It tries gestures on a copy of the game, quickest way first, so gravity, auto-repeat,
// lock delay and presses between pieces are the engine's own and need no model here.
package route

import (
	"cmp"

	"bitfall/arcade/bot/internal/reach"
	"bitfall/arcade/engine"
)

const (
	maxNodes = 1024
	// MaxOptions is the most places that a search reports.
	MaxOptions = 192
	// pressCost makes a way with fewer presses win over one a tick quicker.
	pressCost = 2
)

// Manner is what a search may do.
type Manner struct {
	// Swap allows hold.
	Swap bool
	// Early allows presses before the piece enters, and Tuck moves after a soft drop.
	Early, Tuck bool
}

// Option is a place that the piece can get to.
type Option struct {
	Placement reach.Placement
	Swap      bool
	// Ticks is how soon the piece can be let go.
	Ticks int
	node  int16
}

type node struct {
	moment engine.Moment
	progress
	parent  int16
	gesture gesture
	stage   stage
	swapped bool
	piece   engine.Piece
	spin    engine.Spin
	reach.Descent
}

// stage tells apart nodes whose pieces would drop to the same place, but that have different futures.
type stage uint8

const (
	loose stage = iota
	slidingLeft
	slidingRight
	atDoorway
	spun
	locked
	// waiting is before the piece enters.
	waiting
)

// Search is one search at a time. It never allocates.
type Search struct {
	start  engine.Game
	actor  actor
	manner Manner
	board  reach.Board
	// finders map the piece that comes first, and the one that hold brings.
	finders [2]reach.Finder
	mapped  [2]bool

	nodes [maxNodes]node
	size  int
	queue queue
	// settled has the rows done with, by use of hold, stage, orientation and column.
	settled [2][waiting][engine.Orientations][engine.Width]engine.RowSet
	// offered has the rows in options, by use of hold, spin, orientation and column.
	offered [2][engine.FullSpin + 1][engine.Orientations][engine.Width]engine.RowSet
	options [MaxOptions]Option
	found   int

	script [maxTicks]engine.Buttons
}

// Prepare reads a game's geometry.
func (s *Search) Prepare(geometry *engine.Geometry, ceiling int) {
	s.finders[0].Prepare(geometry, ceiling)
	s.finders[1] = s.finders[0]
}

// Begin starts a search for the piece in play, or the one about to enter.
func (s *Search) Begin(g *engine.Game, hand Hand, manner Manner) {
	s.start, s.manner, s.board = *g, manner, reach.BoardOf(g.Field())
	s.actor = actor{game: *g, progress: progress{hand: hand}}
	s.size, s.found, s.queue.size, s.mapped = 0, 0, 0, [2]bool{}
	clear(s.settled[:])
	clear(s.offered[:])
	s.record(-1, gesture{keep: hand.Held & sideways})
}

// Explore searches for about so many ticks of play, and returns how many it took.
func (s *Search) Explore(steps int) int {
	for s.actor.steps = 0; s.actor.steps < steps && !s.Done(); {
		s.visit(s.queue.pop())
	}
	return s.actor.steps
}

// Done reports whether every option has been found.
func (s *Search) Done() bool { return s.queue.size == 0 }

// Options are the places found so far, quickest first.
func (s *Search) Options() []Option { return s.options[:s.found] }

// Script is the buttons, tick by tick, after which the piece only has to drop. It is valid until the next call.
func (s *Search) Script(o *Option) []engine.Buttons {
	s.actor = actor{game: s.start, progress: s.nodes[0].progress, script: s.script[:0]}
	s.retrace(o.node)
	return s.actor.script
}

func (s *Search) retrace(i int16) {
	if n := &s.nodes[i]; n.parent >= 0 {
		s.retrace(n.parent)
		s.actor.make(n.gesture)
	}
}

func (s *Search) visit(i int16) {
	n := &s.nodes[i]
	if n.stage == waiting {
		s.openFrom(i)
		return
	}
	rows, row := s.slot(n)
	if *rows&row != 0 {
		return
	}
	*rows |= row
	s.offer(i)
	if n.stage != locked {
		s.steerFrom(i)
	}
}

// slot is where a node is marked as settled.
// The first to arrive over a doorway or a landing place stands for all later ones.
func (s *Search) slot(n *node) (rows *engine.RowSet, row engine.RowSet) {
	at := s.finders[0].PlacementOf(n.piece, n.spin)
	if n.stage != atDoorway {
		at.Y -= cmp.Or(n.ToDoorway, n.ToRest)
	}
	return &s.settled[index(n.swapped)][n.stage][n.piece.Orientation][at.X], 1 << at.Y
}

func (s *Search) offer(i int16) {
	n := &s.nodes[i]
	end := n.piece.Moved(0, -int(n.ToRest))
	at := s.finders[0].PlacementOf(end, n.spin)
	rows := &s.offered[index(n.swapped)][at.Spin][at.Orientation][at.X]
	if rows.Has(int(at.Y)) || s.found == MaxOptions || !s.start.Geometry().Fits(s.start.Field(), end) {
		return
	}
	*rows |= 1 << at.Y
	s.options[s.found] = Option{Placement: at, Swap: n.swapped, Ticks: int(n.ticks + n.hand.Rest), node: i}
	s.found++
}

// attempt makes a gesture from a node, and records where that leads.
func (s *Search) attempt(from int16, g gesture) bool {
	a, n := &s.actor, &s.nodes[from]
	if a.stopped {
		a.game, a.stopped = s.start, false
	}
	a.game.Rewind(&n.moment)
	a.progress = n.progress
	if !a.make(g) || a.stopped && !a.placed() {
		return false
	}
	s.record(from, g)
	return true
}

func (s *Search) record(parent int16, g gesture) {
	if s.size == maxNodes {
		return
	}
	a, n := &s.actor, &s.nodes[s.size]
	n.progress, n.parent, n.gesture = a.progress, parent, g
	s.describe(n)
	if n.stage != waiting {
		if rows, row := s.slot(n); *rows&row != 0 || n.swapped && !s.manner.Swap {
			return
		}
	}
	a.game.Mark(&n.moment)
	s.queue.push(int(n.ticks+n.hand.Rest+pressCost*n.presses), int16(s.size))
	s.size++
}

func (s *Search) describe(n *node) {
	a := &s.actor
	n.swapped = a.game.Swapped() && s.start.CanHold()
	n.Descent = reach.Descent{}
	if a.stopped {
		lock := &a.game.Report().Lock
		n.stage, n.piece, n.spin = locked, lock.Piece, lock.Spin
		return
	}
	if !a.falling() {
		n.stage = waiting
		return
	}
	n.piece, n.spin = a.piece(), a.game.PendingSpin()
	n.Descent = s.finder(n).Descent(n.piece)
	switch g := n.gesture; {
	case n.spin != engine.NoSpin:
		n.stage = spun
	case g.keep == engine.Left:
		n.stage = slidingLeft
	case g.keep == engine.Right:
		n.stage = slidingRight
	case n.InDoorway:
		n.stage = atDoorway
	default:
		n.stage = loose
	}
}

func (s *Search) finder(n *node) *reach.Finder {
	i := index(n.swapped)
	if !s.mapped[i] {
		s.finders[i].Survey(&s.board, n.piece.Kind)
		s.mapped[i] = true
	}
	return &s.finders[i]
}

func index(swapped bool) int {
	if swapped {
		return 1
	}
	return 0
}
