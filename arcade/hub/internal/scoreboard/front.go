package scoreboard

import (
	"fmt"
	"slices"
	"time"

	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

const (
	pageRows, latestRows = 20, 5
	// freshFor is how long a game stands out.
	freshFor = 2 * time.Minute
)

// front is the front page.
type front struct {
	Sheet Sheet
	// Rules are the mode's tables, if it has several. Days lead to a daily mode's others.
	Modes, Rules, Periods, Days []choice
	Page, Pages                 int
	Previous, Next              string
	Latest                      []Row
}

type choice struct {
	Label, Address string
	Current        bool
}

func (b *Board) serveFront(v *site.Visit) error {
	ctx, l := v.Context(), v.Language
	r, err := b.parse(ctx, v.R.URL.Query(), pageRows)
	if err != nil {
		return err
	}
	page, err := b.read(ctx, r)
	if err != nil {
		return err
	}
	modes, err := b.games.Modes(ctx)
	if err != nil {
		return err
	}
	latest, err := b.games.Recent(ctx, games.Span{Limit: latestRows})
	if err != nil {
		return err
	}
	var f front
	var fresh []wire.GameID
	for _, game := range latest {
		f.Latest = append(f.Latest, b.RowOf(l, game))
		if !game.Undated && b.house.Now().Sub(game.At) < freshFor {
			fresh = append(fresh, game.ID)
		}
	}
	f.Sheet = b.SheetOf(l, page, r.period, fresh...)
	if r.day != 0 && r.period != games.AllTime {
		f.Sheet.Period = r.days(l)
	}
	f.Modes, f.Rules = b.modes(l, r, modes), r.rules(l, b.games.Tables())
	f.Periods, f.Days = r.periods(l), r.otherDays(l, b.games.Today())
	f.Page, f.Pages = r.page, (page.Total+r.limit-1)/r.limit
	if other := r; f.Page > 1 {
		other.page = max(min(f.Page-1, f.Pages), 1)
		f.Previous = other.link()
	}
	if other := r; f.Page < f.Pages {
		other.page++
		f.Next = other.link()
	}
	return b.page.Show(v, f)
}

func (r request) link() string { return r.address("/", pageRows) }

func date(l *text.Language, day ledger.Day) string {
	year, month, dayOfMonth := day.Time().Date()
	return l.Date(year, int(month), dayOfMonth)
}

// days names the period around a day that is not today.
func (r request) days(l *text.Language) string {
	day := text.Word("date", date(l, r.day))
	switch r.period {
	case games.Month:
		return l.Say("board.month_of", day)
	case games.Week:
		return l.Say("board.week_of", day)
	default:
		return date(l, r.day)
	}
}

func (b *Board) modes(l *text.Language, r request, tables []games.Table) (choices []choice) {
	for _, table := range tables {
		other := request{table: table, period: r.period, page: 1, limit: r.limit}
		if table.Daily {
			other.period = games.Today
		} else if r.table.Daily {
			other.period = games.AllTime
		}
		choices = append(choices, choice{b.Title(l, table.Title), other.link(), table.Mode == r.table.Mode})
	}
	return choices
}

func (r request) rules(l *text.Language, tables []games.Table) (choices []choice) {
	tables = slices.DeleteFunc(tables, func(t games.Table) bool { return t.Mode != r.table.Mode })
	for i := 0; i < len(tables) && len(tables) > 1; i++ {
		other := request{table: tables[i], pinned: true, period: r.period, page: 1, limit: r.limit}
		label := l.Say("board.rules", text.Number("number", i+1), text.Count(tables[i].Games))
		choices = append(choices, choice{label, other.link(), tables[i].ID == r.table.ID})
	}
	return choices
}

func (r request) periods(l *text.Language) (choices []choice) {
	for _, period := range games.Periods() {
		other := r
		other.period, other.day, other.page = period, 0, 1
		choices = append(choices, choice{l.Say(PeriodName(period)), other.link(), period == r.period && r.day == 0})
	}
	return choices
}

func (r request) otherDays(l *text.Language, today ledger.Day) (choices []choice) {
	if r.period != games.Today {
		return nil
	}
	shown := today
	if r.day != 0 {
		shown = r.day
	}
	other := r
	other.day, other.page = shown-1, 1
	choices = append(choices, choice{Label: l.Say("board.day_before"), Address: other.link()})
	if other.day = shown + 1; other.day == today {
		other.day = 0
	}
	if shown < today {
		choices = append(choices, choice{Label: l.Say("board.day_after"), Address: other.link()})
	}
	return choices
}

// AddressOf is that of the page of a table that has a rank. A period may be added to its query.
func AddressOf(table games.TableID, rank int) string {
	return fmt.Sprintf("/?table=%s&page=%d", table, (max(rank, 1)-1)/pageRows+1)
}
