package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"syscall"
	"time"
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

	entries   int64 // how many the backup is known to hold
	notBefore time.Time
	due       <-chan time.Time // nil unless one is planned

	result  chan error // nil unless one is running
	copying int64      // entries in the one that is running
	abort   context.CancelFunc
}

// survey learns how fresh the backup is. An unreadable one counts as empty.
func (b *backups) survey() {
	_ = view(b.folder.backup, aloneNoLog, func(tx *sql.Tx) (err error) {
		b.entries, err = readEntries(tx)
		return err
	})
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
	go func() { result <- backUp(ctx, b.folder) }()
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

// backUp replaces the backup with a copy that has passed the full check.
// Damage is reported only if it is in the database itself.
func backUp(ctx context.Context, f folder) error {
	if f.lacksRoomFor(fileSize(f.database) + fileSize(f.database+"-wal") + headroom) {
		return syscall.ENOSPC
	}
	checkFully := func(tx *sql.Tx) error { return fullCheck.run(ctx, tx) }
	err := install(f.backup, func(draft string) error {
		err := using(f.database, sharing, func(db *sql.DB) error {
			// An open read holds one state of the database for the whole copy.
			if _, err := db.Exec("BEGIN; SELECT entries FROM meta"); err != nil {
				return err
			}
			return withDriver(db, func(conn driverConn) error { return copyPages(ctx, conn, draft) })
		})
		if err != nil {
			return err
		}
		return view(draft, aloneNoLog, checkFully)
	})
	if !damaged(err) {
		return err
	}
	if err := view(f.database, sharing, checkFully); err != nil {
		return err
	}
	return fmt.Errorf("the copy failed its check: %s", err.Error())
}

// copyPages syncs as it goes, so that a coin's commit never queues behind much.
func copyPages(ctx context.Context, source driverConn, draft string) error {
	copier, err := source.NewBackup(uri(draft, drafting))
	if err != nil {
		return err
	}
	for more := true; more && err == nil; {
		if more, err = copier.Step(pagesPerSync); more {
			err = cmp.Or(ctx.Err(), syncPath(draft))
		}
	}
	return cmp.Or(err, copier.Finish())
}
