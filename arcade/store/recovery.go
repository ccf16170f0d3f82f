package store

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"time"

	"bitfall/arcade/ledger"
)

// maxRepairs stops a dying disk from being filled with damaged copies.
const maxRepairs = 3

// errUnread lasts until exit: a ledger that started empty must not be written
// over data that it never saw.
var errUnread = errors.New("the data could not be read at start-up; mend the cause and restart")

// load claims the folder and returns a ledger of the best data in it. It writes
// nothing, and leaves any mending to the writer's goroutine.
func (w *writer) load(now func() time.Time) (*ledger.Ledger, error) {
	chosen, err := w.claim()
	if err != nil {
		return nil, err
	}
	w.entries, w.mustRebuild = chosen.entries, chosen.path != w.folder.database
	w.backups.balanced = chosen.Balanced()
	l := ledger.Resume(chosen.State, w.queue, now)
	w.history.venueID = l.VenueID
	if chosen.loss != "" {
		w.status.logLoss(chosen.loss, chosen.cause)
		l.NoteLoss(chosen.loss)
	} else if losses := l.Losses(); len(losses) > 0 {
		w.status.log.Warn("a loss has yet to be acknowledged in the operator menu", "loss", losses[0].Message().String())
	}
	return l, nil
}

func (w *writer) claim() (choice, error) {
	if err := w.folder.lock(); errors.Is(err, errInUse) {
		return choice{}, err
	} else if err != nil {
		w.status.noteSave(err)
		return choice{}, nil
	}
	chosen, err := choose(w.folder, viewAlone)
	if errors.Is(err, ErrNewer) {
		return choice{}, err
	}
	if err != nil {
		w.fatal = fmt.Errorf("%w: %s: %w", errUnread, w.folder.dir, err)
		w.status.noteSave(w.fatal)
	}
	if chosen.path != w.folder.database {
		return chosen, nil
	}
	// A database that cannot be written gives way to a backup that lacks nothing. One that is ahead is repaired.
	if h, err := readHeader(chosen.path); err == nil && !h.writable() && chosen.loss == "" {
		if restored, err := chooseBackup(w.folder, errUnwritable); err == nil && restored.path != "" &&
			restored.Balanced() && !chosen.aheadOf(restored.contents) {
			return restored, nil
		}
	}
	return chosen, nil
}

// claimLate takes a folder that could not be made or locked at start-up.
func (w *writer) claimLate() error {
	if err := w.folder.lock(); err != nil {
		return err
	}
	if exists(w.folder.database) || exists(w.folder.backup) {
		w.fatal = fmt.Errorf("%w: %s", errUnread, w.folder.dir)
	}
	return w.fatal
}

// repair gives up on a database found damaged while running. The ledger is
// asked for its state, which is written over the restored backup.
func (w *writer) repair(cause error) {
	w.disconnect()
	if w.repairs++; w.repairs > maxRepairs {
		w.fatal = cause
		w.status.noteSave(cause)
		return
	}
	// The ledger's state is the best there is, so a second repair could not mend a want of balance in it.
	w.backups.balanced = w.backups.balanced && !errors.Is(cause, errUnbalanced)
	w.mustRebuild, w.restating = true, true
	w.beginRun()
	w.queue.wantsState.Store(true)
	w.status.logLoss(ledger.BooksRewritten, cause)
}

// rebuild puts the backup in the database's place, or else an empty one. The
// new file holds the waiting entries, and so the record of the loss, before the
// old one is set aside. Cut short anywhere, it is taken up at the next start.
func (w *writer) rebuild() error {
	if err := os.MkdirAll(w.folder.dir, 0o755); err != nil {
		return err
	}
	if err := writable(w.folder.dir); err != nil {
		return err
	}
	backup, backupErr := readBackup(w.folder)
	if backupErr == nil {
		backupErr = viewAlone(w.folder.backup, checkSchema)
	}
	if backupErr != nil && !missing(backupErr) && !damaged(backupErr) {
		return backupErr
	}
	err := install(w.folder.database, func(draft string) error {
		if err := w.draftDatabase(draft, backupErr == nil); err != nil {
			return err
		}
		if anyExists(w.folder.database) && !exists(w.folder.mark) {
			w.writeMark() // or the folder could be left looking new
		}
		return setAside(w.folder.database, w.status.log)
	})
	if err != nil {
		return err
	}
	w.mustRebuild, w.restating = false, false
	if damaged(backupErr) {
		w.backups.entries = 0
		return setAside(w.folder.backup, w.status.log)
	}
	w.backups.entries = backup.entries
	return nil
}

func (w *writer) draftDatabase(draft string, fromBackup bool) (err error) {
	if !fromBackup {
		err = create(draft)
	} else if err = copyFile(w.folder.backup, draft); err == nil {
		err = allowWriting(draft)
	}
	if err != nil {
		return err
	}
	return using(draft, drafting, func(db *sql.DB) error {
		if err := transact(db, migrate); err != nil { // the backup may be of an earlier version
			return err
		}
		if w.restating { // the state makes up for the entries that the backup lacks
			if _, err := db.Exec("UPDATE meta SET entries = ?", w.entries); err != nil {
				return err
			}
		}
		if err := w.apply(db, w.queue.waiting()); err != nil {
			return err
		}
		_, err := db.Exec("PRAGMA wal_checkpoint(TRUNCATE)") // closing would hide a failure
		return err
	})
}
