// Package books adds up the cabinets' takings.
//
// A cabinet sends running totals for each run of its program, and the books keep the highest of each. So it does
// not matter how often, in what order or from which copy of a card they come.
package books

import (
	"context"
	"encoding/json"

	"bitfall/arcade/hub/internal/cabinets"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/intake"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

const schema = `
-- The highest that each run has reported, by the cabinet's own dates.
CREATE TABLE tallies (
  run     TEXT NOT NULL,
  day     INTEGER NOT NULL,
  measure TEXT NOT NULL,
  subject TEXT NOT NULL,
  amount  INTEGER NOT NULL,
  PRIMARY KEY (run, day, measure, subject)
) STRICT, WITHOUT ROWID;

-- What the tallies have added, by the days that the hub believes.
CREATE TABLE takings (
  day     INTEGER NOT NULL,
  cabinet TEXT NOT NULL,
  branch  INTEGER NOT NULL,
  measure TEXT NOT NULL,
  subject TEXT NOT NULL,
  amount  INTEGER NOT NULL,
  PRIMARY KEY (day, cabinet, branch, measure, subject)
) STRICT, WITHOUT ROWID;

-- The same over all days.
CREATE TABLE lifetime_takings (
  cabinet TEXT NOT NULL,
  branch  INTEGER NOT NULL,
  measure TEXT NOT NULL,
  subject TEXT NOT NULL,
  amount  INTEGER NOT NULL,
  PRIMARY KEY (cabinet, branch, measure, subject)
) STRICT, WITHOUT ROWID;

CREATE TABLE collections (
  run     TEXT NOT NULL,
  number  INTEGER NOT NULL,
  cabinet TEXT NOT NULL,
  branch  INTEGER NOT NULL,
  closed  INTEGER NOT NULL,
  figures TEXT NOT NULL, -- JSON
  PRIMARY KEY (run, number),
  -- A cabinet that has mended its database sends its collections again, under a new run.
  UNIQUE (cabinet, number, closed)
) STRICT`

// Books may be used by any goroutine.
type Books struct{ house *house.House }

// New adds the part to a hub, after the intake.
func New(h *house.House, c *cabinets.Cabinets) *Books {
	h.View.Define(schema)
	view.On(h.View, received)
	c.OnMove(move)
	return &Books{h}
}

func received(tx *view.Tx, r intake.Received) error {
	if len(r.Tallies)+len(r.Collections) == 0 {
		return nil
	}
	sender, err := r.Sender(tx)
	for i := 0; err == nil && i < len(r.Tallies); i++ {
		err = raise(tx, sender, r.Tallies[i])
	}
	for i := 0; err == nil && i < len(r.Collections); i++ {
		err = collect(tx, sender, r.Collections[i])
	}
	return err
}

func raise(tx *view.Tx, sender cabinets.Owner, t intake.Tally) error {
	had, err := view.Rows(context.Background(), tx, view.Column[int64],
		"SELECT coalesce(max(amount), 0) FROM tallies WHERE run = ? AND day = ? AND measure = ? AND subject = ?",
		t.Run, t.Day, t.Measure, t.Subject)
	if err != nil || t.Amount <= had[0] {
		return err
	}
	owner, err := cabinets.OwnerOf(tx, t.Run, sender)
	if err == nil {
		err = tx.Do("REPLACE INTO tallies VALUES (?, ?, ?, ?, ?)", t.Run, t.Day, t.Measure, t.Subject, t.Amount)
	}
	// The sums stop at 2^53, where one that overflowed would stop the hub.
	if err == nil {
		err = tx.Do(`INSERT INTO takings VALUES (?, ?, ?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET amount = min(amount + excluded.amount, 1 << 53)`,
			t.Booked, owner.Cabinet, owner.Branch, t.Measure, t.Subject, t.Amount-had[0])
	}
	if err == nil {
		err = tx.Do(`INSERT INTO lifetime_takings VALUES (?, ?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET amount = min(amount + excluded.amount, 1 << 53)`,
			owner.Cabinet, owner.Branch, t.Measure, t.Subject, t.Amount-had[0])
	}
	if err == nil && t.Booked == ledger.Undated && t.Day != ledger.Undated {
		err = cabinets.Note(tx, owner.Cabinet, cabinets.Undated)
	}
	return err
}

func collect(tx *view.Tx, sender cabinets.Owner, c wire.Collection) error {
	owner, err := cabinets.OwnerOf(tx, c.Run, sender)
	if err != nil {
		return err
	}
	figures, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return tx.Do("INSERT OR IGNORE INTO collections VALUES (?, ?, ?, ?, ?, ?)",
		c.Run, c.Number, owner.Cabinet, owner.Branch, c.To, string(figures))
}

func move(tx *view.Tx, m cabinets.Move) error {
	for _, update := range []string{
		"UPDATE takings SET cabinet = ? WHERE branch = ?",
		"UPDATE lifetime_takings SET cabinet = ? WHERE branch = ?",
		"UPDATE OR REPLACE collections SET cabinet = ? WHERE branch = ?",
	} {
		if err := tx.Do(update, m.To, m.Branch); err != nil {
			return err
		}
	}
	return nil
}
