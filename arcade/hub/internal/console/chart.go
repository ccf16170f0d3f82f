package console

import (
	"strconv"
	"time"

	"bitfall/arcade/hub/internal/books"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// Over mostDays a chart has a bar for each month, and it goes back mostMonths at most.
const mostDays, mostMonths = 92, 120

// A measure is one thing that a chart can show.
type measure struct {
	title string
	of    func(books.Figures) int64
	say   func(int64) string
}

func moneyMeasure(l *text.Language, currency string) measure {
	return measure{
		title: l.Say("console.takings.in_currency", text.Word("currency", currency)),
		of:    func(f books.Figures) int64 { return amountIn(f.Money, currency) },
		say:   func(amount int64) string { return l.Money(amount, currency, text.WithCode) },
	}
}

func coinsMeasure(l *text.Language) measure {
	return measure{l.Say("console.coins"), func(f books.Figures) int64 { return f.Coins }, counted(l)}
}

func gamesMeasure(l *text.Language) measure {
	return measure{l.Say("console.games"), func(f books.Figures) int64 { return f.Games }, counted(l)}
}

func counted(l *text.Language) func(int64) string {
	return func(n int64) string { return l.Number(int(n)) }
}

// timeline has a step for every day or month, with takings or without, the oldest first.
type timeline struct {
	steps   []line
	monthly bool
	undated books.Figures
}

// timelineOf takes rows in order of their days.
func timelineOf(l *text.Language, q books.Query, days []books.Row) (t timeline) {
	if len(days) > 0 && days[0].Day == ledger.Undated {
		t.undated, days = days[0].Figures, days[1:]
	}
	if len(days) == 0 {
		return t
	} else if forLifetime(q) {
		q.From, q.To = days[0].Day, days[len(days)-1].Day
	}
	t.monthly = q.To-q.From >= mostDays
	for start := q.From; start <= q.To; {
		year, month, day := start.Time().Date()
		step, next := line{Label: l.Date(year, int(month), day)}, start+1
		if t.monthly {
			step.Label = start.Time().Format("2006-01")
			next = ledger.DayOf(time.Date(year, month+1, 1, 0, 0, 0, 0, time.UTC))
		}
		for ; len(days) > 0 && days[0].Day < next; days = days[1:] {
			addFigures(&step.Figures, days[0].Figures)
		}
		t.steps, start = append(t.steps, step), next
	}
	return t
}

// chart is laid out in percent, so that it fills any width while its words keep their size.
type chart struct {
	Title, Summary string
	// Top labels the highest line of the grid, and First and Last the ends.
	Top, First, Last string
	Bars             []bar
}

type bar struct{ X, Y, Width, Height, Label string }

// chartOf reports whether there is anything to compare.
func chartOf(l *text.Language, steps []line, m measure) (chart, bool) {
	steps = steps[max(len(steps)-mostMonths, 0):]
	var best line
	for _, step := range steps {
		if m.of(step.Figures) > m.of(best.Figures) {
			best = step
		}
	}
	if len(steps) < 2 || m.of(best.Figures) == 0 {
		return chart{}, false
	}
	top := roundUp(m.of(best.Figures))
	c := chart{Title: m.title, Top: m.say(top)}
	c.First, c.Last = steps[0].Label, steps[len(steps)-1].Label
	c.Summary = l.Say("console.takings.chart", text.Word("what", m.title), text.Word("from", c.First),
		text.Word("to", c.Last), text.Word("most", m.say(m.of(best.Figures))), text.Word("when", best.Label))
	pitch := 1 / float64(len(steps))
	for i, step := range steps {
		if height := float64(m.of(step.Figures)) / float64(top); height > 0 {
			height = max(height, 0.01)
			c.Bars = append(c.Bars, bar{
				X: percent((float64(i) + 0.1) * pitch), Width: percent(0.8 * pitch), Y: percent(1 - height),
				Height: percent(height), Label: step.Label + ": " + m.say(m.of(step.Figures)),
			})
		}
	}
	return c, true
}

// roundUp gives a round number whose half is whole.
func roundUp(n int64) int64 {
	for scale := int64(1); scale < 1e17; scale *= 10 {
		for _, step := range []int64{2, 4, 6, 8, 10, 12, 16} {
			if step*scale >= n {
				return step * scale
			}
		}
	}
	return n
}

func percent(share float64) string { return strconv.FormatFloat(100*share, 'f', 2, 64) + "%" }
