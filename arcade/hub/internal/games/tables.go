package games

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/ledger"
)

// A TableID names a table in 16 hex digits, the same on every hub.
type TableID string

// IDOf names the table of a mode under one set of rules.
func IDOf(t ledger.Table) TableID {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %s", t.Mode, t.Rules, t.Ranking))
	return TableID(fmt.Sprintf("%x", sum[:8]))
}

// Table is one list of high scores. Cabinets with other rules for the same mode name have another.
type Table struct {
	ID TableID
	ledger.Table
	// Title is as the cabinet has it. Language.Name translates a built-in one.
	Title string
	// Daily means that each day has its own pieces, so that a day's table is the one to show.
	Daily bool
	// Games counts its ranked games, of all time. It is 0 in a Game's Table.
	Games int
}

// finish works out what follows from the stored fields.
func (t *Table) finish() {
	t.Daily = strings.HasSuffix(t.Rules, scores.DailySuffix)
	if letters := []rune(t.Mode); t.Title == "" && len(letters) > 0 {
		t.Title = strings.ToUpper(string(letters[:1])) + string(letters[1:])
	}
}

// Tables lists those that have a ranked game, the most played first.
func (g *Games) Tables() (tables []Table) {
	g.mutex.RLock()
	for _, s := range g.tables {
		if s.Games > 0 {
			tables = append(tables, s.Table)
		}
	}
	g.mutex.RUnlock()
	slices.SortFunc(tables, func(a, b Table) int {
		return cmp.Or(cmp.Compare(b.Games, a.Games), cmp.Compare(a.Mode, b.Mode), cmp.Compare(a.ID, b.ID))
	})
	return tables
}

// Table finds one by its id.
func (g *Games) Table(id TableID) (Table, bool) {
	g.mutex.RLock()
	defer g.mutex.RUnlock()
	if s := g.tables[id]; s != nil {
		return s.Table, true
	}
	return Table{}, false
}

// TableOf gives the table that a mode's name means: the one that most cabinets played last, and of those the fullest.
// It is ErrNotFound if the mode has no ranked game.
func (g *Games) TableOf(ctx context.Context, mode string) (Table, error) {
	tables := slices.DeleteFunc(g.Tables(), func(t Table) bool { return !strings.EqualFold(t.Mode, mode) })
	if len(tables) == 0 {
		return Table{}, ErrNotFound
	} else if len(tables) == 1 {
		return tables[0], nil
	}
	used, err := view.Rows(ctx, g.house.View.DB, view.Column[TableID],
		"SELECT score_table FROM tables_in_use WHERE mode = ?", tables[0].Mode)
	cabinets := map[TableID]int{}
	for _, id := range used {
		cabinets[id]++
	}
	return slices.MaxFunc(tables, func(a, b Table) int { return cmp.Compare(cabinets[a.ID], cabinets[b.ID]) }), err
}

// Modes gives TableOf each mode, the most played first.
func (g *Games) Modes(ctx context.Context) (tables []Table, err error) {
	for _, each := range g.Tables() {
		if !slices.ContainsFunc(tables, func(t Table) bool { return t.Mode == each.Mode }) {
			table, err := g.TableOf(ctx, each.Mode)
			if err == nil {
				tables = append(tables, table)
			} else if ctx.Err() != nil {
				return nil, err
			}
		}
	}
	return tables, nil
}

// Query asks for a page of a table.
type Query struct {
	Table  TableID
	Period Period
	// Day is a day in the period, or 0 for today.
	Day ledger.Day
	Span
}

// Page is a part of a table.
type Page struct {
	Table Table
	// Total counts the period's games.
	Total int
	Rows  []Game
}

// Page gives ErrNotFound for a table that no game has been sent for.
func (g *Games) Page(ctx context.Context, q Query) (Page, error) {
	offset, limit := q.bounds()
	calendar := g.calendar()
	page, ranks := Page{}, map[uint32]int{}

	g.mutex.RLock()
	s := g.tables[q.Table]
	if s == nil {
		g.mutex.RUnlock()
		return page, ErrNotFound
	}
	in := calendar.stretch(s.Daily, q.Period, cmp.Or(q.Day, calendar.today))
	page.Table, page.Total = s.Table, s.total(in)
	for e := range s.from(in, offset) {
		if ranks[e.row] = offset + len(ranks) + 1; len(ranks) == limit {
			break
		}
	}
	g.mutex.RUnlock()

	if len(ranks) == 0 {
		return page, nil
	}
	rows, err := json.Marshal(slices.Collect(maps.Keys(ranks)))
	if err != nil {
		return page, err
	}
	page.Rows, err = g.read(ctx, "WHERE g.row IN (SELECT value FROM json_each(?))", string(rows))
	for i := range page.Rows {
		page.Rows[i].Rank = ranks[page.Rows[i].entry.row]
	}
	slices.SortFunc(page.Rows, func(a, b Game) int { return cmp.Compare(a.Rank, b.Rank) })
	return page, err
}

// Ranks is where a game stands among all time's, and among those of its own month, week and day. 0 is nowhere.
type Ranks struct{ AllTime, Month, Week, Day int }

// RanksOf takes a game from any of this package's lists.
func (g *Games) RanksOf(game Game) Ranks {
	calendar := g.calendar()
	g.mutex.RLock()
	defer g.mutex.RUnlock()
	s := g.tables[game.Table.ID]
	if s == nil {
		return Ranks{}
	}
	return s.ranks(game.entry, calendar, math.MaxInt)
}

func (s *standings) ranks(e entry, c calendar, worst int) Ranks {
	day := c.dayAtUnix(int64(e.at))
	if s.Daily {
		day = ledger.Day(e.day)
	} else if e.at == 0 {
		return Ranks{AllTime: s.rank(e, allTime(), worst)}
	}
	in := func(p Period) int { return s.rank(e, c.stretch(s.Daily, p, day), worst) }
	return Ranks{in(AllTime), in(Month), in(Week), in(Today)}
}

// rank fills in a game's Rank.
func (g *Games) rank(game *Game) {
	g.mutex.RLock()
	defer g.mutex.RUnlock()
	if s := g.tables[game.Table.ID]; s != nil && game.ranked {
		in := allTime()
		if s.Daily {
			in = stretch{int64(game.entry.day), int64(game.entry.day)}
		}
		game.Rank = s.rank(game.entry, in, math.MaxInt)
	}
}

func (g *Games) loadTables(ctx context.Context) error {
	tables, err := view.Rows(ctx, g.house.View.DB, func(t *Table) []any {
		return []any{&t.ID, &t.Mode, &t.Rules, &t.Ranking, &t.Title}
	}, "SELECT id, mode, rules, ranking, title FROM score_tables")
	if err != nil {
		return err
	}
	var stored int64
	const sizes = "SELECT (SELECT count(*) FROM games), (SELECT coalesce(max(row), 0) FROM games)"
	if err := g.house.View.DB.QueryRowContext(ctx, sizes).Scan(&stored, &g.adding.lastRow); err != nil {
		return err
	}
	g.stored.Store(stored)
	rows, err := g.house.View.DB.QueryContext(ctx, "SELECT "+placingColumns+" FROM games WHERE ranked")
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	var p placing
	entries, fields := map[TableID][]entry{}, p.fields()
	for rows.Next() {
		if err := rows.Scan(fields...); err != nil {
			return err
		}
		entries[p.table] = append(entries[p.table], p.entry)
	}
	for _, table := range tables {
		table.finish()
		g.tables[table.ID] = &standings{Table: table}
		g.tables[table.ID].fill(entries[table.ID])
	}
	return rows.Err()
}
