// Package venuescores keeps the venue's top tens ready for a cabinet's attract show.
package venuescores

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

const (
	// askAgain keeps the hub telling of changes, and makes up for any message that was lost.
	askAgain = time.Minute
	// keptFor is how long tables are shown without word from the hub. Today's would soon be yesterday's.
	keptFor = 15 * time.Minute
)

// Feature is a link.Feature and an attract.Venue.
type Feature struct {
	member   func() bool
	settings atomic.Pointer[model.Settings]
	// resettled wakes Serve for new settings.
	resettled chan struct{}
	shown     atomic.Pointer[scores.Venue]

	mutex sync.Mutex
	// wanted is the tables of the modes on offer, as far as they have arrived on this connection.
	wanted map[wire.TableWanted]*arrived
	hub    wire.Fingerprint
	expiry *time.Timer
}

// arrived is what is known of the last Table to arrive.
type arrived struct {
	known bool
	seq   uint64
	// best is the first game of the list to beat, once it has a name.
	best wire.GameID
}

// New returns a feature that has nothing to show yet. member must not wait or allocate.
func New(member func() bool) *Feature {
	return &Feature{member: member, resettled: make(chan struct{}, 1)}
}

// Follow implements attract.Venue.
func (f *Feature) Follow(s *model.Settings) {
	f.settings.Store(s)
	select {
	case f.resettled <- struct{}{}:
	default:
	}
}

// Scores implements attract.Venue.
func (f *Feature) Scores() *scores.Venue {
	if !f.member() {
		return nil
	}
	return f.shown.Load()
}

// Serve implements link.Feature.
func (f *Feature) Serve(ctx context.Context, conn *bus.Conn) error {
	f.begin(conn.Hub())
	if err := bus.Hear(conn, f.take); err != nil {
		return err
	}
	for {
		// A refusal is no reason to end the connection, which other features share.
		err := f.ask(ctx, conn)
		wait := askAgain
		if refusal, refused := errors.AsType[*wire.Refusal](err); err != nil &&
			(!refused || refusal.Reason == wire.Busy || refusal.Reason == wire.Unavailable) {
			wait = time.Second
		}
		select {
		case <-ctx.Done():
			return nil
		case <-f.resettled:
		case <-time.After(wait):
		}
	}
}

func (f *Feature) begin(hub wire.Fingerprint) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.wanted = nil; hub != f.hub {
		f.hub = hub
		f.shown.Store(nil)
	}
}

func (f *Feature) ask(ctx context.Context, conn *bus.Conn) error {
	settings := f.settings.Load()
	if settings == nil {
		return nil
	}
	_, failure := bus.Ask[wire.Done](ctx, conn, customsOf(&settings.Cabinet, time.Now()))
	for _, wanted := range f.want(settings) {
		table, err := bus.Ask[wire.Table](ctx, conn, wanted)
		if err == nil {
			f.take(table)
		} else if _, refused := errors.AsType[*wire.Refusal](err); !refused {
			return err
		}
		failure = cmp.Or(failure, err)
	}
	return failure
}

func customsOf(c *model.CabinetSettings, now time.Time) wire.Customs {
	_, offset := now.In(cmp.Or(c.TimeZone, time.Local)).Zone()
	return wire.Customs{
		DayShift: offset - int(c.DayStartsAt/time.Second),
		Blocked:  c.BlockedNames[:min(len(c.BlockedNames), wire.MaxBlockedNames)],
	}
}

// want lists the tables of the modes on offer, and stops taking any others.
func (f *Feature) want(s *model.Settings) (tables []wire.TableWanted) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	before := f.wanted
	f.wanted = map[wire.TableWanted]*arrived{}
	for _, name := range s.Cabinet.Modes {
		key := scores.KeyOf(s.Mode(name))
		table := wire.TableWanted{Mode: key.Mode, Rules: key.Rules, Ranking: key.Ranking, OneEach: s.Cabinet.OneRowPerName}
		f.wanted[table], tables = cmp.Or(before[table], &arrived{}), append(tables, table)
	}
	return tables
}

// take shares a table with the frame loop, unless it is not wanted or a newer one has overtaken it.
func (f *Feature) take(table wire.Table) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	last, key := f.wanted[table.Of], table.Of.Key()
	if last == nil || table.Seq < last.seq {
		return
	}
	f.postponeExpiry()
	before := cmp.Or(f.shown.Load(), &scores.Venue{})
	next := &scores.Venue{Tables: map[ledger.Table]scores.VenueLists{}, Record: before.Record}
	for wanted := range f.wanted {
		if lists, ok := before.Tables[wanted.Key()]; ok {
			next.Tables[wanted.Key()] = lists
		}
	}
	next.Tables[key] = listsOf(table)

	// The hub sends the list to beat first. A record is announced once its player has signed it.
	if len(table.Lists) > 0 && len(table.Lists[0].Rows) > 0 {
		if best := table.Lists[0].Rows[0]; best.Game.Name != scores.NoName && best.Game.ID != last.best {
			if last.best = best.Game.ID; last.known && best.Fresh {
				next.Record = scores.VenueRecord{Game: string(best.Game.ID), Table: key}
			}
		}
	}
	last.known, last.seq = true, table.Seq

	same := func(a, b scores.VenueLists) bool { return slices.EqualFunc(a[:], b[:], slices.Equal) }
	if next.Record != before.Record || !maps.EqualFunc(next.Tables, before.Tables, same) {
		f.shown.Store(next)
	}
}

func (f *Feature) postponeExpiry() {
	if f.expiry == nil {
		f.expiry = time.AfterFunc(keptFor, func() { f.shown.Store(nil) })
	}
	f.expiry.Reset(keptFor)
}

func listsOf(table wire.Table) (lists scores.VenueLists) {
	periods := map[wire.TablePeriod]scores.VenuePeriod{
		wire.AllTimeList: scores.VenueAllTime, wire.MonthList: scores.VenueMonth, wire.WeekList: scores.VenueWeek,
		wire.TodayList: scores.VenueToday, wire.YesterdayList: scores.VenueYesterday,
	}
	for _, list := range table.Lists {
		period, known := periods[list.Period]
		if !known {
			continue
		}
		for _, row := range list.Rows {
			score := scores.VenueScore{
				Game: row.Game.Outcome(), Name: row.Game.Name, Cabinet: row.Cabinet,
				Unverified: row.Unverified, Fresh: row.Fresh,
			}
			score.Table = table.Of.Key()
			lists[period] = append(lists[period], score)
		}
	}
	return lists
}
