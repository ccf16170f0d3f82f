package store

import (
	"database/sql"
	"fmt"
	"slices"

	"bitfall/arcade/ledger"
)

const keptCrashes = 10

// An applier turns ledger entries into the statements of one transaction.
// After an error it does nothing more.
type applier struct {
	tx      *sql.Tx
	replay  func(ledger.ID) []byte // empty if there is none, or it is pruned already
	history *history
	outbox  *Outbox
	// begun says that the run is in the database.
	begun bool
	err   error
}

func (a *applier) exec(query string, args ...any) {
	if a.err == nil {
		_, a.err = a.tx.Exec(query, args...)
	}
}

func (a *applier) apply(entry ledger.Entry) {
	for _, count := range entry.Counts {
		a.add(count.Account, ledger.Total{Period: count.Amount, Lifetime: count.Amount})
	}
	for _, tally := range entry.Tallies() {
		a.tally(tally)
	}
	switch change := entry.Change.(type) {
	case nil:
	case ledger.Claimed:
		a.claimGame(change)
	case ledger.Finished:
		a.finish(change)
	case ledger.ReplayExtended:
		a.exec("UPDATE replays SET data = ? WHERE id = ?", change.Replay, change.ID)
	case ledger.Named:
		a.exec("UPDATE games SET name = ? WHERE id = ?", change.Name, change.ID)
		a.note(gameChange, int64(change.ID))
	case ledger.Deleted:
		a.exec("UPDATE games SET listed = 0 WHERE id = ?", change.ID)
		a.note(gameChange, int64(change.ID))
	case ledger.ScoresCleared:
		a.noteListed("true")
		a.exec("UPDATE score_tables SET cleared = 1")
		a.exec("DELETE FROM play_days")
		a.exec("UPDATE meta SET scores_cleared = ?", secondsFrom(change.At))
		a.dropReplays(change.Dropped)
	case ledger.TableCleared:
		a.noteListed("mode = ? AND rules = ? AND ranking = ?",
			change.Table.Mode, change.Table.Rules, change.Table.Ranking.String())
		a.exec("UPDATE score_tables SET cleared = 1 WHERE mode = ? AND rules = ? AND ranking = ?",
			change.Table.Mode, change.Table.Rules, change.Table.Ranking.String())
		a.dropReplays(change.Dropped)
	case ledger.PeriodCleared:
		a.exec("UPDATE accounts SET period = 0 WHERE period != 0")
		a.exec("UPDATE meta SET books_cleared = ?", secondsFrom(change.At))
		if change.Kept != nil {
			a.putCollection(*change.Kept)
		}
	case ledger.Crashed:
		a.crash(change)
	case ledger.Restated:
		a.restate(change.State)
		a.restateHistory(change.State)
	default:
		a.err = fmt.Errorf("cannot store a %T", change)
	}
}

func (a *applier) add(account ledger.Account, total ledger.Total) {
	a.exec(`INSERT INTO accounts VALUES (?1, ?2, ?3, ?4)
		ON CONFLICT DO UPDATE SET period = period + ?3, lifetime = lifetime + ?4`,
		account.Counter, account.Subject, total.Period, total.Lifetime)
}

func (a *applier) finish(change ledger.Finished) {
	score := change.Score
	if change.Replaces != 0 {
		a.exec("DELETE FROM games WHERE id = ?", change.Replaces)
		a.withdrawGame(change.Replaces, score.ID)
	}
	a.putGame(score)
	a.stampGame(score.ID)
	a.exec("UPDATE meta SET last_id = ?", score.ID)
	if score.Ranked() {
		a.exec("REPLACE INTO play_days VALUES (?, ?)", score.Day, score.ID)
		a.exec(`DELETE FROM play_days WHERE day NOT IN
			(SELECT day FROM play_days ORDER BY last_game DESC LIMIT ?)`, ledger.KeptDays)
	}
	a.dropReplays(change.Dropped) // first, so that their pages are reused
	if data := a.replay(score.ID); len(data) > 0 {
		a.exec("REPLACE INTO replays VALUES (?, ?)", score.ID, data)
	}
}

func (a *applier) putGame(s ledger.Score) {
	mode, rules, ranking, key := s.Table.Mode, s.Table.Rules, s.Table.Ranking.String(), s.SortKey()
	a.exec("INSERT OR IGNORE INTO score_tables (mode, rules, ranking) VALUES (?, ?, ?)", mode, rules, ranking)
	a.exec(`REPLACE INTO games VALUES (?,
		(SELECT id FROM score_tables WHERE mode = ? AND rules = ? AND ranking = ? AND NOT cleared),
		?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		s.ID, mode, rules, ranking, s.At.Unix(), s.Day, s.Name, s.Players, s.Points, s.Lines, s.Level, s.Ticks,
		s.Grade, s.GradeName, s.GradeTicks, s.Stage, s.Completed, s.Continues, s.Ranked(), key[0], key[1], key[2])
}

func (a *applier) dropReplays(ids []ledger.ID) {
	a.holdReplays(ids)
	for _, id := range ids {
		a.exec("DELETE FROM replays WHERE id = ?", id)
	}
}

func (a *applier) crash(c ledger.Crashed) {
	a.exec("REPLACE INTO crashes VALUES (?, ?, ?, ?, ?)", c.ID, c.At.Unix(), c.Mode, c.Reason, c.Replay)
	a.exec("DELETE FROM crashes WHERE id NOT IN (SELECT id FROM crashes ORDER BY id DESC LIMIT ?)", keptCrashes)
	a.exec("UPDATE meta SET last_id = ?", c.ID)
}

// restate brings a restored backup up to what the ledger holds.
func (a *applier) restate(state ledger.State) {
	scoresCleared := secondsFrom(state.Cleared.Scores)
	a.exec("UPDATE score_tables SET cleared = 1 WHERE (SELECT scores_cleared FROM meta) IS NOT ?", scoresCleared)
	a.exec("UPDATE meta SET last_id = ?, books_cleared = ?, scores_cleared = ?",
		state.LastID, secondsFrom(state.Cleared.Books), scoresCleared)
	a.restateCollections(state.Collections)
	a.exec("DELETE FROM accounts")
	for account, total := range state.Totals {
		a.add(account, total)
	}
	a.exec("DELETE FROM play_days")
	for i, day := range state.Days { // only the order of last_game matters
		a.exec("INSERT INTO play_days VALUES (?, ?)", day, int(state.LastID)-len(state.Days)+i)
	}
	for _, score := range state.Scores {
		a.putGame(score)
	}
	var stored contents
	if a.err == nil {
		a.err = stored.readReplays(a.tx)
	}
	kept := func(id ledger.ID) bool { return slices.Contains(state.Replays, id) }
	a.dropReplays(slices.DeleteFunc(stored.Replays, kept))
}
