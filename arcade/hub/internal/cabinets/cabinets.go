// Package cabinets knows how each cabinet stands: what it reports, whether it is online, and whose history it holds.
package cabinets

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"bitfall/arcade/hub/internal/gate"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
)

const schema = `
CREATE TABLE cabinet_reports (
  cabinet   TEXT PRIMARY KEY,
  version   TEXT NOT NULL,
  seats     INTEGER NOT NULL,
  warnings  TEXT NOT NULL,    -- JSON
  modes     TEXT NOT NULL,    -- JSON
  clock_off INTEGER NOT NULL, -- seconds ahead, or 0 if it is about right
  seen      INTEGER NOT NULL
) STRICT;

CREATE TABLE cabinet_notices (
  cabinet TEXT NOT NULL,
  kind    TEXT NOT NULL,
  other   TEXT NOT NULL,
  at      INTEGER NOT NULL,
  PRIMARY KEY (cabinet, kind, other)
) STRICT, WITHOUT ROWID;

-- A branch is what one card did, from joining or from going back to a backup. Takings and games belong to a branch,
-- and through it to a cabinet, so that they can follow a card that proves to be a clone.
CREATE TABLE branches (
  id         INTEGER PRIMARY KEY, -- the entry that began it
  cabinet    TEXT NOT NULL,
  boot       TEXT NOT NULL,       -- that began it, and the spare id of that boot
  spare      TEXT NOT NULL,
  split_from TEXT NOT NULL,       -- the cabinet whose key it held, or ''
  tip_run    TEXT NOT NULL,       -- the furthest that it is known to have got
  tip_change INTEGER NOT NULL,
  greeted    INTEGER NOT NULL     -- an entry: a cabinet's current branch has the highest
) STRICT;
CREATE INDEX branches_of_cabinet ON branches (cabinet, greeted);

CREATE TABLE runs (
  id           TEXT PRIMARY KEY,
  branch       INTEGER NOT NULL,
  complete     INTEGER NOT NULL DEFAULT 0, -- the hub has all that stood when this change was the last
  partial_head INTEGER NOT NULL DEFAULT 0, -- and the latest wire.Progress
  partial      INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
CREATE INDEX runs_of_branch ON runs (branch)`

// ErrUnknown means that no cabinet has ever had an id.
var ErrUnknown = errors.New("no such cabinet")

// Cabinet is one that is a member, or was.
type Cabinet struct {
	ID                         wire.CabinetID
	Name, Version              string
	Simulated, Removed, Online bool
	// LastSeen is zero if it has never reported.
	Joined, LastSeen time.Time
	// ClockOff is how many seconds its clock is ahead, or 0 if that is about right.
	ClockOff int64
	// Warnings are the cabinet's own, and Notices the hub's about it.
	Warnings []wire.Warning
	Notices  []Notice
	// Modes has those that are off its menu too.
	Modes []wire.Mode
	Seats int
}

// Cabinets may be used by any goroutine.
type Cabinets struct {
	house    *house.House
	presence *presence
	calls    rollCalls
	movers   []func(*view.Tx, Move) error
	// greeting holds a *sync.Mutex for each cabinet, so that two boots with one key are judged in turn.
	greeting sync.Map
}

// New adds the part to a hub, after the roster.
func New(h *house.House) *Cabinets {
	c := &Cabinets{house: h, presence: newPresence(h), calls: rollCalls{gate: h.Gate}}
	h.View.Define(schema)
	view.On(h.View, c.greeted)
	view.On(h.View, c.split)
	view.On(h.View, reported)
	view.On(h.View, dismissed)
	gate.Answer(h.Gate, c.hello)
	gate.Answer(h.Gate, c.report)
	gate.Hear(h.Gate, c.calls.hear)
	h.Workers = append(h.Workers, c.presence.keep)
	return c
}

// Online reports whether a cabinet is connected to any of the venue's hubs. It never blocks.
func (c *Cabinets) Online(id wire.CabinetID) bool { return c.presence.of(id).boot != "" }

// List returns every cabinet, removed ones too, by name.
func (c *Cabinets) List(ctx context.Context) ([]Cabinet, error) { return c.read(ctx, "") }

