package arcade

import (
	"fmt"
	"strconv"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/ledger"
)

// settleTicks ignores the last frantic presses of a game, while its board collapses.
const settleTicks = 75

// results is a player reading how the game went.
type results struct {
	*play
	summary Results
	// ranked is the game that may earn initials: this one, or the ladder that it cut short.
	ranked  *play
	staysOn bool
}

func newResults(p *play, seat int) *results {
	summary := summarise(p.match, p.sideOf(seat), p.mode.Ranking)
	summary.Rank, summary.TodayRank = p.placing.AllTime, p.placing.Today
	return &results{play: p, ranked: p, summary: summary}
}

func (r *results) left(c *Cabinet, seat int) int {
	return ticks(c.settings.Timers.Results) - c.visit.ages[seat]
}

func (r *results) update(c *Cabinet, seat int) stage {
	pressed, age := c.in.Seats[seat].Pressed, c.visit.ages[seat]
	if age == settleTicks && r.placing.AllTime == 1 {
		c.sound(SoundRecord)
	}
	// Someone still hammering the drop button should get to see the results; Start is deliberate.
	skipped := age > settleTicks && pressed.Has(input.Start) || age > 3*settleTicks && confirms(pressed)
	switch {
	case !skipped && r.left(c, seat) > 0:
		return r
	case r.staysOn:
		return &champion{play: r.play, left: ticks(c.settings.Timers.Select) / 2}
	case r.ranked.best(c).Ranked():
		return newNaming(c, r.ranked)
	default:
		return nil
	}
}

func (r *results) show(c *Cabinet, seat int, s *Station) {
	r.station(c, r.sideOf(seat), s)
	s.Stage, s.Results, s.Danger = StageResults, r.summary, false
	s.Countdown, s.Message = secondsLeft(r.left(c, seat)), "PRESS START"
	switch {
	case r.match.Over():
	case r.format() == engine.Duel && r.quitter != r.sideOf(seat):
		s.Banner = "WIN"
	default:
		s.Banner = "GAME OVER"
	}
}

func summarise(m *engine.Match, side engine.Side, ranking ledger.Ranking) Results {
	total, game := m.Total(side), outcomeOf(m, side, ledger.Table{Ranking: ranking})
	var r Results
	add := func(label string, value int) { r.Rows = append(r.Rows, Item{Label: label, Value: grouped(value)}) }

	switch r.Headline, _ = figures(game); {
	case m.Setup().Format == engine.Duel:
		r.Headline = fmt.Sprintf("%d - %d", m.Wins(side), m.Wins(1-side))
	case ranking == ledger.ByStage:
		r.Headline += " BEATEN"
	case ranking == ledger.ByTime && !game.Completed:
		r.Headline = "UNFINISHED"
	}
	if m.Sides() > 1 {
		add("ROWS SENT", total.Sent)
	} else if ranking != ledger.ByScore {
		add("SCORE", total.Score)
	}
	add("LINES", total.Lines)
	if m.Sides() == 1 {
		add("LEVEL", game.Level)
	}
	perSecond := float64(total.Pieces*engine.TicksPerSecond) / float64(max(total.Ticks, 1))
	r.Rows = append(r.Rows,
		Item{Label: "TIME", Value: engine.Stopwatch(total.Ticks)},
		Item{Label: "PIECES A SECOND", Value: strconv.FormatFloat(perSecond, 'f', 2, 64)})
	for lines, label := range [...]string{"SINGLES", "DOUBLES", "TRIPLES", "FOUR LINES"} {
		add(label, total.Clears[lines])
	}
	if m.Setup().Rules.System == engine.Modern {
		add("T-SPINS", total.Spins)
	}
	add("BEST COMBO", total.BestCombo)
	if total.Perfects > 0 {
		add("PERFECT CLEARS", total.Perfects)
	}
	return r
}
