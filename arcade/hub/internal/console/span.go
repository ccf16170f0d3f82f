package console

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"bitfall/arcade/hub/internal/books"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

const (
	usualDays = 30
	// allDays asks for the lifetime books, which have what is on no day too.
	allDays = "all"
)

func spansOffered() []int { return []int{1, 7, usualDays, 365} }

// takingsQuery reads cabinet, and either days or from and to.
func takingsQuery(v *site.Visit, today ledger.Day) (q books.Query, err error) {
	form := v.R.URL.Query()
	q.Cabinet = wire.CabinetID(form.Get("cabinet"))
	if form.Get("days") == allDays && form.Get("from")+form.Get("to") == "" {
		return q, nil
	}
	days, _ := strconv.Atoi(form.Get("days"))
	if !slices.Contains(spansOffered(), days) {
		days = usualDays
	}
	if q.To, err = dayOr(form.Get("to"), today); err != nil {
		return q, err
	}
	q.From, err = dayOr(form.Get("from"), q.To-ledger.Day(days-1))
	q.From, q.To = min(q.From, q.To), max(q.From, q.To)
	return q, err
}

func dayOr(written string, otherwise ledger.Day) (ledger.Day, error) {
	if written == "" {
		return otherwise, nil
	}
	date, err := time.Parse(time.DateOnly, narrow(written))
	if err != nil || date.Year() < 2000 || date.Year() > 2199 {
		return 0, site.Refuse(http.StatusBadRequest, "console.takings.bad_date")
	}
	return ledger.DayOf(date), nil
}

func forLifetime(q books.Query) bool { return q.From == 0 && q.To == 0 }

// addressOf is the query string that takingsQuery reads as q.
func addressOf(q books.Query) url.Values {
	form := url.Values{"from": {q.From.String()}, "to": {q.To.String()}}
	if forLifetime(q) {
		form = url.Values{"days": {allDays}}
	}
	if q.Cabinet != "" {
		form.Set("cabinet", string(q.Cabinet))
	}
	return form
}

// A choice is a link among several, or an option of a form.
type choice struct {
	Value, Label string
	Chosen       bool
}

func spanChoices(l *text.Language, q books.Query, today ledger.Day) (choices []choice) {
	link := func(days string) string {
		form := addressOf(books.Query{Cabinet: q.Cabinet})
		return withQuery(form, "days", days)
	}
	for _, days := range spansOffered() {
		label := l.Say("console.takings.days", text.Count(days))
		if days == 1 {
			label = l.Say("console.today")
		}
		choices = append(choices, choice{link(strconv.Itoa(days)), label, q.To == today && int(q.To-q.From) == days-1})
	}
	return append(choices, choice{link(allDays), l.Say("console.lifetime"), forLifetime(q)})
}
