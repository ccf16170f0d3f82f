package store

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"

	"bitfall/arcade/internal/wire"
)

var errNotSaving = errors.New("the database is not in use at present")

// An Outbox is the database as a hub is to be told of it. It shows only what is safely stored. Its reading is done
// by the writer, between saves, so its calls can block. Any goroutine may make them.
type Outbox struct {
	requests chan readRequest
	changed  chan struct{}
	stopped  <-chan struct{}

	run       atomic.Pointer[wire.RunID]
	member    atomic.Pointer[func() bool]
	delivered atomic.Int64
}

type readRequest struct {
	read func(*sql.Tx) error
	done chan error
}

// Outbox returns the store's. While member says so, replays that are on no table are kept until they are delivered.
// It must not block.
func (s *Store) Outbox(member func() bool) *Outbox {
	s.writer.outbox.member.Store(&member)
	return s.writer.outbox
}

func (o *Outbox) holds() bool {
	member := o.member.Load()
	return member != nil && (*member)()
}

// Run is the one that is being added to.
func (o *Outbox) Run() wire.RunID { return *o.run.Load() }

// Changed has a value when there may be more to read.
func (o *Outbox) Changed() <-chan struct{} { return o.changed }

// Delivered says that the hub has everything up to a change.
func (o *Outbox) Delivered(through int64) { o.delivered.Store(through) }

// History returns the end of each of the latest runs, newest first.
func (o *Outbox) History(ctx context.Context) ([]wire.Position, error) {
	return askWriter(ctx, o, func(tx *sql.Tx) ([]wire.Position, error) { return readRuns(tx, wire.MaxRuns) })
}

// Read returns what has changed after a change: at most so many records, and few replays. It fails with
// wire.ErrGoneBack if a repair has taken known out of the history.
func (o *Outbox) Read(ctx context.Context, known wire.Position, after int64, limit int) (wire.Changes, error) {
	return askWriter(ctx, o, func(tx *sql.Tx) (wire.Changes, error) { return readChanges(tx, known, after, limit) })
}

func askWriter[T any](ctx context.Context, o *Outbox, read func(*sql.Tx) (T, error)) (none T, err error) {
	var result T
	request := readRequest{done: make(chan error, 1), read: func(tx *sql.Tx) (err error) {
		result, err = read(tx)
		return err
	}}
	select {
	case o.requests <- request:
	case <-o.stopped:
		return none, errNotSaving
	case <-ctx.Done():
		return none, ctx.Err()
	}
	select {
	case err := <-request.done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// serve reads only while saving works: after a failed commit, what the database shows may not last.
func (w *writer) serve(request readRequest) {
	if w.db == nil {
		request.done <- errNotSaving
		return
	}
	request.done <- transact(w.db, request.read)
}

// beginRun is called at start, and again when a repair is about to take the end off the history.
func (w *writer) beginRun() {
	run := wire.NewRunID()
	w.history.run = run
	w.outbox.run.Store(&run)
	w.outbox.delivered.Store(0)
}

func (o *Outbox) nudge() {
	select {
	case o.changed <- struct{}{}:
	default:
	}
}
