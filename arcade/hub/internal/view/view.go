// Package view keeps a SQLite database in step with the stream. Nothing else writes to it, so it can be deleted and
// rebuilt at any time. It has no migrations: a release with other tables rebuilds it.
package view

import (
	"context"
	"database/sql"
	"encoding/json"
	"log/slog"
	"sync"

	"bitfall/arcade/hub/internal/record"
)

// View is set up by Define and On, then opened. After that any goroutine may use it.
type View struct {
	// DB is for reading. Open sets it.
	DB *sql.DB

	stream   *record.Stream
	log      *slog.Logger
	schemas  []string
	appliers map[record.Kind][]func(*Tx) error
	writer   *sql.DB
	prepared map[string]*sql.Stmt
	path     string
	// sound ends when the database is condemned.
	sound   context.Context
	condemn context.CancelCauseFunc

	mutex   sync.Mutex
	applied record.Seq
	// advanced is closed, and replaced, whenever applied grows.
	advanced chan struct{}
	fault    error
}

// New returns a view with no tables yet.
func New(stream *record.Stream, log *slog.Logger) *View {
	sound, condemn := context.WithCancelCause(context.Background())
	return &View{
		stream: stream, log: log, appliers: map[record.Kind][]func(*Tx) error{}, prepared: map[string]*sql.Stmt{},
		advanced: make(chan struct{}), sound: sound, condemn: condemn,
	}
}

// Define adds a part's tables. Any change to their text, even to a comment, rebuilds the database.
func (v *View) Define(schema string) { v.schemas = append(v.schemas, schema) }

// On adds to what a kind of fact does to the tables. Parts are called in the order in which they asked.
//
// apply must depend on the fact, its entry and the tables alone, so that every hub and every rebuild agree.
// It ignores a fact that no longer makes sense. An error means that the database failed, and all waits for it.
func On[F record.Fact](v *View, apply func(*Tx, F) error) {
	var kind F
	v.appliers[kind.Kind()] = append(v.appliers[kind.Kind()], func(tx *Tx) error {
		var fact F
		if err := json.Unmarshal(tx.Entry.Data, &fact); err != nil {
			v.log.Error("an entry of the stream cannot be read, and is skipped", "seq", tx.Entry.Seq, "error", err)
			return nil
		}
		return apply(tx, fact)
	})
}

// Commit appends a fact to the stream, and returns once the tables show it. Where two facts compete, as for a code
// that works once, the stream's order decides: commit, and then read who won.
func (v *View) Commit(ctx context.Context, fact record.Fact) error {
	seq, err := v.stream.Append(ctx, fact)
	if err != nil {
		return err
	}
	return v.WaitFor(ctx, seq)
}

// CatchUp returns once the tables show all that is in the stream now.
func (v *View) CatchUp(ctx context.Context) error {
	last, err := v.stream.Last(ctx)
	if err != nil {
		return err
	}
	return v.WaitFor(ctx, last)
}

// WaitFor returns once the tables show an entry.
func (v *View) WaitFor(ctx context.Context, seq record.Seq) error {
	for {
		applied, advanced := v.Position()
		if applied >= seq {
			return nil
		}
		select {
		case <-advanced:
		case <-v.sound.Done():
			return context.Cause(v.sound)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Position is the last entry that the tables show, and a channel that is closed when they show more.
func (v *View) Position() (record.Seq, <-chan struct{}) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.applied, v.advanced
}

// Fault is why the tables have stopped following the stream, or nil.
func (v *View) Fault() error {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.fault
}

// A Querier is the view's DB, or a Tx.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// Rows runs a query. For each row, fields gives the places in a new T that its columns go to.
func Rows[T any](ctx context.Context, from Querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := from.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	var all []T
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// Column is the fields of a query with one column.
func Column[T any](value *T) []any { return []any{value} }
