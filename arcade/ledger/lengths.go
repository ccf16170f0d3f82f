package ledger

import (
	"time"

	"bitfall/arcade/engine"
)

func (t Table) subject() string { return t.Mode + " " + t.Rules }

// lengthCounts books what one credit bought a lone player, so it leaves out continues and matches between two.
func lengthCounts(earlier Earlier, game Game, played int) []Count {
	if game.Continues > 0 || game.Players > 1 {
		return nil
	}
	counts := []Count{count(ticksByTable, game.Table.subject(), played-earlier.Ticks)}
	if earlier.ID == 0 {
		counts = append(counts, count(finishedByTable, game.Table.subject(), 1))
	}
	return counts
}

// MeanLength is how many games lone players have had under a table's rules, and their mean up to any continue.
func (l *Ledger) MeanLength(table Table) (games int, mean time.Duration) {
	finished := l.totals[Account{finishedByTable, table.subject()}].Lifetime
	ticks := l.totals[Account{ticksByTable, table.subject()}].Lifetime
	return int(finished), time.Duration(ticks/max(finished, 1)) * time.Second / engine.TicksPerSecond
}

// Unplayed reports whether no game has ever been recorded.
func (l *Ledger) Unplayed() bool { return l.lastID == 0 }
