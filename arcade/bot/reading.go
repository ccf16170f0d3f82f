package bot

import (
	"bitfall/arcade/bot/internal/plan"
	"bitfall/arcade/bot/internal/reach"
	"bitfall/arcade/engine"
)

// This file reads a game, under any rules, into the terms of a search.

func position(g *engine.Game) plan.Position {
	p := plan.Position{
		Board: reach.BoardOf(g.Field()), Held: plan.NoPiece,
		Run: uint8(min(g.Run(), engine.MaxComboSteps)), Chain: g.BackToBack(),
		Incoming: int16(min(g.Incoming(), engine.MaxRows)),
	}
	if kind, storing := g.Stored(); storing {
		p.Held = kind
	}
	return p
}

func (m *mind) terms(g *engine.Game) plan.Terms {
	rules, rest := g.Rules(), plan.RestTicks(g.Pace())
	t := plan.Terms{
		Gravity: plan.GravityAt(g.Pace(), int(m.talent.gap)), Coming: m.gravity(g), Versus: rules.Versus,
		Tucks: m.talent.tucks && rest > 0, Hold: m.talent.holds && rules.Hold,
		Spins:      m.talent.spins && g.Geometry().Spins() && rest >= int(m.talent.gap),
		PressTicks: int(m.talent.gap), SinkTicks: plan.SinkTicks(g.Pace().Speed),
		Queue: m.queue[:m.known], Odds: m.odds,
	}
	// A stack is only reshaped for 20G by planning as if that had come.
	t.Gravity.Instant = t.Coming.Instant
	if rules.Goal.Kind == engine.GoalLines {
		t.LinesLeft = rules.Goal.Amount - g.Stats().Lines
	}
	return t
}

// gravity is the harsher of now and soon: a stack takes some pieces to reshape for a jump in speed.
func (m *mind) gravity(g *engine.Game) reach.Gravity {
	now := plan.GravityAt(g.Pace(), int(m.talent.gap))
	pace := g.Pace()
	pace.Speed = g.Rules().Gravity.At(g.Level() + levelsSoon(g)).Speed
	soon := plan.GravityAt(pace, int(m.talent.gap))
	return reach.Gravity{Instant: now.Instant || soon.Instant, PerPress: max(now.PerPress, soon.PerPress)}
}

// levelsSoon is about how far the level rises in the next twenty pieces.
func levelsSoon(g *engine.Game) int {
	const pieces, lines = 20, 8
	if _, perPiece := g.NextStop(); perPiece {
		return pieces + lines
	}
	if per := g.Rules().LinesPerLevel; per > 0 {
		return (g.Stats().Lines%per + lines) / per
	}
	return 0
}

// weights are those of the style that suits the rules, as far as the talent can follow it.
func (m *mind) weights(rules *engine.Rules, t *plan.Terms) plan.Weights {
	w := style(rules, t).Weights()
	if !t.Tucks {
		w.Tuckable = 0
	}
	if !m.talent.patient || rules.Goal.Kind == engine.GoalDig {
		w.Clear1, w.Clear2, w.Clear3 = w.Clear4/4, w.Clear4/2, w.Clear4*3/4
	}
	return w
}

// style picks the way to play that suits the rules.
func style(rules *engine.Rules, t *plan.Terms) plan.Style {
	farSighted := len(t.Queue) >= 3
	spinning := farSighted && t.Spins && t.Hold
	switch {
	case rules.Versus != nil && farSighted:
		return plan.Fighter
	case (racing(rules) || rules.Goal.Kind == engine.GoalDig) && farSighted:
		return plan.Racer
	case spinning && rules.Goal.Kind == engine.GoalTicks:
		return plan.Rusher
	case spinning:
		return plan.Spinner
	case t.Gravity.Instant:
		return plan.Slider
	case t.Coming.Fallen(1) >= t.PressTicks:
		return plan.Survivor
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
	m.tally.Note(newest)
}

func (m *mind) nextOdds(g *engine.Game) plan.Odds {
	// The game's own counts also cover the first previews, and pieces drawn by hold.
	m.tally.Shown = g.Stats().Dealt
	for _, kind := range g.Previews() {
		m.tally.Shown[kind]++
	}
	return m.tally.Odds(g.Rules().Randomizer)
}
