package books

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

// Figures are what was taken and played.
type Figures struct {
	Coins int64
	// Money has a sum for each currency, in order of their codes. Coins that came while none was set are in none.
	Money []ledger.Money
	// Games were started. Paid of them cost Credits, not counting continues.
	Games, Paid, Credits int64
	// ServiceCredits have no day.
	ServiceCredits int64
}

// By says what a Query keeps apart. With none, it has one row.
type By uint8

// These add up. A coin buys credits and not a mode, so rows ByMode have only Games, Paid and Credits.
const (
	ByCabinet By = 1 << iota
	ByDay
	ByMode
)

// Query chooses takings.
type Query struct {
	// Cabinet is "" for all.
	Cabinet wire.CabinetID
	// From and To are the first and last day. With both 0 it is the lifetime, where some takings may be on the day
	// ledger.Undated: those with impossible dates, and the modes of games from before the cabinet's upgrade.
	From, To ledger.Day
	By       By
}

// Row has those of Cabinet, Day and Mode that its Query keeps apart.
type Row struct {
	Cabinet wire.CabinetID
	Day     ledger.Day
	Mode    string
	Figures
}

// Lifetime returns the figures of each cabinet that has any.
func (b *Books) Lifetime(ctx context.Context) (map[wire.CabinetID]Figures, error) {
	return lifetime(ctx, b.house.View.DB)
}

func lifetime(ctx context.Context, db view.Querier) (map[wire.CabinetID]Figures, error) {
	rows, err := takings(ctx, db, Query{By: ByCabinet})
	figures := map[wire.CabinetID]Figures{}
	for _, row := range rows {
		figures[row.Cabinet] = row.Figures
	}
	return figures, err
}

// Takings returns the rows that have anything, in order of day, cabinet and mode.
func (b *Books) Takings(ctx context.Context, q Query) ([]Row, error) {
	return takings(ctx, b.house.View.DB, q)
}

func takings(ctx context.Context, db view.Querier, q Query) (rows []Row, err error) {
	type sum struct {
		Row
		ledger.Tally
	}
	from := "takings"
	if q.From == 0 && q.To == 0 {
		if q.From, q.To = ledger.Undated, -(ledger.Undated + 1); q.By&ByDay == 0 {
			from = "(SELECT 0 AS day, * FROM lifetime_takings)"
		}
	}
	sums, err := view.Rows(ctx, db, func(s *sum) []any {
		return []any{&s.Day, &s.Cabinet, &s.Mode, &s.Measure, &s.Subject, &s.Amount}
	}, `SELECT iif(?1, day, 0), iif(?2, cabinet, ''), iif(?3, subject, ''), measure, subject, sum(amount) FROM `+from+`
		WHERE day BETWEEN ?4 AND ?5 AND ?6 IN ('', cabinet) AND (NOT ?3 OR measure GLOB 'mode_*')
		GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4, 5`,
		q.By&ByDay != 0, q.By&ByCabinet != 0, q.By&ByMode != 0, q.From, q.To, q.Cabinet)
	for _, s := range sums {
		n := len(rows)
		if n == 0 || rows[n-1].Day != s.Day || rows[n-1].Cabinet != s.Cabinet || rows[n-1].Mode != s.Mode {
			rows = append(rows, s.Row)
		}
		rows[len(rows)-1].add(s.Tally, q.By&ByMode != 0)
	}
	return rows, err
}

func (f *Figures) add(t ledger.Tally, byMode bool) {
	switch t.Measure {
	case ledger.Coins:
		f.Coins += t.Amount
	case ledger.Taken:
		f.Money = append(f.Money, ledger.Money{Currency: t.Subject, Amount: t.Amount})
	case ledger.GamesStarted:
		f.Games += t.Amount
	case ledger.ServiceCredits:
		f.ServiceCredits += t.Amount
	case ledger.ModeGames:
		if byMode {
			f.Games += t.Amount
		}
	case ledger.ModePaid:
		f.Paid += t.Amount
	case ledger.ModeCredits:
		f.Credits += t.Amount
	}
}

// Collection is a period that the operator closed at a cabinet.
type Collection struct {
	Cabinet wire.CabinetID
	ledger.Collection
}

// Collections returns those of one cabinet, or of all for "", newest first.
func (b *Books) Collections(ctx context.Context, cabinet wire.CabinetID) ([]Collection, error) {
	type row struct {
		cabinet wire.CabinetID
		figures []byte
	}
	rows, err := view.Rows(ctx, b.house.View.DB, func(r *row) []any { return []any{&r.cabinet, &r.figures} },
		"SELECT cabinet, figures FROM collections WHERE ?1 IN ('', cabinet) ORDER BY closed DESC, number DESC", cabinet)
	var all []Collection
	for _, r := range rows {
		var sent wire.Collection
		if err := json.Unmarshal(r.figures, &sent); err != nil {
			return nil, err
		}
		all = append(all, Collection{r.cabinet, collectionOf(sent)})
	}
	return all, err
}

func collectionOf(sent wire.Collection) ledger.Collection {
	c := ledger.Collection{
		Number: sent.Number, To: time.Unix(sent.To, 0), Games: int(sent.Games), ServiceCredits: int(sent.ServiceCredits),
		CoinsBySlot: [...]int{int(sent.CoinsBySlot[0]), int(sent.CoinsBySlot[1])},
	}
	if c.ValuedCoins = int(sent.ValuedCoins); sent.From != 0 {
		c.From = time.Unix(sent.From, 0)
	}
	for _, currency := range slices.Sorted(maps.Keys(sent.Money)) {
		c.Money = append(c.Money, ledger.Money{Currency: currency, Amount: sent.Money[currency]})
	}
	return c
}
