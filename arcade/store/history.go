package store

import (
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

// heldBytes bounds the replays that are on no table, and are kept only until a hub has them. The oldest go first.
const heldBytes = 128 << 20

// A changeKind says which table a row of changes points into.
type changeKind int

// These are stored.
const (
	gameChange changeKind = iota
	tallyChange
	collectionChange
)

// history is what the writer adds to the ledger's entries, so that the database is also an outbox.
// A lone cabinet keeps it too, since its card may be cloned before it joins.
type history struct {
	run wire.RunID
	// venueID is the ledger's.
	venueID func(ledger.ID) string
	// saved are the tallies of this process, which a repair must put back.
	saved map[wire.Tally]int64
	// heldBytes is the constant, but in tests.
	heldBytes int
}

func (h *history) remember(entries []ledger.Entry) {
	for _, entry := range entries {
		for _, tally := range entry.Tallies() {
			h.saved[wire.Tally{Run: h.run, Tally: ledger.Tally{Heading: tally.Heading}}] += tally.Amount
		}
	}
}

// beginRun is called before each change, so a run that changes nothing leaves no trace.
func (a *applier) beginRun() {
	if !a.begun {
		a.begun = true
		a.exec("INSERT OR IGNORE INTO runs (id, first_change) SELECT ?, coalesce(max(number), 0) + 1 FROM changes",
			a.history.run)
	}
}

// note gives a record the next number, in place of any that it had.
func (a *applier) note(kind changeKind, item int64) {
	a.beginRun()
	a.exec("REPLACE INTO changes (kind, item) VALUES (?, ?)", kind, item)
}

// noteListed notes the games that the tables of a condition on t still list, before those are cleared.
func (a *applier) noteListed(tables string, args ...any) {
	a.beginRun()
	a.exec(`REPLACE INTO changes (kind, item) SELECT ?, g.id FROM score_tables t JOIN games g ON g.table_id = t.id
		WHERE g.listed AND NOT t.cleared AND `+tables, append([]any{gameChange}, args...)...)
}

func (a *applier) tally(t ledger.Tally) {
	a.beginRun()
	a.putTally(wire.Tally{Run: a.history.run, Tally: t}, "amount + excluded.amount")
}

// putTally sets the amount to merged if the run has one already.
func (a *applier) putTally(t wire.Tally, merged string) {
	if a.err != nil {
		return
	}
	var id int64
	a.err = a.tx.QueryRow(`INSERT INTO tallies (run, day, measure, subject, amount)
		VALUES ((SELECT number FROM runs WHERE id = ?), ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET amount = `+merged+` RETURNING id`,
		t.Run, t.Day, t.Measure, t.Subject, t.Amount).Scan(&id)
	a.note(tallyChange, id)
}

// setTally is for a run that takes no more changes, and need not be in the history.
func (a *applier) setTally(t wire.Tally) {
	a.beginRun()
	a.exec("INSERT OR IGNORE INTO runs (id) VALUES (?)", t.Run)
	a.putTally(t, "max(amount, excluded.amount)")
}

// stampGame gives a game of this process its id in the venue.
func (a *applier) stampGame(id ledger.ID) {
	if venueID := a.history.venueID(id); venueID != "" {
		a.note(gameChange, int64(id))
		a.exec("INSERT OR IGNORE INTO venue_games (id, venue_id, run) SELECT ?, ?, number FROM runs WHERE id = ?",
			id, venueID, a.history.run)
	}
}

func (a *applier) withdrawGame(id, by ledger.ID) {
	a.stampGame(id)
	a.exec("UPDATE venue_games SET replaced_by = ? WHERE id = ?", a.history.venueID(by), id)
}

func (a *applier) claimGame(c ledger.Claimed) {
	a.exec("UPDATE venue_games SET player = ? WHERE id = ?", c.Player, c.ID)
	a.note(gameChange, int64(c.ID))
}

// restateHistory puts back what this process had saved, and the backup lacks.
func (a *applier) restateHistory(state ledger.State) {
	for tally, amount := range a.history.saved {
		tally.Amount = amount
		a.setTally(tally)
	}
	for _, score := range state.Scores {
		a.stampGame(score.ID)
	}
}

// holdReplays sets aside those of some replays that a hub has yet to be sent, before they are dropped.
func (a *applier) holdReplays(ids []ledger.ID) {
	if len(ids) == 0 {
		return
	} else if !a.outbox.holds() {
		// A little at a time, so that a cabinet that soon joins again has lost few.
		a.exec("DELETE FROM held_replays WHERE id IN (SELECT id FROM held_replays ORDER BY id LIMIT 4)")
		return
	}
	for _, id := range ids {
		a.exec(`REPLACE INTO held_replays SELECT id, length(data), data FROM replays JOIN games USING (id)
			JOIN changes ON kind = ? AND item = id WHERE id = ? AND number > ?`, gameChange, id, a.outbox.delivered.Load())
	}
	a.exec(`DELETE FROM held_replays WHERE id IN (SELECT id FROM held_replays INDEXED BY held_sizes
		JOIN changes ON kind = ? AND item = id WHERE number <= ?)`, gameChange, a.outbox.delivered.Load())
	a.exec(`DELETE FROM held_replays WHERE id <= (SELECT max(id) FROM
		(SELECT id, sum(size) OVER (ORDER BY id DESC) AS bytes FROM held_replays INDEXED BY held_sizes)
		WHERE bytes > ?)`, a.history.heldBytes)
}
