package tournaments

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"bitfall/arcade/hub/internal/bracket"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/wire"
)

const (
	// A cabinet that has been silent for so long is called to nothing more. What it has stays with it, since it may
	// be playing on: only the operator can tell.
	silence = 4 * wire.TournamentStatusInterval
	// lookInterval is how soon a hub notices a silence, or that it has come to lead.
	lookInterval = time.Second
)

type heard struct {
	contest.Status
	at time.Time
}

func newSeed() uint64 { return rand.Uint64() }

// Status is how a cabinet of the latest tournament stands, or false if it is silent.
func (t *Tournaments) Status(id wire.CabinetID) (contest.Status, bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	last, known := t.heard[id]
	return last.Status, known
}

func (t *Tournaments) hear(from wire.CabinetID, told wire.TournamentStatus) {
	t.mutex.Lock()
	before := t.heard[from]
	t.heard[from] = heard{told.Status, time.Now()}
	t.mutex.Unlock()
	if before.Status != told.Status {
		t.changed()
	}
}

func (t *Tournaments) forgetSilent() (forgot bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for id, last := range t.heard {
		if time.Since(last.at) > silence {
			delete(t.heard, id)
			forgot = true
		}
	}
	return forgot
}

func (t *Tournaments) orders(
	ctx context.Context, from wire.CabinetID, _ wire.AskOrders,
) (none wire.TournamentOrders, err error) {
	if latest := t.latest.Load(); latest == nil || !slices.Contains(latest.Cabinets, from) {
		return none, nil
	}
	// A hub that lagged behind another could call off the match that the other had called.
	if err := t.house.View.CatchUp(ctx); err != nil {
		return none, err
	}
	latest, err := t.Latest(ctx)
	if err != nil {
		return none, err
	}
	return wire.TournamentOrders{Orders: latest.Orders(from)}, nil
}

func (t *Tournaments) takeResult(ctx context.Context, from wire.CabinetID, r wire.TournamentResult) (wire.Done, error) {
	// Only a hub that is up to date can say that a result is stale.
	err := t.house.View.CatchUp(ctx)
	if latest := t.latest.Load(); err == nil && latest != nil {
		err = t.Do(ctx, bracket.Event{Tournament: latest.ID, Report: &bracket.Report{Cabinet: from, Result: r.Result}})
	}
	if errors.Is(err, bracket.ErrStale) {
		t.house.Log.Info("a tournament's result came twice, or too late to count", "cabinet", from, "game", r.Number)
		return wire.Done{}, nil
	}
	return wire.Done{}, err
}

func (t *Tournaments) keepCalling(ctx context.Context) {
	for {
		if t.forgetSilent() {
			t.changed()
		}
		var look <-chan time.Time
		if latest := t.latest.Load(); latest != nil && latest.Running() {
			look = time.After(lookInterval)
			if t.house.Leads() {
				t.callMatches(ctx, latest.Cabinets)
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-t.stirred:
		case <-look:
		}
	}
}

// callMatches gives each free cabinet something to play. Those on which the public is playing come last.
func (t *Tournaments) callMatches(ctx context.Context, cabinets []wire.CabinetID) {
	for _, occupied := range []bool{false, true} {
		for _, id := range cabinets {
			status, online := t.Status(id)
			if !online || status.Unfit || (status.Doing == contest.Occupied) != occupied {
				continue
			}
			latest := t.latest.Load()
			next := latest.Next(id, status.Seats)
			if next == nil {
				continue
			}
			next.Seed = newSeed()
			err := t.commit(ctx, bracket.Event{Tournament: latest.ID, Assign: next})
			if err != nil && !errors.Is(err, bracket.ErrStale) && ctx.Err() == nil {
				t.house.Log.Warn("a match could not be called, and will be tried again", "error", err)
				return
			}
		}
	}
}
