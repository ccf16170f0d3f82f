package scene

import (
	"cmp"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/ledger"
	"bitfall/assets/art"
	"bitfall/assets/paint"
)

// gauge is one figure beside a well.
type gauge struct {
	name, value string
	colour      paint.Color
	// share fills a bar, if barred.
	share  float32
	barred bool
	// lead marks the figure that the mode is ranked by. It takes any spare room, for a lit heading.
	lead bool
	// short says that the value has two characters at most, and so can be very large.
	short bool
	// lit of pips diamonds stand in for the value.
	lit, pips int
}

// gauges are a mode's figures, the most wanted first.
type gauges struct {
	list  [8]gauge
	count int
}

func (g *gauges) add(name, value string) *gauge {
	g.list[g.count] = gauge{name: name, value: value}
	g.count++
	return &g.list[g.count-1]
}

func (g *gauge) fill(done, whole int) { g.share, g.barred = progress(done, whole), true }

// readGauges picks what a mode's players look for, from its rules, goal and ranking.
func (s *Scene) readGauges(station *arcade.Station) (g gauges) {
	game := station.Match.Game(station.Side)
	stats, rules := game.Stats(), game.Rules()
	_, _, graded := game.Grade()
	switch {
	case station.Match.Sides() == 2:
		s.versusGauges(&g, station)
		return g
	case station.Mode != nil && station.Mode.Ranking == ledger.ByTime:
		s.timeGauge(&g, game, true)
		if rules.Goal.Kind == engine.GoalLines {
			g.add("TO GO", s.number(max(rules.Goal.Amount-stats.Lines, 0))).fill(stats.Lines, rules.Goal.Amount)
		} else {
			s.levelGauge(&g, game)
		}
		g.add("PIECES/S", s.hundredths(stats.Pieces*100*engine.TicksPerSecond/max(stats.Ticks, 1)))
		g.add("PIECES", s.number(stats.Pieces))
	case graded:
		s.gradeGauges(&g, game)
	case rules.Goal.Kind == engine.GoalTicks:
		g.add("SCORE", s.grouped(stats.Score))
		s.timeGauge(&g, game, true)
		s.linesGauge(&g, game)
		s.levelGauge(&g, game)
	default:
		g.add("SCORE", s.grouped(stats.Score))
		s.levelGauge(&g, game)
		s.linesGauge(&g, game)
		s.timeGauge(&g, game, false)
	}
	if table := station.Table; table != nil && len(table.Rows) > 0 {
		g.add("TO BEAT", table.Rows[0].Value).colour = s.colors.Muted
	}
	g.list[0].colour, g.list[0].lead = s.colors.Highlight, true
	return g
}

func (s *Scene) timeGauge(g *gauges, game *engine.Game, precise bool) {
	ticks, goal := game.Stats().Ticks, game.Rules().Goal
	if goal.Kind != engine.GoalTicks {
		g.add("TIME", s.clock(ticks, precise))
		return
	}
	left := max(goal.Amount-ticks, 0)
	timer := g.add("TIME", s.clock(left, precise))
	timer.fill(left, goal.Amount)
	if left <= 10*engine.TicksPerSecond || s.rehearsal.running && s.view.Age > 0 {
		timer.colour = s.colors.Danger
	}
}

func (s *Scene) levelGauge(g *gauges, game *engine.Game) {
	level, rules := game.Level(), game.Rules()
	switch stop, stops := game.NextStop(); {
	case stops:
		g.add("LEVEL", s.join(s.number(level), "/", s.number(stop))).fill(100-(stop-level), 100)
	case rules.Goal.Kind == engine.GoalLevel:
		g.add("LEVEL", s.join(s.number(level), "/", s.number(rules.Goal.Amount))).fill(level, rules.Goal.Amount)
	case rules.LinesPerLevel > 0 && rules.System != engine.Classic:
		g.add("LEVEL", s.number(level)).fill(game.Stats().Lines%rules.LinesPerLevel, rules.LinesPerLevel)
	case rules.LinesPerLevel > 0 || rules.TicksPerLevel > 0:
		g.add("LEVEL", s.number(level))
	}
}

func (s *Scene) linesGauge(g *gauges, game *engine.Game) {
	lines := game.Stats().Lines
	if goal := game.Rules().Goal; goal.Kind == engine.GoalLines {
		g.add("LINES", s.join(s.number(lines), "/", s.number(goal.Amount))).fill(lines, goal.Amount)
		return
	}
	g.add("LINES", s.number(lines))
}

func (s *Scene) gradeGauges(g *gauges, game *engine.Game) {
	grade, _, _ := game.Grade()
	score := game.Stats().Score
	g.add("GRADE", grade.String()).short = true
	s.levelGauge(g, game)
	s.timeGauge(g, game, true)
	g.add("SCORE", s.grouped(score))
	if next, reachable := grade.NextScore(); reachable {
		from := 0
		if grade > 0 {
			from, _ = (grade - 1).NextScore()
		}
		g.add("NEXT AT", s.grouped(next)).fill(score-from, next-from)
	}
	if game.Rules().Goal.Kind == engine.GoalLines {
		s.linesGauge(g, game)
	}
}

