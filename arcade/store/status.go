package store

import (
	"cmp"
	"errors"
	"io/fs"
	"log/slog"
	"sync/atomic"
	"syscall"

	sqlite3 "modernc.org/sqlite/lib"
)

// The operator's warnings, short enough for one line of a small screen.
const (
	warnFull       = "Not saving: the disk is full"
	warnReadOnly   = "Not saving: the data folder is read-only"
	warnBusy       = "Not saving: the database is locked"
	warnDisk       = "Not saving: disk error"
	warnUnread     = "Not saving: data unreadable, restart"
	warnRestored   = "Damaged data: restored from backup"
	warnStartedNew = "Damaged data, no backup: books restarted"
	warnRewritten  = "Damaged data: rewritten from memory"
	warnNoBackup   = "The backup could not be written"
)

// status holds the warnings, and logs each as it comes and goes, so that
// retries add nothing to the log. Only line may be called beside the writer.
type status struct {
	log                      *slog.Logger
	saving, recovery, backup string
	shown                    atomic.Pointer[string]
}

func (s *status) line() string {
	if line := s.shown.Load(); line != nil {
		return *line
	}
	return ""
}

func (s *status) publish() {
	line := cmp.Or(s.saving, s.recovery, s.backup)
	s.shown.Store(&line)
}

func (s *status) noteSave(err error) {
	switch {
	case err != nil && s.saving == "":
		s.log.Warn("cannot save: play goes on from memory", "error", err)
	case err == nil && s.saving != "":
		s.log.Info("saving has resumed")
	}
	s.saving = saveWarning(err)
	s.publish()
}

func (s *status) noteBackup(err error) {
	if err == nil {
		s.backup = ""
	} else if s.backup == "" {
		s.backup = warnNoBackup
		s.log.Warn("cannot write the backup", "error", err)
	}
	s.publish()
}

// noteRecovery sets a warning that stays until exit.
func (s *status) noteRecovery(warning string, cause error) {
	s.recovery = warning
	s.log.Warn(warning, "error", cause)
	s.publish()
}

func saveWarning(err error) string {
	code := sqliteCode(err)
	switch {
	case err == nil:
		return ""
	case errors.Is(err, errUnread):
		return warnUnread
	case code == sqlite3.SQLITE_FULL, errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return warnFull
	case code == sqlite3.SQLITE_READONLY, errors.Is(err, syscall.EROFS), errors.Is(err, fs.ErrPermission):
		return warnReadOnly
	case code == sqlite3.SQLITE_BUSY:
		return warnBusy
	default:
		return warnDisk
	}
}
