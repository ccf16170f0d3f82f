package coach

import (
	"math"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
)

const (
	// FullStrength is a hint at its plainest.
	FullStrength = 100
	// A sound placement takes fadeStep from the strength, and one that leaves a needless hole gives back struggleStep.
	// The strength starts at firstStrength, so that the first few hints are all at full.
	fadeStep, struggleStep, firstStrength = 4, 45, FullStrength + 5*fadeStep
	// soundMargin is how many points worse than the hint a placement may be, and still be sound.
	soundMargin = 30
	// After ditherTicks with one piece, its hint comes back over a second.
	ditherTicks = 6 * engine.TicksPerSecond

	// routeTicksPerStep is the play that is tried in one step: half of what a bot may try.
	routeTicksPerStep = 2500
	// recheckTicks is how often a hint is checked to be still within reach.
	recheckTicks = 15
	// lineBonus makes a hint clear lines at the first chance. Each ticksPerPoint of steering cost it a point.
	lineBonus, ticksPerPoint = 25, 8
	// hintRivals is how many places are tried with the next piece.
	hintRivals = 4
)

// Hinter suggests a place for each piece of a game: one that a beginner's hand can get to with turns, shifts and a
// drop. The suggestions fade as the player does well. Use NewHinter; nothing allocates after it.
type Hinter struct {
	scout bot.Scout
	// strength may stand above FullStrength.
	strength int

	// before is the stack that the piece in play came to, and age its ticks in play.
	before    stack
	age       int
	searching bool
	// target is the suggested place, if there is one, and expected what it would lead to.
	target    cells
	hasTarget bool
	expected  outcome
}

// NewHinter begins with hints at full strength.
func NewHinter() *Hinter { return &Hinter{strength: firstStrength} }

// Hint is the suggested place, and how plainly to show it. At a strength of 0 there is nothing to show.
func (h *Hinter) Hint() (place [4]engine.Point, strength int) {
	if !h.hasTarget {
		return place, 0
	}
	dithering := (h.age - ditherTicks) * FullStrength / engine.TicksPerSecond
	return h.target, min(max(h.strength, dithering), FullStrength)
}

// Follow must be called after each step of the game.
func (h *Hinter) Follow(g *engine.Game) {
	report := g.Report()
	if report.Signals.Has(engine.Locked) && !report.Signals.Has(engine.Entered|engine.Swapped) {
		h.grade(g, &report.Lock)
	}
	if g.Phase() != engine.Falling {
		h.hasTarget, h.searching = false, false
		return
	}
	h.age++
	hand := beginnerHand()
	switch {
	case report.Signals.Has(engine.Entered | engine.Swapped):
		h.before, h.age, h.hasTarget = stackOf(g.Field()), 0, false
		h.search(g, hand)
	case h.age%recheckTicks == 0 && !h.searching:
		// The player has had time to react by now.
		hand.Reaction = 0
		h.search(g, hand)
	}
	if h.searching && h.scout.Explore(routeTicksPerStep) {
		h.searching = false
		h.choose(g)
	}
}

func (h *Hinter) search(g *engine.Game, hand bot.Dexterity) {
	h.scout.Begin(g, hand)
	h.searching = true
}

// choose keeps the target for as long as it can be reached, since a hint that jumps about is no help.
func (h *Hinter) choose(g *engine.Game) {
	for i := range h.scout.Found() {
		if h.hasTarget && h.scout.Place(i).Cells == h.target {
			return
		}
	}
	first := !h.hasTarget && h.age < recheckTicks
	h.hasTarget = false
	rows, best := g.Rules().Height, math.MinInt
	for _, r := range h.shortlist(rows) {
		if !r.listed {
			break
		}
		out := place(&h.before, r.cells, engine.NoSpin, rows)
		// The place itself counts twice: it has to look right to someone who does not read the queue.
		value := 2 * r.value
		if previews := g.Previews(); len(previews) > 0 {
			value += bestAfter(&out, g.Geometry(), previews[0], rows)
		}
		if value > best {
			best, h.target, h.hasTarget = value, r.cells, true
			if first {
				h.expected = out
			}
		}
	}
}

type candidate struct {
	cells  cells
	value  int
	listed bool
}

// shortlist is the best few places that a piece can be dropped straight into, the best first.
func (h *Hinter) shortlist(rows int) (list [hintRivals]candidate) {
	for i := range h.scout.Found() {
		at := h.scout.Place(i)
		if h.before.overhangs(at.Cells) || at.Cells[3].Y >= rows {
			continue
		}
		out := place(&h.before, at.Cells, engine.NoSpin, rows)
		c := candidate{at.Cells, out.value() + lineBonus*countRows(out.cleared) - at.Ticks/ticksPerPoint, true}
		for rank := range list {
			if c.listed && (!list[rank].listed || c.value > list[rank].value) {
				list[rank], c = c, list[rank]
			}
		}
	}
	return list
}

// grade compares a placement with the piece's first hint, whether or not that could be seen.
func (h *Hinter) grade(g *engine.Game, lock *engine.Lock) {
	rows := g.Rules().Height
	played := place(&h.before, lock.Cells, lock.Spin, rows)
	covered := h.before.coveredBy(lock.Cells)
	switch {
	case g.Field().Top() > rows*3/5:
		h.strength = max(h.strength, FullStrength)
	case !h.hasTarget:
	case covered.count() > 0 && played.flaws.holes > h.expected.flaws.holes:
		h.strength = min(h.strength+struggleStep, firstStrength)
	case played.value() >= h.expected.value()-soundMargin:
		h.strength = max(h.strength-fadeStep, 0)
	}
}
