package dispatch

import (
	"context"
	"strings"
	"time"

	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
)

// recentSendings is how many History gives, besides those that still wait.
const recentSendings = 10

// A Sending is settings, and what became of them.
type Sending struct {
	ID         wire.SendingID
	At         time.Time
	TOML       string
	Deliveries []Delivery
}

// A Delivery is a Sending to one cabinet.
type Delivery struct {
	Cabinet  wire.CabinetID
	State    State
	Problems []string
}

// History gives the latest sendings, and all that still wait for a cabinet, newest first.
func (d *Dispatch) History(ctx context.Context) ([]Sending, error) {
	type row struct {
		Sending
		Delivery
		millis   int64
		problems string
	}
	rows, err := view.Rows(ctx, d.house.View.DB, func(r *row) []any {
		return []any{&r.ID, &r.millis, &r.TOML, &r.Cabinet, &r.State, &r.problems}
	}, `SELECT s.id, at, toml, cabinet, state, problems
		FROM sendings s JOIN deliveries ON sending = s.id JOIN members m ON m.id = cabinet
		WHERE seq IN (SELECT seq FROM sendings ORDER BY seq DESC LIMIT ?)
			OR s.id IN (SELECT sending FROM deliveries WHERE state = 'waiting')
		ORDER BY seq DESC, m.name, cabinet`, recentSendings)
	var all []Sending
	for _, r := range rows {
		if len(all) == 0 || all[len(all)-1].ID != r.ID {
			all = append(all, Sending{ID: r.ID, At: time.UnixMilli(r.millis), TOML: r.TOML})
		}
		if r.problems != "" {
			r.Problems = strings.Split(r.problems, "\n")
		}
		last := &all[len(all)-1]
		last.Deliveries = append(last.Deliveries, r.Delivery)
	}
	return all, err
}
