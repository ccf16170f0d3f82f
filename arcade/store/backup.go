package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"syscall"
	"time"

	"bitfall/arcade/durable"
)

const (
	// backupRate spaces out the backups of a large database, to spare an SD
	// card: bytes a second, on average.
	backupRate = 50_000
	// backedUpAtClose is the size above which a backup has no hope at Close.
	backedUpAtClose = 16 << 20
	// headroom is the space that a backup leaves free for coins.
	headroom = 1 << 20
	// pagesPerSync makes 512 KB.
	pagesPerSync = 128
)

// backups runs one backup at a time, on a goroutine and connection of its own
// so that coins do not wait for it. Its methods belong to the writer.
type backups struct {
	folder folder
	timing timing
	log    *slog.Logger
	// balanced says that the ledger's books add up, so that a copy whose books do not is damaged.
	balanced bool

	entries   int64 // how many the backup is known to hold
	notBefore time.Time
	due       <-chan time.Time // nil unless one is planned

	result  chan error // nil unless one is running
	copying int64      // entries in the one that is running
	abort   context.CancelFunc
}

// survey learns how fresh the backup is. A damaged one counts as empty.
func (b *backups) survey() {
	if backup, err := readTally(b.folder.backup); err == nil && (backup.Balanced() || !b.balanced) {
		b.entries = backup.entries
	} else if !missing(err) {
		b.log.Warn("the backup is damaged, and will be replaced", "error", cmp.Or(err, errUnbalanced))
	}
}

// plan sets a time for a backup if the database is ahead of the last.
func (b *backups) plan(entries int64) {
	if entries != b.entries && b.due == nil && b.result == nil {
		b.due = time.After(max(b.timing.backupDelay, time.Until(b.notBefore)))
	}
}

func (b *backups) start(entries int64) {
	ctx, abort := context.WithCancel(context.Background())
	result := make(chan error, 1)
	b.due, b.result, b.copying, b.abort = nil, result, entries, abort
	job := backupJob{b.folder, b.log, entries, b.balanced}
	go func() { result <- job.run(ctx) }()
}

// startLast starts the backup before exit, if one is needed and can be quick.
func (b *backups) startLast(entries int64) bool {
	if entries == b.entries || fileSize(b.folder.database) > backedUpAtClose {
		return false
	}
	b.start(entries)
	return true
}

func (b *backups) await(limit time.Duration) error {
	defer time.AfterFunc(limit, b.abort).Stop()
	return <-b.result
}

func (b *backups) ended(err error) {
	b.abort()
	b.result = nil
	if err == nil {
		b.entries = b.copying
	}
	spacing := time.Duration(fileSize(b.folder.database)/backupRate) * time.Second
	b.notBefore = time.Now().Add(max(b.timing.backupGap, spacing))
}

// cancel drops a planned backup, and stops a running one.
func (b *backups) cancel() {
	b.due = nil
	if b.result != nil {
		b.ended(b.await(0))
	}
}

// A backupJob is one backup, and what the writer knows that its copy must hold.
type backupJob struct {
	folder   folder
	log      *slog.Logger
	entries  int64
	balanced bool
}

// run replaces the backup with a copy that has passed every check.
// Damage is reported only if it is in the database itself.
func (j backupJob) run(ctx context.Context) error {
	f := j.folder
	if f.lacksRoomFor(fileSize(f.database) + fileSize(f.database+"-wal") + headroom) {
		return syscall.ENOSPC
	}
	var copied contents
	checkFully := func(tx *sql.Tx) error {
		if err := fullCheck.run(ctx, tx); err != nil {
			return err
		}
		if err := copied.readTally(tx); err != nil {
			return err
		}
		return j.checkBooks(copied)
	}
	err := install(f.backup, func(draft string) error {
		if err := copyDatabase(ctx, f.database, sharing, draft); err != nil {
			return err
		}
		if err := view(draft, aloneNoLog, checkFully); err != nil {
			return err
		}
		return j.spareOldBackup(copied)
	})
	if !damaged(err) {
		return err
	}
	if err := view(f.database, sharing, checkFully); err != nil {
		return err
	}
	return fmt.Errorf("the copy failed its check: %s", err.Error())
}

func (j backupJob) checkBooks(copied contents) error {
	if copied.entries < j.entries {
		return miscounted(copied.entries, j.entries)
	}
	if j.balanced && !copied.Balanced() {
		return errUnbalanced
	}
	return nil
}

// spareOldBackup sets the backup aside unless it is damaged, or the copy is known to have all of its takings.
func (j backupJob) spareOldBackup(copied contents) error {
	old, err := readTally(j.folder.backup)
	if missing(err) || damaged(err) || err == nil && copied.Includes(old.State) {
		return nil
	}
	return setAside(j.folder.backup, j.log)
}

// copyPages syncs as it goes, so that a coin's commit never queues behind much.
func copyPages(ctx context.Context, source driverConn, draft string) error {
	copier, err := source.NewBackup(uri(draft, drafting))
	if err != nil {
		return err
	}
	for more := true; more && err == nil; {
		if more, err = copier.Step(pagesPerSync); more {
			err = cmp.Or(ctx.Err(), durable.Sync(draft))
		}
	}
	return cmp.Or(err, copier.Finish())
}
