package view

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"bitfall/arcade/hub/internal/record"
)

const (
	// A database of up to checkedAtOpen bytes is read through as it opens. Any is read through soon, and then daily.
	checkedAtOpen             = 32 << 20
	firstCheck, checkInterval = 10 * time.Minute, 24 * time.Hour
	matchInterval             = 10 * time.Second
)

var errDamaged = errors.New("the database is damaged")

// NeedsRebuilding reports whether an error means that the database is damaged, or shows another stream.
func NeedsRebuilding(err error) bool {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		primary := failure.Code() & 0xff
		return primary == codes.SQLITE_CORRUPT || primary == codes.SQLITE_NOTADB
	}
	return errors.Is(err, errDamaged) || errors.Is(err, record.ErrOtherStream)
}

// Condemn gives the database up. Close then deletes it, so that the next Open rebuilds it.
func (v *View) Condemn(reason error) {
	if v.sound.Err() == nil {
		v.log.Error("the database will be rebuilt from the stream", "reason", reason)
	}
	v.condemn(reason)
}

// Condemned is closed when the hub must start again, since its parts hold in memory what the tables said.
func (v *View) Condemned() <-chan struct{} { return v.sound.Done() }

// Inspect looks now and then for what Follow would never meet, until ctx ends: a bad page that only readers use,
// and a stream that has been deleted under it.
func (v *View) Inspect(ctx context.Context) {
	for match, due := time.Tick(matchInterval), time.After(firstCheck); ; {
		var err error
		select {
		case <-ctx.Done():
			return
		case <-match:
			err = v.Matches(ctx)
		case <-due:
			err, due = check(ctx, v.DB), time.After(checkInterval)
		}
		if NeedsRebuilding(err) {
			v.Condemn(err)
		}
	}
}

func check(ctx context.Context, db *sql.DB) error {
	var finding string
	err := db.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&finding)
	if err == nil && finding != "ok" {
		return fmt.Errorf("%w: %s", errDamaged, finding)
	}
	return err
}
