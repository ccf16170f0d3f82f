package cabinets

import (
	"cmp"
	"context"
	"encoding/json"

	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
)

const (
	// clockSlack is how many seconds a clock may be out before the operator is told.
	clockSlack = 10 * 60
	// seenSlack is how old, in seconds, the stored time of a cabinet's last report may get.
	seenSlack = 6 * 60 * 60
)

// Reported is a cabinet's status, stored when it has changed.
type Reported struct {
	Cabinet wire.CabinetID `json:"cabinet"`
	wire.Status
	ClockOff int64 `json:"clock_off,omitempty"`
}

// Kind implements record.Fact.
func (Reported) Kind() record.Kind { return "reported" }

func (c *Cabinets) report(ctx context.Context, from wire.CabinetID, r wire.Report) (wire.Done, error) {
	now := c.house.Now()
	fact := Reported{Cabinet: from, Status: r.Status}
	if off := r.Clock.Off(now); max(off, -off) > clockSlack {
		fact.ClockOff = off
	}
	warnings, modes, err := encode(r.Status)
	if err != nil {
		return wire.Done{}, err
	}
	same, err := first(ctx, c.house.View.DB, view.Column[bool],
		`SELECT 1 FROM cabinet_reports JOIN members ON id = cabinet
		WHERE cabinet = ? AND ? IN ('', name) AND version = ? AND seats = ? AND warnings = ? AND modes = ?
			AND abs(clock_off - ?) <= ? AND seen > ?`,
		from, r.Name, r.Version, r.Seats, warnings, modes, fact.ClockOff, clockSlack, now.Unix()-seenSlack)
	if same || err != nil {
		return wire.Done{}, err
	}
	return wire.Done{}, c.house.View.Commit(ctx, fact)
}

func encode(s wire.Status) (warnings, modes string, err error) {
	w, warningsErr := json.Marshal(s.Warnings)
	m, modesErr := json.Marshal(s.Modes)
	return string(w), string(m), cmp.Or(warningsErr, modesErr)
}

func reported(tx *view.Tx, r Reported) error {
	warnings, modes, err := encode(r.Status)
	if err != nil {
		return err
	}
	if err := tx.Do("UPDATE members SET name = ?1 WHERE id = ?2 AND ?1 != ''", r.Name, r.Cabinet); err != nil {
		return err
	}
	return tx.Do("REPLACE INTO cabinet_reports VALUES (?, ?, ?, ?, ?, ?, ?)",
		r.Cabinet, r.Version, r.Seats, warnings, modes, r.ClockOff, tx.Entry.At.Unix())
}
