package bot

import (
	"bitfall/arcade/bot/internal/reach"
	"bitfall/arcade/bot/internal/route"
	"bitfall/arcade/engine"
)

// Dexterity is what a hand can do.
type Dexterity struct {
	// Reaction is the ticks before its first press, and Gap the least from one press to the next.
	Reaction, Gap int
	// Tucks allows moves after a soft drop.
	Tucks bool
}

// Place is where a piece can be made to rest.
type Place struct {
	Cells [4]engine.Point
	Spin  engine.Spin
	// Ticks is how soon the piece can be let go.
	Ticks int
}

// Scout finds the places that a hand can really take the piece in play to, without hold. It has no opinion of them.
// The zero Scout is ready for Begin, and allocates nothing.
type Scout struct {
	geometry *engine.Geometry
	seen     engine.Game
	routes   route.Search
}

// Begin starts from a game that has a piece in play.
func (s *Scout) Begin(g *engine.Game, hand Dexterity) {
	if s.geometry != g.Geometry() {
		s.geometry = g.Geometry()
		s.routes.Prepare(s.geometry, g.Field().Ceiling())
	}
	s.seen = g.Seen()
	s.routes.Begin(&s.seen, route.Hand{Held: g.Held(), Rest: int16(hand.Reaction), Gap: int16(max(hand.Gap, 1))},
		route.Manner{Tuck: hand.Tucks})
}

// Explore tries about so many more ticks of play, and reports whether every place has been found.
func (s *Scout) Explore(ticks int) (done bool) {
	s.routes.Explore(ticks)
	return s.routes.Done()
}

// Found is how many places there are so far.
func (s *Scout) Found() int { return len(s.routes.Options()) }

// Place is one of those found. The quickest come first.
func (s *Scout) Place(i int) Place {
	option := &s.routes.Options()[i]
	at := option.Placement
	return Place{Cells: cellsOf(s.geometry, at), Spin: at.Spin, Ticks: option.Ticks}
}

func cellsOf(geometry *engine.Geometry, at reach.Placement) [4]engine.Point {
	cells := geometry.Shape(at.Kind, at.Orientation).Cells
	left, bottom := min(cells[0].X, cells[1].X, cells[2].X, cells[3].X), cells[3].Y
	for n := range cells {
		cells[n].X += int(at.X) - left
		cells[n].Y += int(at.Y) - bottom
	}
	return cells
}

// Buttons is what to hold in each tick, after which the piece only has to fall to that place.
// It is valid until the next call.
func (s *Scout) Buttons(i int) []engine.Buttons { return s.routes.Script(&s.routes.Options()[i]) }
