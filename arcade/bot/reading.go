package bot

import (
	"slices"

	"bitfall/arcade/bot/internal/plan"
	"bitfall/arcade/bot/internal/reach"
	"bitfall/arcade/engine"
)

// This file reads a game, under any rules, into the terms of a search.

func position(g *engine.Game) plan.Position {
	p := plan.Position{
		Board: reach.BoardOf(g.Field()), Held: plan.NoPiece,
		Run: uint8(min(g.Run(), engine.MaxComboSteps)), Chain: g.BackToBack(), Incoming: int16(min(g.Incoming(), engine.MaxRows)),
	}
	if kind, storing := g.Stored(); storing {
		p.Held = kind
	}
	return p
}

func (m *mind) terms(g *engine.Game) plan.Terms {
	rules := g.Rules()
	t := plan.Terms{
		Height: rules.Height, Gravity: m.gravity(g), Versus: rules.Versus,
		Spins: m.talent.spins && g.Geometry().Spins(), Hold: m.talent.holds && rules.Hold,
		PressTicks: int(m.talent.gap), SinkTicks: plan.SinkTicks(g.Pace().Speed),
		Queue: m.queue[:m.known], Odds: m.odds(g),
	}
	if rules.Goal.Kind == engine.GoalLines {
		t.LinesLeft = rules.Goal.Amount - g.Stats().Lines
	}
	return t
}

func (m *mind) gravity(g *engine.Game) reach.Gravity {
	return plan.GravityAt(g.Pace(), int(m.talent.gap))
}

// style picks the way to play that suits the rules.
func style(rules *engine.Rules, t *plan.Terms) plan.Style {
	farSighted := t.Hold && len(t.Queue) >= 3
	switch {
	case rules.Versus != nil && farSighted:
		return plan.Fighter
	case racing(rules) && farSighted:
		return plan.Racer
	case t.Spins && farSighted:
		return plan.Spinner
	case t.Gravity.Instant:
		return plan.Slider
	default:
		return plan.Stacker
	}
}

// racing reports whether only time can tell one finish from another: the goal is lines, and the level never rises.
func racing(rules *engine.Rules) bool {
	return rules.Goal.Kind == engine.GoalLines && rules.LinesPerLevel == 0 && rules.TicksPerLevel == 0
}

// remember notes the piece that came into view as another entered.
func (m *mind) remember(g *engine.Game) {
	piece, _ := g.Piece()
	newest := piece.Kind
	if previews := g.Previews(); len(previews) > 0 {
		newest = previews[len(previews)-1]
	}
	copy(m.recent[:], m.recent[1:])
	m.recent[len(m.recent)-1] = newest
}

// odds weighs the first unseen piece, as a player who knows the randomizer would.
func (m *mind) odds(g *engine.Game) (odds [engine.Kinds]int32) {
	shown := g.Stats().Dealt
	for _, kind := range g.Previews() {
		shown[kind]++
	}
	for kind := range engine.Kind(engine.Kinds) {
		odds[kind] = 10
		switch method := g.Rules().Randomizer; {
		case method == engine.DealBag && shown[kind] > slices.Min(shown[:]):
			odds[kind] = 0
		case method == engine.DealHistory && slices.Contains(m.recent[:], kind):
			odds[kind] = 1
		case method == engine.DealClassic && kind == m.recent[len(m.recent)-1]:
			odds[kind] = 2
		}
	}
	return odds
}
