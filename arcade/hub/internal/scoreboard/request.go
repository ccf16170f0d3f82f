package scoreboard

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// maxPage keeps an offset within any int.
const maxPage = 10_000_000

// request is what an address asks for.
type request struct {
	// table has no ID if its mode has no ranked game yet, and no Mode either if the venue has none.
	table games.Table
	// pinned says that the address names the table, and not only its mode.
	pinned bool
	period games.Period
	// day is 0 for today.
	day         ledger.Day
	page, limit int
}

func (b *Board) parse(ctx context.Context, query url.Values, limit int) (r request, err error) {
	word := func(key string) string { return strings.ToLower(strings.TrimSpace(query.Get(key))) }
	if r.period, err = games.ParsePeriod(word("period")); err != nil {
		return r, site.Refuse(http.StatusBadRequest, "board.bad_period", quoted(word("period")))
	}
	if r.page, err = number("page", word("page"), 1, maxPage); err != nil {
		return r, err
	}
	if r.limit, err = number("limit", word("limit"), limit, games.MaxRows); err != nil {
		return r, err
	}
	if written := word("day"); written != "" {
		day, err := time.Parse(time.DateOnly, written)
		if r.day = ledger.DayOf(day); err != nil || r.day <= 0 {
			return r, site.Refuse(http.StatusBadRequest, "board.bad_day", quoted(written))
		}
	}
	if r.pinned = word("table") != ""; r.pinned {
		var found bool
		if r.table, found = b.games.Table(games.TableID(word("table"))); !found {
			return r, site.Refuse(http.StatusNotFound, "board.bad_table", quoted(word("table")))
		}
	} else if r.table, err = b.tableOf(ctx, word("mode")); err != nil {
		return r, err
	}
	// Games of other days had other pieces.
	if word("period") == "" && (r.table.Daily || r.day != 0) {
		r.period = games.Today
	}
	return r, nil
}

// tableOf takes no mode as the most played.
func (b *Board) tableOf(ctx context.Context, mode string) (games.Table, error) {
	if mode == "" {
		tables := b.games.Tables()
		if len(tables) == 0 {
			return games.Table{}, nil
		}
		mode = tables[0].Mode
	}
	table, err := b.games.TableOf(ctx, mode)
	if !errors.Is(err, games.ErrNotFound) {
		return table, err
	}
	if table, known := b.menu.known(mode); known {
		return table, nil
	}
	return table, site.Refuse(http.StatusNotFound, "board.bad_mode", quoted(mode))
}

func quoted(written string) text.Arg { return text.Word("written", fmt.Sprintf("%.40q", written)) }

func number(key, written string, unwritten, most int) (int, error) {
	if written == "" {
		return unwritten, nil
	}
	n, err := strconv.Atoi(written)
	if err != nil || n < 1 || n > most {
		return 0, site.Refuse(http.StatusBadRequest, "board.bad_number",
			text.Word("key", key), text.Number("limit", most), quoted(written))
	}
	return n, nil
}

func (b *Board) read(ctx context.Context, r request) (games.Page, error) {
	if r.table.ID == "" {
		return games.Page{Table: r.table}, nil
	}
	return b.games.Page(ctx, games.Query{
		Table: r.table.ID, Period: r.period, Day: r.day, Span: games.Span{Offset: (r.page - 1) * r.limit, Limit: r.limit},
	})
}

// address is the request's own, at a path whose pages have so many rows unless told otherwise.
func (r request) address(path string, limit int) string {
	query := url.Values{"period": {string(r.period)}}
	if r.pinned {
		query.Set("table", string(r.table.ID))
	} else {
		query.Set("mode", r.table.Mode)
	}
	if r.day != 0 {
		query.Set("day", r.day.Time().Format(time.DateOnly))
	}
	if r.page > 1 {
		query.Set("page", strconv.Itoa(r.page))
	}
	if r.limit != limit {
		query.Set("limit", strconv.Itoa(r.limit))
	}
	return path + "?" + query.Encode()
}
