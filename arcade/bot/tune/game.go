package main

import (
	"bitfall/arcade/bot/internal/plan"
	"bitfall/arcade/bot/internal/reach"
	"bitfall/arcade/engine"
)

// pressTicks is the top skill's hand.
const pressTicks = 3

// game plays a drill a piece at a time.
type game struct {
	drill  *drill
	search plan.Search
	terms  plan.Terms
	found  []reach.Placement
	moves  []plan.Move

	tally          plan.Tally
	dealer, attack engine.Random
	position       plan.Position
	progress
}

// progress is a drill's totals.
type progress struct {
	pieces, lines, ticks int
	fitness              float64
}

// turn is one move, as a drill scores it.
type turn struct {
	plan.Move
	plan.Outcome
	// chained is whether a back-to-back chain was alive before it.
	chained bool
	perfect bool
}

func newGame(d *drill) *game {
	g := &game{drill: d}
	const hiddenRows = 2
	g.search.Finder.Prepare(engine.NewGeometry(d.system, d.height), d.height+hiddenRows)
	return g
}

func (g *game) average(w plan.Weights, seed uint64, games int) (fitness float64) {
	seeds := engine.Random(seed)
	for range games {
		fitness += g.play(&w, seeds.Next()) / float64(games)
	}
	return fitness
}

func (g *game) play(w *plan.Weights, seed uint64) float64 {
	d := g.drill
	g.terms = d.terms
	g.terms.PressTicks, g.terms.Tucks = pressTicks, true
	g.dealer, g.attack, g.tally = engine.Random(seed), engine.Random(^seed), plan.Tally{}
	g.position, g.progress = plan.Position{Held: plan.NoPiece}, progress{}
	for !d.ended(&g.progress) {
		g.deal()
		pace := d.pace(&g.progress)
		g.terms.Gravity, g.terms.SinkTicks = plan.GravityAt(pace, pressTicks), plan.SinkTicks(pace.Speed)
		g.terms.Coming = g.terms.Gravity
		if d.terms.LinesLeft > 0 {
			g.terms.LinesLeft = d.terms.LinesLeft - g.lines
		}
		g.terms.Odds = g.tally.Odds(d.randomizer)
		g.search.Prepare(&g.terms, w)
		if !g.listMoves() {
			return g.fitness - d.forfeit
		}
		g.search.Begin(&g.position, g.moves, d.effort)
		for !g.search.Done() {
			g.search.Think(1 << 20)
		}
		g.make(g.moves[g.search.Best()])
	}
	return g.fitness
}

// deal fills the queue, drawing by the odds that the bot expects of the randomizer.
func (g *game) deal() {
	for len(g.terms.Queue) < g.drill.known {
		odds, total := g.tally.Odds(g.drill.randomizer), 0
		for _, weight := range odds {
			total += int(weight)
		}
		kind := engine.Kind(0)
		for roll := int32(g.dealer.Below(total)); roll >= odds[kind]; kind++ {
			roll -= odds[kind]
		}
		g.tally.Note(kind)
		g.terms.Queue = append(g.terms.Queue, kind)
	}
}

func (g *game) listMoves() bool {
	g.moves = g.moves[:0]
	g.addMoves(g.terms.Queue[0], false)
	if held := g.position.Held; g.terms.Hold && len(g.moves) > 0 {
		if held == plan.NoPiece {
			held = g.terms.Queue[1]
		}
		g.addMoves(held, true)
	}
	return len(g.moves) > 0
}

func (g *game) addMoves(kind engine.Kind, swap bool) {
	g.found = g.search.Finder.Placements(g.found[:0], &g.position.Board, kind, g.terms.Spins)
	for _, at := range g.found {
		g.moves = append(g.moves, g.search.Estimate(at, swap))
	}
}

func (g *game) make(m plan.Move) {
	// Modern's delays. Only the drills under those rules look at the time.
	const entryTicks, clearTicks = 7, 12
	p := &g.position
	t := turn{Move: m, chained: p.Chain}
	t.Outcome = g.search.Play(p, &m)
	t.perfect = p.Board.Top() == 0
	g.terms.Queue = g.terms.Queue[p.Used:]
	p.Used, p.Lines = 0, 0

	t.Ticks += entryTicks
	if t.Lines > 0 {
		t.Ticks += clearTicks
	}
	g.pieces, g.lines, g.ticks = g.pieces+1, g.lines+t.Lines, g.ticks+int(t.Ticks)
	g.fitness += g.drill.pay(&g.progress, &t)
	if g.terms.Versus != nil {
		g.takeGarbage(&t)
	}
}

// takeGarbage stands in for an opponent who sends two to five rows at a time, about every three seconds.
func (g *game) takeGarbage(t *turn) {
	const ticksPerAttack, holeChange = 180, 10
	p := &g.position
	hole := g.attack.Below(engine.Width)
	for ; t.Lines == 0 && p.Incoming > 0; p.Incoming-- {
		for x := range p.Board {
			p.Board[x] = p.Board[x]>>1 | reach.Row(0)
		}
		p.Board[hole] &^= reach.Row(0)
		if g.attack.Below(100) < holeChange {
			hole = g.attack.Below(engine.Width)
		}
	}
	if g.attack.Below(ticksPerAttack) < int(t.Ticks) {
		p.Incoming += int16(2 + g.attack.Below(4))
	}
}
