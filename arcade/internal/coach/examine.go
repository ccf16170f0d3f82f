package coach

import (
	"slices"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
)

const (
	// clearlyBetter is the least points by which a placement must beat the one played, once hindsight has excused
	// what it can. It must be ahead by half as much both in how it looks and in the bot's opinion.
	clearlyBetter = 100
	// maxDissent is how many times more of a lead either view may see than the other does.
	maxDissent = 4
	// maxRivals is the most alternatives to one placement that the bot is asked about.
	maxRivals = 4
	// maxOpinions is the most that it is asked in one review. With maxRouteTicks it bounds the work.
	maxOpinions   = 400
	maxRouteTicks = 10_000
)

// examiner looks for a better way to have played a turn.
type examiner struct {
	hand   bot.Dexterity
	scout  bot.Scout
	critic bot.Critic
	asked  int
}

// rival is a place that the piece could have gone to. Its index is the scout's.
type rival struct {
	index int
	bot.Place
	outcome
}

func (e *examiner) examine(t *turn) (m Mistake, found bool) {
	if e.asked >= maxOpinions {
		return m, false
	}
	played := place(&t.before, t.lock.Cells, t.lock.Spin, t.start.Rules().Height)
	rivals := e.rivals(t, &played)
	if len(rivals) == 0 {
		return m, false
	}
	playedWorth := e.worth(t, bot.Place{Cells: t.lock.Cells, Spin: t.lock.Spin})
	var best *rival
	bestLead := 0
	for i := range rivals {
		r := &rivals[i]
		looks, opinion := r.value()-played.value(), e.worth(t, r.Place)-playedWorth
		lead := (min(looks, maxDissent*opinion) + min(opinion, maxDissent*looks)) / 2
		if opinion >= clearlyBetter/2 && lead > bestLead {
			best, bestLead = r, lead
		}
	}
	if bestLead*t.blame/100 < clearlyBetter {
		return m, false
	}
	return Mistake{
		Piece: t.number, Step: t.step, Ticks: t.ticks, Kind: t.lock.Piece.Kind,
		Cost: t.weigh(bestLead), Reason: reason(t, &played, best), Stack: tiles(&t.start),
		Played: attempt(t, playedButtons(t), t.lock.Cells),
		Better: attempt(t, slices.Clone(e.scout.Buttons(best.index)), best.Cells),
	}, true
}

// worth is the bot's opinion of a place, in the coach's points.
func (e *examiner) worth(t *turn, at bot.Place) int {
	e.asked++
	return e.critic.Worth(&t.start, e.hand, at) * freshHolePoints / 100
}

// rivals are the places within the player's reach that look better at once, the best first.
func (e *examiner) rivals(t *turn, played *outcome) (rivals []rival) {
	e.scout.Begin(&t.start, e.hand)
	e.scout.Explore(maxRouteTicks)
	rows := t.start.Rules().Height
	for i := range e.scout.Found() {
		at := e.scout.Place(i)
		if at.Cells == t.lock.Cells || at.Cells[0].Y >= rows || !e.hand.Tucks && t.before.overhangs(at.Cells) {
			continue
		}
		if out := place(&t.before, at.Cells, at.Spin, rows); out.value()-played.value() >= clearlyBetter/2 {
			rivals = append(rivals, rival{i, at, out})
		}
	}
	slices.SortStableFunc(rivals, func(a, b rival) int { return b.value() - a.value() })
	return rivals[:min(len(rivals), maxRivals)]
}

func reason(t *turn, played *outcome, better *rival) Reason {
	made, instead := t.before.coveredBy(t.lock.Cells), t.before.coveredBy(better.Cells)
	height := played.flaws.height - better.flaws.height
	burial := played.flaws.burial + played.flaws.holes - better.flaws.burial - better.flaws.holes
	rough := played.flaws.roughness - better.flaws.roughness
	switch {
	case made.count() > instead.count():
		return LeftHole
	case countRows(better.cleared) > countRows(played.cleared):
		return MissedClear
	case burial >= max(height, rough):
		return BuriedHole
	case height >= rough:
		return BuiltHigh
	default:
		return LeftRough
	}
}

// tiles is the visible rows, and up to two above them in which pieces enter.
func tiles(g *engine.Game) [][engine.Width]engine.Tile {
	rows := make([][engine.Width]engine.Tile, min(g.Rules().Height+2, g.Field().Ceiling()))
	for y := range rows {
		for x := range rows[y] {
			rows[y][x] = g.Tile(x, y)
		}
	}
	return rows
}
