// Package dispatch holds the settings that the operator sends until each cabinet has reported on them.
package dispatch

import (
	"context"
	"errors"
	"strings"
	"time"

	"bitfall/arcade/hub/internal/gate"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/hub/internal/roster"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
)

const schema = `
CREATE TABLE sendings (
  seq  INTEGER PRIMARY KEY,
  id   TEXT NOT NULL UNIQUE,
  at   INTEGER NOT NULL, -- in milliseconds
  toml TEXT NOT NULL
) STRICT;
CREATE TABLE deliveries (
  sending  TEXT NOT NULL,
  cabinet  TEXT NOT NULL,
  state    TEXT NOT NULL,
  problems TEXT NOT NULL, -- a line each
  PRIMARY KEY (sending, cabinet)
) STRICT, WITHOUT ROWID;
CREATE INDEX deliveries_waiting ON deliveries (cabinet) WHERE state = 'waiting'`

// MostWaiting is how many sendings may wait for one cabinet.
const MostWaiting = 20

// Why settings are not sent.
var (
	ErrTooLong     = errors.New("the settings are too long")
	ErrTooManyWait = errors.New("too many settings are waiting for one of the cabinets")
)

// A State is how far settings have got with one cabinet.
type State string

// Only Waiting and Withdrawn can change: a cabinet may have taken settings as they were withdrawn.
const (
	Waiting   State = "waiting"
	Accepted  State = "accepted"
	Refused   State = "refused"
	Withdrawn State = "withdrawn"
)

type sent struct {
	ID       wire.SendingID   `json:"id"`
	At       time.Time        `json:"at"`
	TOML     string           `json:"toml"`
	Cabinets []wire.CabinetID `json:"cabinets"`
}

func (sent) Kind() record.Kind { return "settings-sent" }

type reported struct {
	ID       wire.SendingID `json:"id"`
	Cabinet  wire.CabinetID `json:"cabinet"`
	Problems []string       `json:"problems,omitempty"`
}

func (reported) Kind() record.Kind { return "settings-reported" }

type withdrawn struct {
	ID wire.SendingID `json:"id"`
}

func (withdrawn) Kind() record.Kind { return "settings-withdrawn" }

// Dispatch may be used by any goroutine.
type Dispatch struct{ house *house.House }

// New adds the sending of settings to a hub that has a roster.
func New(h *house.House) *Dispatch {
	d := &Dispatch{h}
	h.View.Define(schema)
	view.On(h.View, d.applySent)
	view.On(h.View, applyReport)
	view.On(h.View, func(tx *view.Tx, fact withdrawn) error {
		return tx.Do("UPDATE deliveries SET state = 'withdrawn' WHERE sending = ? AND state = 'waiting'", fact.ID)
	})
	view.On(h.View, func(tx *view.Tx, fact roster.Removed) error {
		return tx.Do("UPDATE deliveries SET state = 'withdrawn' WHERE cabinet = ? AND state = 'waiting'", fact.Cabinet)
	})
	gate.Answer(h.Gate, d.next)
	return d
}

func (d *Dispatch) applySent(tx *view.Tx, fact sent) error {
	added, err := tx.Exec("INSERT OR IGNORE INTO sendings VALUES (?, ?, ?, ?)",
		tx.Entry.Seq, fact.ID, fact.At.UnixMilli(), fact.TOML)
	if added == 0 {
		return err
	}
	for _, cabinet := range fact.Cabinets {
		if err := tx.Do(`INSERT OR IGNORE INTO deliveries
			SELECT ?, id, 'waiting', '' FROM members WHERE id = ? AND removed IS NULL`, fact.ID, cabinet); err != nil {
			return err
		}
		// Every hub tells, so that the cabinet asks once more after its own hub has the settings.
		tx.After(func() { d.house.Gate.Tell(cabinet, wire.SettingsWaiting{}) })
	}
	return nil
}

func applyReport(tx *view.Tx, fact reported) error {
	state := Accepted
	if len(fact.Problems) > 0 {
		state = Refused
	}
	return tx.Do(`UPDATE deliveries SET state = ?, problems = ?
		WHERE sending = ? AND cabinet = ? AND state IN ('waiting', 'withdrawn')`,
		state, strings.Join(fact.Problems, "\n"), fact.ID, fact.Cabinet)
}

// Send queues settings for cabinets. To send the same id again does nothing.
func (d *Dispatch) Send(ctx context.Context, id wire.SendingID, toml string, to []wire.CabinetID) error {
	if (wire.Settings{ID: id, TOML: toml}).Check() != nil {
		return ErrTooLong
	}
	for _, cabinet := range to {
		var waiting int
		err := d.house.View.DB.QueryRowContext(ctx,
			"SELECT count(*) FROM deliveries WHERE cabinet = ? AND state = 'waiting'", cabinet).Scan(&waiting)
		if err != nil {
			return err
		} else if waiting >= MostWaiting {
			return ErrTooManyWait
		}
	}
	return d.house.View.Commit(ctx, sent{ID: id, At: d.house.Now(), TOML: toml, Cabinets: to})
}

// Withdraw keeps settings from the cabinets that have not had them yet.
func (d *Dispatch) Withdraw(ctx context.Context, id wire.SendingID) error {
	return d.house.View.Commit(ctx, withdrawn{id})
}

func (d *Dispatch) next(ctx context.Context, from wire.CabinetID, q wire.NextSettings) (wire.Settings, error) {
	if err := d.takeReport(ctx, from, q); err != nil {
		return wire.Settings{}, err
	}
	// A cabinet remembers only the last that it took, so a hub that lags must not offer it an earlier one.
	if err := d.house.View.CatchUp(ctx); err != nil {
		return wire.Settings{}, err
	}
	oldest, err := view.Rows(ctx, d.house.View.DB,
		func(s *wire.Settings) []any { return []any{&s.ID, &s.TOML, &s.AgeMillis} }, `
		SELECT id, toml, max(? - at, 0) FROM deliveries JOIN sendings ON id = sending
		WHERE cabinet = ? AND state = 'waiting' ORDER BY seq LIMIT 1`, d.house.Now().UnixMilli(), from)
	if len(oldest) == 0 {
		return wire.Settings{}, err
	}
	return oldest[0], nil
}

// takeReport stores only a report that is awaited, so that no cabinet can fill the stream with them.
func (d *Dispatch) takeReport(ctx context.Context, from wire.CabinetID, q wire.NextSettings) error {
	awaited, err := view.Rows(ctx, d.house.View.DB, view.Column[int],
		"SELECT 1 FROM deliveries WHERE sending = ? AND cabinet = ? AND state IN ('waiting', 'withdrawn')", q.Report, from)
	if len(awaited) == 0 {
		return err
	}
	return d.house.View.Commit(ctx, reported{ID: q.Report, Cabinet: from, Problems: q.Problems})
}