// Find returns one cabinet, or ErrUnknown.
func (c *Cabinets) Find(ctx context.Context, id wire.CabinetID) (Cabinet, error) {
	if id == "" {
		return Cabinet{}, ErrUnknown
	}
	found, err := c.read(ctx, id)
	if len(found) == 0 {
		return Cabinet{}, cmp.Or(err, ErrUnknown)
	}
	return found[0], err
}

// Modes returns each table's mode that a member offers, once, in the order of the oldest member's menu.
func (c *Cabinets) Modes(ctx context.Context) (modes []wire.Mode, err error) {
	menus, err := view.Rows(ctx, c.house.View.DB, func(m *[]wire.Mode) []any { return []any{fromJSON{m}} },
		`SELECT modes FROM cabinet_reports JOIN members ON id = cabinet WHERE removed IS NULL
		GROUP BY modes ORDER BY min(joined), min(id)`)
	for _, mode := range slices.Concat(menus...) {
		if !mode.OffMenu && !slices.ContainsFunc(modes, func(m wire.Mode) bool { return m.Table() == mode.Table() }) {
			modes = append(modes, mode)
		}
	}
	return modes, err
}

// read returns one cabinet, or all for "".
func (c *Cabinets) read(ctx context.Context, id wire.CabinetID) ([]Cabinet, error) {
	all, err := readStored(ctx, c.house.View.DB, id)
	for i := range all {
		b := &all[i]
		seen := c.presence.of(b.ID)
		if b.Online = seen.boot != "" && !b.Removed; seen.at.After(b.LastSeen) {
			b.LastSeen = seen.at
		}
	}
	return all, err
}

// Read is List for the database of a hub in another process. It does not know who is online.
func Read(ctx context.Context, db view.Querier) ([]Cabinet, error) { return readStored(ctx, db, "") }

func readStored(ctx context.Context, db view.Querier, id wire.CabinetID) ([]Cabinet, error) {
	all, err := view.Rows(ctx, db, func(b *Cabinet) []any {
		return []any{
			&b.ID, &b.Name, &b.Simulated, &b.Removed, fromUnix{&b.Joined}, &b.Version, fromJSON{&b.Warnings},
			fromJSON{&b.Modes}, &b.ClockOff, fromUnix{&b.LastSeen}, &b.Seats,
		}
	}, `SELECT id, name, simulated, removed NOT NULL, joined, coalesce(version, ''), warnings, modes,
			coalesce(clock_off, 0), seen, coalesce(seats, 0)
		FROM members LEFT JOIN cabinet_reports ON cabinet = id WHERE ?1 IN ('', id)
		ORDER BY name COLLATE NOCASE, joined, id`, id)
	if err != nil {
		return nil, err
	}
	notices, err := readNotices(ctx, db, id)
	for i := range all {
		b := &all[i]
		if b.Notices = notices[b.ID]; b.ClockOff != 0 {
			reads := time.Unix(b.LastSeen.Unix()+b.ClockOff, 0)
			b.Notices = append(b.Notices, Notice{Kind: WrongClock, At: b.LastSeen, Reads: reads})
		}
	}
	return all, err
}

// fromJSON scans a column into what it points to, and leaves that alone for NULL.
type fromJSON struct{ into any }

// Scan implements sql.Scanner.
func (f fromJSON) Scan(column any) error {
	var data sql.NullString
	if err := data.Scan(column); err != nil || !data.Valid {
		return err
	}
	return json.Unmarshal([]byte(data.String), f.into)
}

type fromUnix struct{ into *time.Time }

// Scan implements sql.Scanner.
func (f fromUnix) Scan(column any) error {
	if seconds, ok := column.(int64); ok {
		*f.into = time.Unix(seconds, 0)
	}
	return nil
}

// first returns a query's first row, or the zero T.
func first[T any](ctx context.Context, from view.Querier, fields func(*T) []any, query string, args ...any) (T, error) {
	rows, err := view.Rows(ctx, from, fields, query, args...)
	if len(rows) == 0 {
		var none T
		return none, err
	}
	return rows[0], err
}
