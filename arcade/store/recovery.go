package store

import (
	"errors"
	"fmt"
	"os"

	"bitfall/arcade/ledger"
)

// maxRepairs stops a dying disk from being filled with damaged copies.
const maxRepairs = 3

// errUnread lasts until exit: a ledger that started empty must not be written
// over data that it never saw.
var errUnread = errors.New("the data could not be read at start-up; mend the cause and restart")

// load claims the folder and reads the best data in it. It writes nothing, and
// leaves any mending to the writer's goroutine.
func (w *writer) load() (ledger.State, error) {
	if err := w.folder.lock(); errors.Is(err, errInUse) {
		return ledger.State{}, err
	} else if err != nil {
		w.mustRebuild = true
		w.status.noteSave(err)
		return ledger.State{}, nil
	}
	c, err := readChecked(w.folder.database, false)
	if damaged(err) || missing(err) {
		c, err = w.loadBackup(err)
	}
	if errors.Is(err, ErrNewer) {
		return ledger.State{}, err
	}
	if err != nil {
		w.fatal = fmt.Errorf("%w: %s: %w", errUnread, w.folder.dir, err)
		w.status.noteSave(w.fatal)
	}
	w.entries = c.entries
	return c.State, nil
}

// loadBackup stands in for a database that could not be read for cause.
func (w *writer) loadBackup(cause error) (contents, error) {
	w.mustRebuild = true
	c, err := readChecked(w.folder.backup, true)
	switch {
	case err == nil:
		w.status.noteRecovery(warnRestored, cause)
	case missing(err) && missing(cause): // the first run
	case missing(err) || damaged(err):
		w.status.noteRecovery(warnStartedNew, errors.Join(cause, err))
	default:
		return contents{}, err
	}
	return c, nil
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
	w.mustRebuild, w.restating = true, true
	w.queue.wantsState.Store(true)
	w.status.noteRecovery(warnRewritten, cause)
}

// rebuild sets the database aside, and puts the backup in its place, or else
// an empty one. Cut short anywhere, it is taken up at the next start.
func (w *writer) rebuild() error {
	if err := os.MkdirAll(w.folder.dir, 0o755); err != nil {
		return err
	}
	if err := writable(w.folder.dir); err != nil {
		return err
	}
	build := func(draft string) error { return copyFile(w.folder.backup, draft) }
	backup, err := readChecked(w.folder.backup, true)
	if missing(err) || damaged(err) {
		build = create
		err = w.setAside(w.folder.backup)
	}
	if err != nil {
		return err
	}
	if err := w.setAside(w.folder.database); err != nil {
		return err
	}
	if err := install(w.folder.database, build); err != nil {
		return err
	}
	if w.restating {
		w.entries = backup.entries
	}
	w.mustRebuild, w.restating = false, false
	w.backups.entries = backup.entries
	return nil
}

func (w *writer) setAside(path string) error {
	moved, err := setAside(path)
	if moved != "" {
		w.status.log.Warn("a damaged file was moved aside", "path", moved)
	}
	return err
}
