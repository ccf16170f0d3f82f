// Package tourney is a cabinet's link to a tournament: it fetches orders, and delivers results.
package tourney

import (
	"context"
	"errors"
	"log/slog"
	"reflect"
	"sync/atomic"
	"time"

	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

const (
	// Orders are asked for whenever the hub says that they have changed. These make up for a word that was lost.
	busyInterval, idleInterval = 10 * time.Second, time.Minute
	retryPause                 = time.Second
)

// Parts is what a Desk needs.
type Parts struct {
	// Dir is the data folder.
	Dir string
	Log *slog.Logger
	// Member and GameID are called in a frame, and must not wait.
	Member func() bool
	GameID func(ledger.ID) string
}

// Desk is a link.Feature, and the steward.Desk of its cabinet.
type Desk struct {
	parts     Parts
	orders    atomic.Pointer[contest.Orders]
	connected atomic.Bool
	// noted holds the latest status until it is told, and told keeps it from one connection to the next.
	noted chan contest.Status
	told  contest.Status
	// changed asks for another exchange with the hub.
	changed chan struct{}
	outbox  outbox
}

// New starts nothing, and reads nothing.
func New(parts Parts) *Desk {
	d := &Desk{parts: parts, noted: make(chan contest.Status, 1), changed: make(chan struct{}, 1)}
	d.outbox.dir, d.outbox.log = parts.Dir, parts.Log
	return d
}

// Orders implements steward.Desk. The last ones stand while the hub is away.
func (d *Desk) Orders() (orders *contest.Orders, connected bool) {
	if orders = d.orders.Load(); orders != nil && !d.parts.Member() {
		d.orders.Store(nil)
		return nil, false
	}
	return orders, d.connected.Load()
}

// Note implements steward.Desk.
func (d *Desk) Note(status contest.Status) {
	select {
	case <-d.noted:
	default:
	}
	d.noted <- status // the frame loop is the only sender, so there is room
}

// Report implements steward.Desk.
func (d *Desk) Report(result contest.Result, records []ledger.ID) {
	for i, id := range records {
		result.Outcomes[i].Game = d.parts.GameID(id)
	}
	d.outbox.add(result)
	go d.outbox.save()
	d.wake()
}

func (d *Desk) wake() {
	select {
	case d.changed <- struct{}{}:
	default:
	}
}

// Attend keeps the program from ending before a last result is on the disk.
func (d *Desk) Attend(ctx context.Context) {
	<-ctx.Done()
	d.outbox.save()
}

// Serve implements link.Feature.
func (d *Desk) Serve(ctx context.Context, conn *bus.Conn) error {
	d.outbox.load()
	if err := bus.Hear(conn, func(wire.TournamentChanged) { d.wake() }); err != nil {
		return err
	}
	defer d.connected.Store(false)
	telling, told := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		d.tellStatus(telling, conn)
	}()
	defer func() {
		told()
		<-done
	}()
	for {
		wait := idleInterval
		switch err := d.exchange(ctx, conn); {
		case wire.Refused(err, wire.Unknown):
			return nil // the hub has no tournaments
		case wire.Refused(err, wire.Malformed):
			d.parts.Log.Error("the hub's tournament cannot be played here", "error", err)
		case err != nil:
			wait = retryPause
		case d.orders.Load() != nil:
			wait = busyInterval
		}
		select {
		case <-ctx.Done():
			return nil
		case <-d.changed:
		case <-time.After(wait):
		}
	}
}

// exchange delivers before it asks, so that after a power cut no game that has a result is called again.
func (d *Desk) exchange(ctx context.Context, conn *bus.Conn) error {
	for result, ok := d.outbox.first(); ok; result, ok = d.outbox.first() {
		_, err := bus.Ask[wire.Done](ctx, conn, wire.TournamentResult{Result: result})
		if refusal, ok := errors.AsType[*wire.Refusal](err); ok && refusal.Reason == wire.Malformed {
			d.parts.Log.Error("the hub has refused a tournament's result; set it on the operator's page", "error", err)
		} else if err != nil {
			return err
		}
		d.outbox.dropFirst()
	}
	answer, err := bus.Ask[wire.TournamentOrders](ctx, conn, wire.AskOrders{})
	if err != nil {
		return err
	}
	if orders := &answer.Orders; len(orders.Modes) == 0 {
		d.orders.Store(nil)
	} else if !reflect.DeepEqual(orders, d.orders.Load()) {
		d.orders.Store(orders)
	}
	d.connected.Store(true)
	return nil
}

func (d *Desk) tellStatus(ctx context.Context, conn *bus.Conn) {
	for {
		if d.orders.Load() != nil && d.told.Seats > 0 {
			_ = conn.Tell(wire.TournamentStatus{Status: d.told}) // it is told again soon
		}
		select {
		case <-ctx.Done():
			return
		case d.told = <-d.noted:
		case <-time.After(wire.TournamentStatusInterval):
		}
	}
}
