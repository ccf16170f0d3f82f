package bot

import (
	"bitfall/arcade/bot/internal/plan"
	"bitfall/arcade/bot/internal/reach"
	"bitfall/arcade/engine"
)

const (
	// holePoints is about what any style's weights charge for covering a cell.
	holePoints = 600
	// criticWidth and criticGuesses size each of a critic's searches, as in plan.Effort.
	criticWidth, criticGuesses = 24, 4
)

// Critic gives the bot's opinion of a placement, knowing only what is on the screen. The zero Critic is ready for use.
type Critic struct{ mind mind }

// Worth is what the bot could make of the piece in play locking in a place, if it went on with that hand.
// It is in hundredths of what a hole costs, and means something only beside another place for the same piece.
func (c *Critic) Worth(g *engine.Game, hand Dexterity, at Place) int {
	m := &c.mind
	if m.geometry != g.Geometry() {
		m.geometry = g.Geometry()
		m.search.Finder.Prepare(m.geometry, g.Field().Ceiling())
	}
	m.talent = Top.talent()
	m.talent.gap, m.talent.tucks, m.talent.spins = int16(max(hand.Gap, 1)), hand.Tucks, hand.Tucks
	m.due = g.Seen()
	m.readQueue(&m.due)
	m.odds = m.nextOdds(&m.due)
	terms, from := m.terms(&m.due), position(&m.due)
	weights := m.weights(m.due.Rules(), &terms)
	effort := plan.Effort{Width: criticWidth}
	if m.known <= fewPieces {
		effort.Guesses = criticGuesses
	}
	m.moves[0] = plan.Move{Placement: placementOf(m.geometry, m.queue[0], at)}
	m.search.Prepare(&terms, &weights)
	m.search.Begin(&from, m.moves[:1], effort)
	for !m.search.Done() {
		m.search.Think(nodesPerTick)
	}
	return m.search.Value() * 100 / holePoints
}

func placementOf(geometry *engine.Geometry, kind engine.Kind, at Place) reach.Placement {
	left := min(at.Cells[0].X, at.Cells[1].X, at.Cells[2].X, at.Cells[3].X)
	p := reach.Placement{Kind: kind, X: int8(left), Y: int8(at.Cells[3].Y), Spin: at.Spin}
	for p.Orientation < engine.Orientations-1 && cellsOf(geometry, p) != at.Cells {
		p.Orientation++
	}
	return p
}
