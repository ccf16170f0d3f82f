package operator

import (
	"fmt"
	"strconv"
	"time"

	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/internal/schedule"
	"bitfall/arcade/internal/settings"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// chartDays is how far back the chart by day goes.
const chartDays = 14

// books is the pages that read the takings.
type books struct {
	ledger   *ledger.Ledger
	settings settings.Source
	schedule *schedule.Schedule
}

func (b books) page() *menu.Page {
	return &menu.Page{Title: text.New("books.title"), Entries: func() []menu.Entry {
		return []menu.Entry{
			b.spanEntry("books.period", "books.period_help", ledger.Period),
			b.spanEntry("books.lifetime", "books.lifetime_help", ledger.Lifetime),
			menu.Link("collect.title", "collect.help", b.collectPage).Showing(b.takings()),
			menu.Link("collect.history", "collect.history_help", b.historyPage).
				Showing(menu.Number(len(b.ledger.Collections()))),
			menu.Fact("books.credits", menu.Number(b.ledger.Credits())),
		}
	}}
}

func (b books) spanEntry(title, help text.ID, span ledger.Span) menu.Entry {
	return menu.Link(title, help, func() *menu.Page {
		return &menu.Page{Title: text.New(title), Entries: func() []menu.Entry { return b.totals(span) }}
	})
}

func (b books) totals(span ledger.Span) []menu.Entry {
	totals := b.ledger.Books(span)
	entries := []menu.Entry{
		menu.Link("books.by_mode", "books.by_mode_help", func() *menu.Page { return b.modesPage(span) }),
		b.chartEntry("books.by_day", text.New("books.by_day_help", text.Count(chartDays)), span, dayBars),
		b.chartEntry("books.by_hour", text.New("books.by_hour_help"), span, hourBars),
	}
	entries = append(entries, b.moneyFacts(totals.Takings, totals.Coins)...)
	entries = append(entries, slotFacts(totals.CoinsBySlot)...)
	entries = append(entries,
		menu.Fact("books.bought", menu.Number(totals.CreditsBought)),
		menu.Fact("books.service", menu.Number(totals.ServiceCredits)),
		menu.Fact("books.games", menu.Number(totals.Games)),
		menu.Fact("books.continues", menu.Number(totals.Continues)),
		menu.Fact("books.powered", length(totals.Powered)))
	if cleared := totals.Cleared.Books; span == ledger.Period && !cleared.IsZero() {
		entries = append(entries, menu.Fact("books.since", date(b.local(cleared))))
	}
	return entries
}

func (b books) modesPage(span ledger.Span) *menu.Page {
	return &menu.Page{Title: text.New("books.by_mode"), Entries: func() (entries []menu.Entry) {
		for _, mode := range b.ledger.Books(span).Modes {
			entries = append(entries, menu.Entry{
				Key: mode.Mode, Label: modeTitle(b.settings(), mode.Mode),
				Value: text.New("books.games_and_mean", text.Count(mode.Games), text.Phrase("mean", length(mode.MeanLength()))),
			})
		}
		return entries
	}}
}

// length is a time in hours and minutes or, under an hour, in minutes and seconds.
func length(d time.Duration) text.Message {
	padded := func(name string, n float64) text.Arg { return text.Word(name, fmt.Sprintf("%02d", int(n)%60)) }
	if d >= time.Hour {
		return text.New("books.hours", text.Number("hours", int(d.Hours())), padded("minutes", d.Minutes()))
	}
	return text.New("books.minutes", text.Number("minutes", int(d.Minutes())), padded("seconds", d.Seconds()))
}

// measure picks the figure that a chart shows, and chart makes its bars.
type (
	measure func(ledger.Activity) int
	chart   func(*ledger.Books, measure) []model.Bar
)

func (b books) chartEntry(title text.ID, help text.Message, span ledger.Span, bars chart) menu.Entry {
	names := [...]text.ID{"books.games", "books.coins"}
	measures := [...]measure{
		func(a ledger.Activity) int { return a.Games }, func(a ledger.Activity) int { return a.Coins },
	}
	return menu.Entry{Label: text.New(title), Help: help, Run: menu.Opens(func() *menu.Page {
		shown := 0
		turn := func(step int) { shown = controls.Wrap(shown+step, len(names)) }
		return &menu.Page{
			Title: text.New(title),
			Entries: func() []menu.Entry {
				return []menu.Entry{{Label: text.New("books.show"), Value: text.New(names[shown]), Adjust: turn}}
			},
			Decorate: func(_ *text.Language, m *model.Menu) {
				m.Figure, m.Bars = model.FigureBars, bars(new(b.ledger.Books(span)), measures[shown])
			},
		}
	})}
}

func dayBars(totals *ledger.Books, of measure) (bars []model.Bar) {
	for _, day := range totals.LastDays(chartDays) {
		bars = append(bars, model.Bar{Label: strconv.Itoa(day.Day.Time().Day()), Value: int64(of(day.Activity))})
	}
	return bars
}

func hourBars(totals *ledger.Books, of measure) (bars []model.Bar) {
	for hour, activity := range totals.Hours {
		bars = append(bars, model.Bar{Label: strconv.Itoa(hour), Value: int64(of(activity))})
	}
	return bars
}
