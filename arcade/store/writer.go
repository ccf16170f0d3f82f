package store

import (
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"syscall"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

// errAwaitingState means that a repair needs the ledger's next tick.
var errAwaitingState = errors.New("the database is being repaired")

// A writer is the goroutine that owns the disk.
type writer struct {
	folder  folder
	timing  timing
	queue   *queue
	status  status
	backups backups
	history history
	outbox  *Outbox
	stop    chan struct{}
	done    chan error

	db      *sql.DB     // nil while the disk is failing
	file    os.FileInfo // the file that db has open
	entries int64       // how many the database had applied before the queue's first
	changes uint32      // the change counter in its header, for the mark

	mustRebuild bool
	restating   bool // the rebuild is a repair, to be followed by the ledger's state
	repairs     int
	fatal       error // why nothing more will be saved in this run
}

func newWriter(f folder, log *slog.Logger, pace timing) *writer {
	w := &writer{
		folder:  f,
		timing:  pace,
		queue:   newQueue(),
		status:  status{log: log},
		backups: backups{folder: f, timing: pace, log: log},
		stop:    make(chan struct{}),
		done:    make(chan error, 1),
		history: history{saved: map[wire.Tally]int64{}, heldBytes: heldBytes},
	}
	w.outbox = &Outbox{requests: make(chan readRequest), changed: make(chan struct{}, 1), stopped: w.stop}
	w.queue.holds = w.outbox.holds
	w.beginRun()
	return w
}

// run sets no timer while all is saved and backed up, so an idle cabinet does
// not touch the disk.
func (w *writer) run() {
	w.backups.survey()
	for {
		var retry <-chan time.Time
		if err := w.save(); err == nil {
			w.backups.plan(w.entries)
		} else if w.fatal == nil {
			retry = time.After(w.timing.retry)
		}
		w.serveReplays()
		select {
		case <-w.queue.wake:
		case <-retry:
		case request := <-w.outbox.requests:
			w.serve(request)
		case <-w.backups.due:
			w.backups.start(w.entries)
		case err := <-w.backups.result:
			w.backedUp(err)
		case <-w.stop:
			w.done <- w.finish()
			return
		}
	}
}

func (w *writer) backedUp(err error) {
	w.backups.ended(err)
	if damaged(err) {
		w.repair(err)
	} else {
		w.status.noteBackup(err)
	}
}

func (w *writer) finish() error {
	defer w.folder.unlock()
	w.backups.cancel()
	err := w.saveAfterRepair()
	if err == nil && w.backups.startLast(w.entries) {
		w.backedUp(w.backups.await(w.timing.closeBackup))
		err = w.saveAfterRepair()
	}
	w.disconnect()
	// Closing folds in the log, which may change the header.
	if h, headerErr := readHeader(w.folder.database); err == nil && headerErr == nil && h.changes != w.changes {
		w.changes = h.changes
		w.writeMark()
	}
	return err
}

func (w *writer) saveAfterRepair() error {
	err := w.save()
	for errors.Is(err, errAwaitingState) {
		select {
		case <-w.queue.wake:
			err = w.save()
		case <-time.After(w.timing.closeLimit):
			return err
		}
	}
	return err
}

// save commits all that is waiting, and deals with a failure.
func (w *writer) save() error {
	if w.fatal != nil {
		return w.fatal
	}
	if w.queue.WantsState() {
		return errAwaitingState
	}
	err := w.connect()
	if err == nil {
		err = w.commit(w.queue.waiting())
	}
	if damaged(err) {
		w.repair(err)
		return w.save()
	}
	// SQLite reports some shortages of space as plain I/O errors.
	if sqliteCode(err) == sqlite3.SQLITE_IOERR && w.folder.lacksRoomFor(headroom) {
		err = fmt.Errorf("%w: %w", syscall.ENOSPC, err)
	}
	if err != nil {
		w.disconnect() // a remounted disk needs new file handles
	}
	w.status.noteSave(err)
	return err
}

func (w *writer) connect() error {
	if !w.folder.flock.Locked() {
		if err := w.claimLate(); err != nil {
			return err
		}
	}
	if w.mustRebuild {
		if err := w.rebuild(); err != nil {
			return err
		}
	}
	file, err := os.Stat(w.folder.database)
	if missing(err) || err == nil && w.db != nil && !os.SameFile(file, w.file) {
		return fmt.Errorf("%w: it was removed or replaced while in use", errDamaged)
	}
	if err != nil || w.db != nil {
		return err
	}
	if err := errors.Join(writable(w.folder.dir), writable(w.folder.database)); err != nil {
		return err
	}
	h, err := readHeader(w.folder.database)
	if err != nil {
		return err
	} else if !h.writable() {
		return errUnwritable
	}
	w.changes = h.changes
	if w.db, err = connect(w.folder.database, writing); err != nil {
		return err
	}
	w.file = file
	return transact(w.db, migrate)
}

func (w *writer) disconnect() {
	w.backups.cancel()
	if w.db != nil {
		_ = w.db.Close() // what it fails to fold in stays in the log
		w.db = nil
	}
}

func (w *writer) commit(entries []ledger.Entry) error {
	if len(entries) == 0 {
		return nil
	}
	if err := w.apply(w.db, entries); err != nil {
		return err
	}
	w.entries += int64(len(entries))
	w.writeMark()
	w.history.remember(entries)
	w.queue.saved(len(entries))
	w.outbox.nudge()
	return nil
}

// apply stores entries in one transaction. A commit that reported failure may
// have reached the disk after all, so the database's own count says where to
// begin.
func (w *writer) apply(db *sql.DB, entries []ledger.Entry) error {
	total := w.entries + int64(len(entries))
	return transact(db, func(tx *sql.Tx) error {
		applied, err := readEntries(tx)
		if err != nil {
			return err
		}
		if applied < w.entries || applied > total {
			return miscounted(applied, w.entries)
		}
		a := applier{tx: tx, replay: w.queue.unsavedReplay, history: &w.history, outbox: w.outbox}
		for _, entry := range entries[applied-w.entries:] {
			a.apply(entry)
		}
		if len(entries) > 0 {
			a.exec("UPDATE meta SET entries = ?, newest_record = ?", total, secondsFrom(entries[len(entries)-1].Newest))
		}
		return a.err
	})
}

func miscounted(held, saved int64) error {
	return fmt.Errorf("%w: it holds %d entries where %d were saved", errDamaged, held, saved)
}

// writeMark never fails a save: a mark that is behind only claims less.
func (w *writer) writeMark() {
	if err := (mark{w.entries, w.changes}).write(w.folder.mark); err != nil {
		w.status.log.Debug("cannot write the mark", "error", err)
	}
}

func (w *writer) serveReplays() {
	for id, ok := w.queue.nextFetch(); ok; id, ok = w.queue.nextFetch() {
		var data []byte
		read := func(tx *sql.Tx) (err error) {
			data, err = readReplay(tx, id)
			return err
		}
		// A replay that cannot be read is reported as missing.
		switch {
		case w.db != nil:
			_ = transact(w.db, read)
		case w.mustRebuild:
			_ = view(w.folder.backup, aloneNoLog, read)
		default:
			_ = viewAlone(w.folder.database, read)
		}
		w.queue.fetched(id, data)
	}
}
