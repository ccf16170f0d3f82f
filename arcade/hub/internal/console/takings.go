package console

import (
	"cmp"
	"context"
	"slices"

	"bitfall/arcade/hub/internal/books"
	"bitfall/arcade/hub/internal/desk"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

const takingsPath = desk.Home + "/takings"

type takingsPage struct {
	Query    books.Query
	From, To string
	Spans    []choice
	Choices  fleet
	Total    books.Figures
	// Simulated says that the Total includes a simulated cabinet.
	Simulated bool

	Monthly bool
	Charts  []chart
	// Days are the newest first. Bars says what those of the Cabinets measure.
	Days, Cabinets, Modes []line
	Bars                  string
	// CSV has the address of each download, by its "by".
	CSV map[string]string
}

// line is a row of a table of takings.
type line struct {
	Label   string
	Cabinet *cabinet
	books.Figures
	// Bar is its length, in percent.
	Bar string
}

func (c *Console) addTakings() {
	page := newPage[takingsPage](c, "takings")
	c.parts.Desk.AddPage(takingsPath, "console.takings.title")
	c.parts.Desk.Get(takingsPath+".csv", c.downloadTakings)
	c.parts.Desk.Get(takingsPath, func(v *site.Visit) error {
		all, q, err := c.takingsAsked(v)
		if err != nil {
			return err
		}
		p, err := c.takings(v.Context(), v.Language, all, q)
		if err != nil {
			return err
		}
		return page.Show(v, p)
	})
}

func (c *Console) takingsAsked(v *site.Visit) (all fleet, q books.Query, err error) {
	if q, err = takingsQuery(v, c.parts.Games.Today()); err == nil {
		all, err = c.fleet(v.Context())
	}
	if err == nil && q.Cabinet != "" {
		_, err = all.find(q.Cabinet)
	}
	return all, q, err
}

func (c *Console) takings(ctx context.Context, l *text.Language, all fleet, q books.Query) (p takingsPage, err error) {
	rows := map[books.By][]books.Row{}
	for _, q.By = range []books.By{books.ByCabinet, books.ByDay, books.ByMode} {
		if rows[q.By], err = c.parts.Books.Takings(ctx, q); err != nil {
			return p, err
		}
	}
	modes, err := c.modesOnOffer(ctx)
	p = takingsPage{Query: q, Choices: all, Spans: spanChoices(l, q, c.parts.Games.Today()), CSV: map[string]string{}}
	if !forLifetime(q) {
		p.From, p.To = q.From.String(), q.To.String()
	}
	for by := range downloads() {
		p.CSV[by] = takingsPath + ".csv" + withQuery(addressOf(q), "by", by)
	}
	find, unvalued := all.lookUp(), false
	for _, row := range rows[books.ByCabinet] {
		one := find(row.Cabinet)
		addFigures(&p.Total, row.Figures)
		p.Cabinets = append(p.Cabinets, line{Cabinet: one, Figures: row.Figures})
		p.Simulated, unvalued = p.Simulated || one.Simulated, unvalued || row.Coins > 0 && len(row.Money) == 0
	}
	for _, row := range rows[books.ByMode] {
		p.Modes = append(p.Modes, line{Label: modeTitle(l, modes, row.Mode), Figures: row.Figures})
	}
	rank(p.Modes, gamesMeasure(l))
	p.chart(l, rows[books.ByDay], unvalued)
	return p, err
}

// chart draws each currency apart, and compares cabinets by the one thing that they all have in common.
func (p *takingsPage) chart(l *text.Language, days []books.Row, unvalued bool) {
	var measures []measure
	for _, taken := range p.Total.Money {
		measures = append(measures, moneyMeasure(l, taken.Currency))
	}
	if unvalued {
		measures = append(measures, coinsMeasure(l))
	}
	measures = append(measures, gamesMeasure(l))
	common := measures[0]
	if len(measures) > 2 {
		common = coinsMeasure(l)
	}
	rank(p.Cabinets, common)
	p.Bars = common.title

	t := timelineOf(l, p.Query, days)
	for _, m := range measures {
		if drawn, ok := chartOf(l, t.steps, m); ok {
			p.Charts = append(p.Charts, drawn)
		}
	}
	p.Monthly, p.Days = t.monthly, slices.DeleteFunc(t.steps, func(s line) bool { return s.Coins+s.Games == 0 })
	if slices.Reverse(p.Days); t.undated.Coins+t.undated.Games > 0 {
		p.Days = append(p.Days, line{Label: l.Say("console.takings.undated"), Figures: t.undated})
	}
}

// rank puts the largest first, and gives each line its bar.
func rank(lines []line, m measure) {
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(m.of(b.Figures), m.of(a.Figures)) })
	for i := range lines {
		lines[i].Bar = percent(float64(m.of(lines[i].Figures)) / float64(max(m.of(lines[0].Figures), 1)))
	}
}

// addFigures keeps each currency's sum apart.
func addFigures(sum *books.Figures, more books.Figures) {
	sum.Coins += more.Coins
	sum.Games += more.Games
	sum.Paid += more.Paid
	sum.Credits += more.Credits
	sum.ServiceCredits += more.ServiceCredits
	for _, taken := range more.Money {
		i, found := slices.BinarySearchFunc(sum.Money, taken.Currency, func(m ledger.Money, code string) int {
			return cmp.Compare(m.Currency, code)
		})
		if !found {
			sum.Money = slices.Insert(sum.Money, i, ledger.Money{Currency: taken.Currency})
		}
		sum.Money[i].Amount += taken.Amount
	}
}

func amountIn(money []ledger.Money, currency string) int64 {
	if i := slices.IndexFunc(money, func(m ledger.Money) bool { return m.Currency == currency }); i >= 0 {
		return money[i].Amount
	}
	return 0
}

func modeTitle(l *text.Language, modes []wire.Mode, name string) string {
	if i := slices.IndexFunc(modes, func(m wire.Mode) bool { return m.Name == name }); i >= 0 {
		return modes[i].TitleIn(l)
	}
	return name
}
