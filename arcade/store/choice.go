package store

import (
	"errors"
	"fmt"

	"bitfall/arcade/ledger"
)

var (
	errUnbalanced = fmt.Errorf("%w: its books do not add up", errDamaged)
	errBehind     = fmt.Errorf("%w: it is behind its backup", errDamaged)
)

// A choice is the copy of the books that a cabinet starts from. Start-up and the audit make it in the same way.
type choice struct {
	contents
	path string // "" if there is no copy to use
	// loss is what the operator must be told, if anything, and cause is why.
	loss  ledger.LossKind
	cause error
}

// choose weighs the database, the backup and the mark against each other. It writes nothing. An error means that
// the disk failed or the data is from a newer release, and that the folder must be left alone.
func choose(f folder, viewDatabase viewer) (choice, error) {
	// Beside a running cabinet, each of these is at least as new as the one read before it.
	used := anyExists(f.database) || exists(f.mark) || exists(f.backup)
	last := readMark(f.mark)
	backup, backupErr := readTally(f.backup)
	database, err := readChecked(f.database, viewDatabase, fileSize(f.database) <= checkedAtStart)

	if errors.Is(err, ErrNewer) && backupErr == nil {
		if h, headerErr := readHeader(f.database); headerErr == nil && h.versionFlipped(last, backup.version) {
			err = errVersion(int(h.version))
		}
	}
	switch {
	case missing(err) && !used: // the first run
		return choice{}, nil
	case damaged(err) || missing(err):
		return chooseBackup(f, err)
	case err != nil:
		return choice{}, err
	}

	balanced, backupSound := database.Balanced(), backupErr == nil && backup.Balanced()
	if backupSound && (!balanced || backup.aheadOf(database)) {
		cause := errBehind
		if !balanced {
			cause = errUnbalanced
		}
		if restored, err := chooseBackup(f, cause); err != nil || restored.path != "" {
			return restored, err
		}
	}
	c := choice{contents: database, path: f.database}
	switch {
	// If the backup is out of balance too, the fault is old and has been reported.
	case !balanced && (backupErr != nil || backupSound):
		c.loss, c.cause = ledger.BooksUnbalanced, errUnbalanced
	case backupSound && !database.Includes(backup.State):
		c.loss, c.cause = ledger.BooksBehind, errors.New("the backup has takings that the database lacks")
	case database.entries < last.Entries:
		c.loss = ledger.BooksBehind
		c.cause = fmt.Errorf("%d changes were saved, and the database has %d", last.Entries, database.entries)
	}
	return c, nil
}

// chooseBackup stands in for a database that cannot be used for cause.
func chooseBackup(f folder, cause error) (choice, error) {
	backup, err := readBackup(f)
	switch {
	case err == nil:
		return choice{backup, f.backup, ledger.BooksRestored, cause}, nil
	case missing(err) || damaged(err):
		return choice{loss: ledger.BooksRestarted, cause: errors.Join(cause, err)}, nil
	default:
		return choice{}, err
	}
}

// aheadOf reports whether c is a later state of the same books. The count of entries only breaks a tie, since it
// is stored once and so cannot be checked.
func (c contents) aheadOf(other contents) bool {
	return c.Includes(other.State) && (!other.Includes(c.State) || c.entries > other.entries)
}