func (s *Scene) versusGauges(g *gauges, station *arcade.Station) {
	match := station.Match
	wins := g.add("WINS", "")
	wins.lit, wins.pips = match.Wins(station.Side), match.WinsNeeded()
	if match.Setup().Format == engine.Ladder {
		beaten, _ := match.Beaten()
		if match.Wins(0) >= match.WinsNeeded() {
			beaten--
		}
		g.add("STAGE", s.join(s.number(beaten+1), "/", s.number(engine.Stages))).fill(beaten+1, engine.Stages)
	}
	if station.Streak > 0 {
		g.add("STREAK", s.number(station.Streak)).colour = s.colors.Good
	}
	game := match.Game(station.Side)
	g.add("SENT", s.number(game.Stats().Sent))
	s.timeGauge(g, game, false)
	s.levelGauge(g, game)
}

// gaugeHeight is the least height of a gauge, and the height that it would like.
func (s *Scene) gaugeHeight() (least, best int) {
	least = s.sizes.tiny + s.sizes.body + max(s.u(7), 7)
	return least, max(s.u(29), least)
}

// drawGauges stacks as many as fit at the foot of a column, and returns the rest.
func (s *Scene) drawGauges(list []gauge, column *box) []gauge {
	least, best := s.gaugeHeight()
	gap := s.u(2)
	count := min(len(list), max(column.H+gap, 0)/(least+gap))
	if count == 0 {
		return list
	}
	height := min((column.H+gap)/count-gap, best)
	for i := count - 1; i >= 0; i-- {
		if list[i].lead {
			height = min(column.H, s.u(40))
		}
		s.drawGauge(&list[i], column.CutBottom(height))
		column.CutBottom(gap)
	}
	return list[count:]
}

func (s *Scene) drawGauge(g *gauge, b box) {
	s.panel(b)
	inside := b.Inset(s.u(2.5), max(s.u(2.5), 2))
	if b.H < s.u(26) {
		inside = b.Inset(s.u(2.5), max(s.u(2), 2))
	}
	colour := cmp.Or(g.colour, s.colors.Text)
	if g.lead && b.H >= s.u(34) {
		s.tag(g.name, b.CutTop(s.tagHeight()), s.sizes.body, s.colors.Highlight)
		inside.CutTop(b.Y - inside.Y)
	} else {
		s.label(g.name, inside.CutTop(s.sizes.tiny), s.strong(s.sizes.tiny, s.accent.Lit(0.2)), centre)
	}
	if g.barred {
		s.meter(inside.CutBottom(s.u(1.2)).Inset(s.u(2), 0), g.share, s.accent)
	} else {
		inside.H += s.u(1)
	}
	size := s.sizes.body
	if inside.H >= s.sizes.large+s.u(3) {
		size = s.sizes.large
	}
	switch {
	case g.pips > 0:
		s.drawPips(g.lit, g.pips, inside, size*2/3)
	case g.short && inside.H >= s.sizes.huge+s.u(3):
		s.label(g.value, inside, s.display(s.sizes.huge, colour), centre)
	default:
		ink := s.strong(size, colour)
		if g.lead && inside.H >= s.u(18) {
			ink = s.strong(s.size(13), colour)
		}
		s.drawValue(g.value, inside, ink)
		s.rehearseGrowth(g.value, inside, ink)
	}
}

// drawValue condenses a long figure before it shrinks it.
func (s *Scene) drawValue(value string, b box, ink art.Ink) {
	ink.Narrow = int(ink.Size) > s.sizes.large || s.width(value, ink) > b.W
	s.label(value, b, ink, centre)
}

func (s *Scene) drawPips(lit, count int, b box, radius int) {
	radius = min(radius, b.W/count/2-1)
	b = b.Centred(count*(2*radius+2), b.H)
	won, open := s.iconSprite(art.Diamond, radius, s.colors.Highlight), s.iconSprite(art.HollowDiamond, radius, s.colors.Muted)
	for i := range count {
		if at := b.Column(i, count); i < lit {
			s.canvas.Draw(won, at.MidX(), at.MidY())
		} else {
			s.canvas.Draw(open, at.MidX(), at.MidY())
		}
	}
}

// drawChains lights a badge for a back-to-back chain, and one for a combo.
func (s *Scene) drawChains(game *engine.Game, chain, combo box, roomy bool) {
	if !showsChains(game) {
		return
	}
	if game.BackToBack() || s.rehearsal.running {
		s.tag("B2B", chain, s.sizes.tiny, s.colors.Highlight)
	}
	if count := game.Combo(); count > 0 || s.rehearsal.running {
		text := s.join("×", s.number(count))
		if roomy {
			text = s.join("COMBO ", text)
		}
		s.tag(text, combo, s.sizes.tiny, s.colors.Good)
	}
}
