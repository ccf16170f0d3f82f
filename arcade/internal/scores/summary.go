package scores

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// Summary is the results of one side, without its ranks.
func Summary(l *text.Language, m *engine.Match, side engine.Side, ranking ledger.Ranking) model.Results {
	total, game := m.Total(side), Outcome(m, side, ledger.Table{Ranking: ranking})
	r := model.Results{Headline: headline(l, m, side, game)}
	row := func(label text.ID, value string) {
		r.Rows = append(r.Rows, model.Item{Label: l.Say(label), Value: value})
	}
	count := func(label text.ID, value int) { row(label, l.Number(value)) }

	if m.Setup().Format == engine.Battle {
		count("battle.results_knock_outs", m.KnockOuts(side))
	}
	if m.Sides() > 1 {
		count("results.rows_sent", total.Sent)
	} else if ranking != ledger.ByScore {
		count("scores.score", total.Score)
	}
	count("scores.lines", total.Lines)
	if m.Sides() == 1 {
		count("results.level", game.Level)
	}
	row("scores.time", engine.Stopwatch(total.Ticks))
	if barrier, _ := m.Game(side).NextBarrier(); m.Game(side).Phase() == engine.Barred {
		row("gauge.barrier", engine.Stopwatch(barrier.Ticks))
	}
	row("results.pace", l.Decimal(float64(total.Pieces*engine.TicksPerSecond)/float64(max(total.Ticks, 1)), 2))
	for lines, label := range [...]text.ID{"results.singles", "results.doubles", "results.triples", "results.fours"} {
		count(label, total.Clears[lines])
	}
	if m.Setup().Rules.System == engine.Modern {
		count("results.spins", total.Spins)
	}
	count("results.best_combo", total.BestCombo)
	if total.Perfects > 0 {
		count("results.perfects", total.Perfects)
	}
	return r
}

func headline(l *text.Language, m *engine.Match, side engine.Side, game ledger.Game) string {
	figure, _ := Figures(l, game)
	switch {
	case m.Setup().Format == engine.Duel:
		return l.Say("results.rounds", text.Number("won", m.Wins(side)), text.Number("lost", m.Wins(1-side)))
	case game.Table.Ranking == ledger.ByStage:
		return l.Say("results.beaten", text.Word("rivals", figure))
	case game.Table.Ranking == ledger.ByTime && !game.Completed:
		return l.Say("results.unfinished")
	default:
		return figure
	}
}
