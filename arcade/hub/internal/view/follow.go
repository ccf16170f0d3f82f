package view

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"bitfall/arcade/hub/internal/record"
)

const (
	// A transaction takes entries until it has batchSize of them, or batchBytes. With queued, that bounds the
	// memory of a rebuild, in which an entry can hold hundreds of games.
	batchSize, batchBytes, queued = 1000, 4 << 20, 128

	retryPause = time.Second
)

// Tx is the transaction in which an entry is applied.
type Tx struct {
	Entry record.Entry
	view  *View
	after []func()
}

// After calls a function once the entry is in the tables for all to read. It must not block. It is not called for
// entries that were applied before this start, so whatever it keeps in memory must first be loaded from the tables.
func (t *Tx) After(then func()) { t.after = append(t.after, then) }

// Scrub has the write-ahead log emptied after this entry, so that no file keeps a copy of what it deletes.
func (t *Tx) Scrub() {
	t.After(func() {
		if _, err := t.view.writer.Exec("PRAGMA wal_checkpoint(TRUNCATE)"); err != nil {
			t.view.log.Warn("the database's log could not be emptied", "error", err)
		}
	})
}

// Exec runs a statement, and returns how many rows it changed. Statements are kept, so their text must be constant.
func (t *Tx) Exec(query string, args ...any) (int64, error) {
	statement, err := t.view.prepare(query)
	if err != nil {
		return 0, err
	}
	result, err := statement.Exec(args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// Do is Exec for a caller that needs no count.
func (t *Tx) Do(query string, args ...any) error {
	_, err := t.Exec(query, args...)
	return err
}

// QueryContext implements Querier. Close the rows before the next statement.
func (t *Tx) QueryContext(_ context.Context, query string, args ...any) (*sql.Rows, error) {
	statement, err := t.view.prepare(query)
	if err != nil {
		return nil, err
	}
	return statement.Query(args...)
}

func (v *View) prepare(query string) (statement *sql.Stmt, err error) {
	if statement = v.prepared[query]; statement == nil {
		if statement, err = v.writer.Prepare(query); err == nil {
			v.prepared[query] = statement
		}
	}
	return statement, err
}

// Follow applies the stream until ctx ends. It outlasts a full disk and a lost cluster.
func (v *View) Follow(ctx context.Context) {
	for {
		err := v.followOnce(ctx)
		if ctx.Err() != nil {
			return
		} else if NeedsRebuilding(err) {
			v.Condemn(err)
			return
		}
		v.mutex.Lock()
		if v.fault == nil {
			v.log.Error("the database has stopped following the stream, and will try again", "error", err)
		}
		v.fault = err
		v.mutex.Unlock()
		select {
		case <-ctx.Done():
		case <-time.After(retryPause):
		}
	}
}

func (v *View) followOnce(ctx context.Context) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if err := v.Matches(ctx); err != nil {
		return err
	}
	applied, _ := v.Position()
	entries := make(chan record.Entry, queued)
	go func() { stop(v.stream.Follow(ctx, applied, entries)) }()
	// With nothing left to apply, a stream that answers again is the end of the fault.
	if last, err := v.stream.Last(ctx); err == nil && last <= applied {
		v.advance(applied)
	}
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case first := <-entries:
			if err := v.applyBatch(first, entries); err != nil {
				return err
			}
		}
	}
}

// applyBatch applies an entry, and any that are waiting behind it, in one transaction. The writer has one
// connection, so its statements are all in that transaction, and need not be prepared again for it.
func (v *View) applyBatch(first record.Entry, waiting <-chan record.Entry) error {
	tx := &Tx{Entry: first, view: v}
	if err := tx.Do("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	err := tx.apply()
	for n, size := 1, 0; err == nil && n < batchSize && size < batchBytes && len(waiting) > 0; n++ {
		tx.Entry = <-waiting
		size += len(tx.Entry.Data)
		err = tx.apply()
	}
	if err == nil {
		err = tx.Do("UPDATE position SET seq = ?, at = ?", tx.Entry.Seq, tx.Entry.At.UnixNano())
	}
	if err == nil {
		err = tx.Do("COMMIT")
	}
	if err != nil {
		return errors.Join(err, tx.Do("ROLLBACK"))
	}
	for _, then := range tx.after {
		then()
	}
	v.advance(tx.Entry.Seq)
	return nil
}

// apply passes over a kind that it does not know, which a newer hub on the same cluster may have written.
func (t *Tx) apply() error {
	for _, apply := range t.view.appliers[t.Entry.Kind] {
		if err := apply(t); err != nil {
			return err
		}
	}
	return nil
}

func (v *View) advance(to record.Seq) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	close(v.advanced)
	v.applied, v.advanced, v.fault = to, make(chan struct{}), nil
}
