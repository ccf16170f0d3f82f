// Package boards keeps cabinets supplied with the venue's top tens, for their attract shows.
package boards

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/gate"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

const (
	// maxWanted is how many tables are watched. A cabinet that wants another has it only when it asks.
	maxWanted = 256
	// wantedFor is how long a table is watched after a cabinet asked for it.
	wantedFor = 5 * time.Minute
	// rest is the least time between two looks at the tables, and lookAgain the most, for a day that has turned over.
	rest, lookAgain = 250 * time.Millisecond, 20 * time.Second
	freshFor        = 5 * time.Minute
)

type boards struct {
	house *house.House
	games *games.Games

	mutex  sync.Mutex
	wanted map[wire.TableWanted]*watched
}

type watched struct {
	asked time.Time
	// told is the lists as cabinets last heard them, and revision that of the table at the time.
	told     []wire.TableList
	revision int
}

// New adds the part to a hub.
func New(h *house.House, g *games.Games) {
	b := &boards{house: h, games: g, wanted: map[wire.TableWanted]*watched{}}
	gate.Answer(h.Gate, func(ctx context.Context, from wire.CabinetID, c wire.Customs) (wire.Done, error) {
		return wire.Done{}, g.Adopt(ctx, games.Customs{Cabinet: from, DayShift: c.DayShift, Blocked: c.Blocked})
	})
	gate.Answer(h.Gate, b.answer)
	h.Workers = append(h.Workers, b.watch)
}

func (b *boards) answer(ctx context.Context, _ wire.CabinetID, wanted wire.TableWanted) (wire.Table, error) {
	b.mutex.Lock()
	if w := b.wanted[wanted]; w != nil {
		w.asked = time.Now()
	} else if len(b.wanted) < maxWanted {
		b.wanted[wanted] = &watched{asked: time.Now(), revision: -1}
	}
	b.mutex.Unlock()
	return b.table(ctx, wanted)
}

// watch tells all cabinets of each wanted table that has changed.
func (b *boards) watch(ctx context.Context) {
	regular := time.NewTicker(lookAgain)
	defer regular.Stop()
	for all := false; ; {
		position, _ := b.house.View.Position()
		_, changed := b.games.Watch(position)
		for wanted, w := range b.stillWanted() {
			if revision := b.games.Revision(games.IDOf(wanted.Key())); all || revision != w.revision {
				b.tell(ctx, wanted, w, revision)
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(rest):
		}
		select {
		case <-ctx.Done():
			return
		case <-changed:
			all = false
		case <-regular.C:
			all = true
		}
	}
}

func (b *boards) stillWanted() map[wire.TableWanted]*watched {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	maps.DeleteFunc(b.wanted, func(_ wire.TableWanted, w *watched) bool { return time.Since(w.asked) > wantedFor })
	return maps.Clone(b.wanted)
}

func (b *boards) tell(ctx context.Context, wanted wire.TableWanted, w *watched, revision int) {
	table, err := b.table(ctx, wanted)
	if err != nil {
		if ctx.Err() == nil {
			b.house.Log.Warn("a table could not be read for the cabinets", "mode", wanted.Mode, "error", err)
		}
		return
	}
	same := func(a, b wire.TableList) bool { return slices.Equal(a.Rows, b.Rows) }
	if w.revision < 0 || !slices.EqualFunc(table.Lists, w.told, same) {
		b.house.Gate.TellAll(table)
	}
	w.told, w.revision = table.Lists, revision
}

// table has the list to beat first.
func (b *boards) table(ctx context.Context, wanted wire.TableWanted) (wire.Table, error) {
	position, _ := b.house.View.Position()
	answer := wire.Table{Of: wanted, Seq: uint64(position)}
	table, known := b.games.Table(games.IDOf(wanted.Key()))
	if !known {
		return answer, nil
	}
	type list struct {
		name   wire.TablePeriod
		period games.Period
		day    ledger.Day
	}
	today := b.games.Today()
	all, thisDay := list{wire.AllTimeList, games.AllTime, today}, list{wire.TodayList, games.Today, today}
	lists := []list{all, thisDay, {wire.WeekList, games.Week, today}, {wire.MonthList, games.Month, today}}
	if table.Daily {
		lists = []list{thisDay, {wire.YesterdayList, games.Today, today - 1}, all}
	}
	var failure error
	for _, l := range lists {
		rows, err := b.rows(ctx, games.Query{Table: table.ID, Period: l.period, Day: l.day}, wanted.OneEach)
		answer.Lists, failure = append(answer.Lists, wire.TableList{Period: l.name, Rows: rows}), errors.Join(failure, err)
	}
	return answer, failure
}

// rows is a top ten. With oneEach it is that of the names among the first games.MaxRows.
func (b *boards) rows(ctx context.Context, query games.Query, oneEach bool) (rows []wire.TableRow, err error) {
	if query.Limit = wire.TableRows; oneEach {
		query.Limit = games.MaxRows
	}
	page, err := b.games.Page(ctx, query)
	seen := map[string]bool{}
	for _, game := range page.Rows {
		if len(rows) == wire.TableRows || oneEach && seen[game.Name] {
			continue
		}
		seen[game.Name] = game.Name != scores.NoName
		game.Name = fmt.Sprintf("%.*s", wire.MaxPlayerName, game.Name)
		rows = append(rows, wire.TableRow{
			Game: game.Game, Cabinet: fmt.Sprintf("%.40s", game.CabinetName), Unverified: game.Verdict == games.NoReplay,
			Fresh: !game.Undated && b.house.Now().Sub(game.At) < freshFor,
		})
	}
	return rows, err
}
