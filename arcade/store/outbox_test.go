package store

import (
	"database/sql"
	"errors"
	"path/filepath"
	"testing"

	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

func joined() bool { return true }

// everything reads an outbox to its end, a few records at a time.
func (c *cabinet) everything(o *Outbox) (all wire.Changes) {
	c.t.Helper()
	for c.awaitSaved(); ; {
		more, err := o.Read(c.t.Context(), all.Head, all.Through, 7)
		must(c.t, err)
		if more.Through == all.Through {
			return all
		}
		all.Progress, all.Skipped = more.Progress, all.Skipped+more.Skipped
		all.Games, all.Tallies = append(all.Games, more.Games...), append(all.Tallies, more.Tallies...)
	}
}

func (c *cabinet) held() (count int) {
	c.awaitSaved()
	must(c.t, view(c.writer.folder.database, sharing, func(tx *sql.Tx) error {
		return tx.QueryRow("SELECT count(*) FROM held_replays").Scan(&count)
	}))
	return count
}

// playWorse plays games that are each below all before, so that only the first twelve and the last twenty are kept.
func (c *cabinet) playWorse(from, games int) {
	for i := range games {
		c.play(from - i)
	}
}

func TestReplaysAreHeldForAHubWithinABound(t *testing.T) {
	c := start(t, t.TempDir())
	c.playWorse(9999, 40)
	same(t, "held by a lone cabinet", c.held(), 0)

	o := c.Outbox(joined)
	_, err := askWriter(t.Context(), o, func(*sql.Tx) (int, error) {
		c.writer.history.heldBytes = 25 * len(replayOf(9999))
		return 0, nil
	})
	must(t, err)
	c.playWorse(9000, 10)
	same(t, "held", c.held(), 10)
	c.playWorse(8000, 30)
	same(t, "held at the bound", c.held(), 25)
	all := c.everything(o)
	for i, game := range all.Games {
		same(t, "only the oldest are lost", len(game.Replay) > 0, i < 12 || i >= 80-20-25)
	}
	o.Delivered(all.Through)
	c.play(1)
	same(t, "held after delivery", c.held(), 0)
}

func TestWhatIsNotSavedIsNotSent(t *testing.T) {
	c := start(t, t.TempDir())
	o := c.Outbox(joined)
	c.ledger.Coin(1)
	before := c.everything(o)
	must(t, using(c.writer.folder.database, writing, func(db *sql.DB) error {
		return transact(db, func(*sql.Tx) error { // which holds the lock
			c.ledger.Coin(1)
			c.awaitWarning(warnBusy)
			if _, err := o.Read(t.Context(), before.Head, before.Through, 1); err == nil {
				return errors.New("it was read while saving fails")
			}
			return nil
		})
	}))
	same(t, "coins once saving works", c.everything(o).Tallies[0].Amount, 2)
}

func TestADamagedGameIsPassedOver(t *testing.T) {
	dir, _ := used(t, 3)
	runSQL(t, filepath.Join(dir, databaseName), "UPDATE games SET completed = 7, listed = 0 WHERE id = 2")
	c := start(t, dir)
	all := c.everything(c.Outbox(joined))
	same(t, "games sent and skipped", []int{len(all.Games), all.Skipped}, []int{2, 1})
}

func TestGamesOfOneSecondAndOneIDHaveTheirOwnVenueIDs(t *testing.T) {
	ids := map[wire.GameID]bool{}
	for range 2 {
		c := start(t, t.TempDir())
		id := wire.GameID(c.ledger.VenueID(c.play(1)))
		same(t, "the id that is sent", c.everything(c.Outbox(joined)).Games[0].ID, id)
		ids[id] = true
	}
	same(t, "ids", len(ids), 2)
}

// Hubs know released games and takings by these ids. With other ones, a backup would bring them all a second time.
func TestTheIDsOfVersion1NeverChange(t *testing.T) {
	c := start(t, copyOf(t, "testdata/v1"))
	all := c.everything(c.Outbox(joined))
	same(t, "ids", []string{string(all.Games[0].ID), string(all.Tallies[0].Run), string(all.Head.Run)},
		[]string{"XUMBXENN5VFMG5", "QE67J7YGCGNVLIOH6ZVEVWRTGGUP", "7RFYO3YC3EBUPK7YKEZRYL4VMGGV"})
}

func TestCopiesPartedBeforeTheUpgradeShareTheirEarlierDays(t *testing.T) {
	coins := func(dir string) map[wire.Tally]bool {
		c, found := start(t, dir), map[wire.Tally]bool{}
		for _, tally := range c.everything(c.Outbox(joined)).Tallies {
			if tally.Measure == ledger.Coins {
				found[tally] = true
			}
		}
		return found
	}
	later := copyOf(t, "testdata/v1")
	runSQL(t, filepath.Join(later, databaseName), `INSERT INTO accounts VALUES ('coins_by_day', '2030-01-01', 1, 1);
		UPDATE accounts SET period = period + 1, lifetime = lifetime + 1
			WHERE counter = 'coins_by_slot' AND subject = '1';
		INSERT INTO accounts VALUES ('coins_by_hour', '3', 1, 1)`)
	shared, all := coins(copyOf(t, "testdata/v1")), coins(later)
	for tally := range shared {
		same(t, "a shared day is the same tally", all[tally], true)
	}
	same(t, "days", []int{min(len(shared), 1), len(all) - len(shared)}, []int{1, 1})
}
