package arcade

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"bitfall/arcade/ledger"
)

// chartDays is how far back the chart by day goes.
const chartDays = 14

func booksPage() *menuPage {
	return &menuPage{title: "BOOKS", entries: func(c *Cabinet) []entry {
		return []entry{
			link(c, "THIS PERIOD", "Since the books were last cleared.", func() *menuPage { return spanPage("THIS PERIOD", ledger.Period) }),
			link(c, "LIFETIME", "Never cleared.", func() *menuPage { return spanPage("LIFETIME", ledger.Lifetime) }),
			fact("CREDITS ON THE MACHINE", grouped(c.ledger.Credits())),
		}
	}}
}

// openBooks adds up a span once a second, which is often enough to watch a test coin arrive.
type openBooks struct {
	span   ledger.Span
	books  ledger.Books
	readAt int64
}

func (b *openBooks) read(c *Cabinet) *ledger.Books {
	if b.readAt == 0 || c.till.fed || c.view.Tick-b.readAt >= int64(ticks(time.Second)) {
		b.books, b.readAt = c.ledger.Books(b.span), c.view.Tick
	}
	return &b.books
}

func spanPage(title string, over ledger.Span) *menuPage {
	open := &openBooks{span: over}
	return &menuPage{title: title, entries: func(c *Cabinet) []entry {
		books := open.read(c)
		entries := []entry{
			link(c, "GAMES BY MODE", "How many, and how long on average.", func() *menuPage { return modeBooksPage(open) }),
			link(c, "BY DAY", fmt.Sprintf("The last %d days.", chartDays), func() *menuPage { return chartPage("BY DAY", open, dayBars) }),
			link(c, "BY HOUR", "The busy times of day.", func() *menuPage { return chartPage("BY HOUR", open, hourBars) }),
		}
		for slot, coins := range books.CoinsBySlot {
			entries = append(entries, fact(fmt.Sprintf("COINS, SLOT %d", slot+1), grouped(coins)))
		}
		entries = append(entries,
			fact("CREDITS BOUGHT", grouped(books.CreditsBought)),
			fact("SERVICE CREDITS", grouped(books.ServiceCredits)),
			fact("GAMES", grouped(books.Games)),
			fact("CONTINUES", grouped(books.Continues)),
			fact("TIME POWERED", span(books.Powered)))
		if cleared := books.Cleared.Books; over == ledger.Period && !cleared.IsZero() {
			entries = append(entries, fact("SINCE", cleared.Format(time.DateOnly)))
		}
		return entries
	}}
}

func modeBooksPage(open *openBooks) *menuPage {
	return &menuPage{title: "GAMES BY MODE", entries: func(c *Cabinet) []entry {
		var entries []entry
		for _, mode := range open.read(c).Modes {
			entries = append(entries, fact(c.modeTitle(mode.Mode), fmt.Sprintf("%s, MEAN %s", grouped(mode.Games), span(mode.MeanLength()))))
		}
		return entries
	}}
}

// modeTitle also names a mode that the config no longer has.
func (c *Cabinet) modeTitle(name string) string {
	if mode := c.settings.Mode(name); mode != nil {
		name = mode.Title
	}
	return strings.ToUpper(name)
}

// measure picks the figure that a chart shows.
type measure func(ledger.Activity) int

func chartPage(title string, open *openBooks, bars func(*ledger.Books, measure) []Bar) *menuPage {
	names := [...]string{"GAMES", "COINS"}
	measures := [...]measure{func(a ledger.Activity) int { return a.Games }, func(a ledger.Activity) int { return a.Coins }}
	shown := 0
	return &menuPage{
		title: title,
		entries: func(*Cabinet) []entry {
			return []entry{{Item: Item{Label: "SHOW", Value: names[shown]}, adjust: func(step int) { shown = wrap(shown+step, len(names)) }}}
		},
		decorate: func(c *Cabinet, m *Menu) { m.Figure, m.Bars = FigureBars, bars(open.read(c), measures[shown]) },
	}
}

func dayBars(books *ledger.Books, of measure) []Bar {
	var bars []Bar
	for _, day := range books.LastDays(chartDays) {
		bars = append(bars, Bar{Label: strconv.Itoa(day.Day.Time().Day()), Value: int64(of(day.Activity))})
	}
	return bars
}

func hourBars(books *ledger.Books, of measure) []Bar {
	var bars []Bar
	for hour, activity := range books.Hours {
		bars = append(bars, Bar{Label: strconv.Itoa(hour), Value: int64(of(activity))})
	}
	return bars
}
