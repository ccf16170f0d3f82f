// Package intake takes in what cabinets upload, and tells the rest of the hub of each change to a game, once.
package intake

import (
	"context"
	"slices"

	"bitfall/arcade/hub/internal/cabinets"
	"bitfall/arcade/hub/internal/gate"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

// Game is a game as the hub took it in. Its At and Day are by the hub's clock, where the cabinet's was far out.
type Game struct {
	wire.Game
	Run wire.RunID `json:"run,omitempty"`
	// Cabinet is set in a Change.
	Cabinet wire.CabinetID `json:"-"`
	// Replay has no Size if there is none. It comes with its game, or never.
	Replay Replay `json:"replay,omitzero"`
	// Undated says that its date was impossible and could not be mended. Day is then ledger.Undated, and At is when
	// it arrived.
	Undated bool `json:"undated,omitempty"`
	// CabinetDay is the day by the cabinet's own clock, which chose the pieces of a daily game.
	CabinetDay ledger.Day `json:"cabinet_day"`
}

// Tally is a cabinet's tally, and the day on which anything that it adds is booked.
type Tally struct {
	wire.Tally
	Booked ledger.Day `json:"booked"`
}

// Received is an upload, less its replays and whatever was wrong with it.
type Received struct {
	Cabinet wire.CabinetID `json:"cabinet"`
	// Branch and Progress are zero for records that come from no cabinet's outbox.
	Branch   wire.Branch   `json:"branch,omitempty"`
	Progress wire.Progress `json:"progress,omitzero"`

	Tallies     []Tally           `json:"tallies,omitempty"`
	Collections []wire.Collection `json:"collections,omitempty"`
	Games       []Game            `json:"games,omitempty"`
	Withdrawals []wire.Withdrawal `json:"withdrawals,omitempty"`
	Skipped     int               `json:"skipped,omitempty"`
}

// Kind implements record.Fact.
func (Received) Kind() record.Kind { return "received" }

// Sender is whom the upload's records go to. Its branch may have become a cabinet of its own on the way.
func (r Received) Sender(tx *view.Tx) (cabinets.Owner, error) {
	if r.Branch == 0 {
		return cabinets.Owner{Cabinet: r.Cabinet}, nil
	}
	holder, err := cabinets.Holder(context.Background(), tx, r.Branch)
	return cabinets.Owner{Branch: r.Branch, Cabinet: holder}, err
}

// Intake may be used by any goroutine.
type Intake struct {
	house    *house.House
	replays  replays
	watchers []func(*view.Tx, Change) error
}

// New adds the part to a hub.
func New(h *house.House, c *cabinets.Cabinets) *Intake {
	in := &Intake{house: h}
	h.View.Define(schema)
	view.On(h.View, in.received)
	c.OnMove(in.move)
	gate.Answer(h.Gate, in.upload)
	gate.Answer(h.Gate, in.piece)
	h.Loaders = append(h.Loaders, func(ctx context.Context) error { return in.replays.open(ctx, h.Stream) })
	return in
}

func (in *Intake) upload(ctx context.Context, from wire.CabinetID, u wire.Upload) (done wire.Done, err error) {
	if holder, err := cabinets.Holder(ctx, in.house.View.DB, u.Branch); err != nil {
		return done, err
	} else if holder != from {
		return done, wire.Refuse(wire.Denied, "branch %d is not this cabinet's; say hello again", u.Branch)
	}
	fact := Received{Cabinet: from, Branch: u.Branch, Progress: u.Progress, Skipped: u.Skipped}
	skip := func(err error) {
		in.house.Log.Warn("a cabinet's record is skipped", "cabinet", from, "error", err)
		fact.Skipped++
	}
	dates := newCalendar(u.Clock, in.house.Now())
	for _, tally := range sound(u.Tallies, skip) {
		fact.Tallies = append(fact.Tallies, Tally{tally, dates.day(tally.Run, tally.Day)})
	}
	for _, collection := range sound(u.Collections, skip) {
		fact.Collections = append(fact.Collections, dates.collection(collection))
	}
	fact.Withdrawals = sound(u.Withdrawals, skip)
	for _, sent := range sound(u.Games, skip) {
		game := dates.game(sent)
		// A player's name is kept only where it can be erased, and their initials are made from it.
		if game.Player != "" {
			game.Name = ""
		}
		if game.Replay, err = in.keepReplay(ctx, from, sent); err != nil {
			return done, err
		}
		fact.Games = append(fact.Games, game)
	}
	return done, in.house.View.Commit(ctx, fact)
}

// sound returns the records that pass their check.
func sound[R interface{ Check() error }](records []R, skip func(error)) []R {
	return slices.DeleteFunc(records, func(r R) bool {
		err := r.Check()
		if err != nil {
			skip(err)
		}
		return err != nil
	})
}
