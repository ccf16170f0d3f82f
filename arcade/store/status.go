package store

import (
	"errors"
	"io/fs"
	"log/slog"
	"sync/atomic"
	"syscall"

	sqlite3 "modernc.org/sqlite/lib"

	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// faults are what is failing now. A zero message means that all is well.
type faults struct{ saving, backup text.Message }

// status holds the faults, and logs each as it comes and goes, so that retries
// add nothing to the log. Only faults may be called beside the writer.
type status struct {
	log   *slog.Logger
	shown atomic.Pointer[faults]
}

func (s *status) faults() faults {
	if shown := s.shown.Load(); shown != nil {
		return *shown
	}
	return faults{}
}

func (s *status) noteSave(err error) {
	now := s.faults()
	switch {
	case err != nil && now.saving.IsZero():
		s.log.Warn("cannot save: play goes on from memory", "error", err)
	case err == nil && !now.saving.IsZero():
		s.log.Info("saving has resumed")
	}
	now.saving = saveWarning(err)
	s.shown.Store(&now)
}

func (s *status) noteBackup(err error) {
	now := s.faults()
	if err == nil {
		now.backup = text.Message{}
	} else if now.backup.IsZero() {
		now.backup = text.New("storage.no_backup")
		s.log.Warn("cannot write the backup", "error", err)
	}
	s.shown.Store(&now)
}

func (s *status) logLoss(kind ledger.LossKind, cause error) {
	s.log.Warn(kind.Message().String(), "error", cause)
}

func saveWarning(err error) text.Message {
	code := sqliteCode(err)
	switch {
	case err == nil:
		return text.Message{}
	case errors.Is(err, errUnread):
		return text.New("storage.unread")
	case code == sqlite3.SQLITE_FULL, errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return text.New("storage.full")
	case code == sqlite3.SQLITE_READONLY, errors.Is(err, syscall.EROFS), errors.Is(err, fs.ErrPermission):
		return text.New("storage.read_only")
	case code == sqlite3.SQLITE_BUSY:
		return text.New("storage.busy")
	default:
		return text.New("storage.disk")
	}
}
