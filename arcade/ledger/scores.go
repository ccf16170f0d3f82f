package ledger

import (
	"cmp"
	"slices"
	"time"
)

// keptUnnamed is more games than can be waiting for their initials at once.
const keptUnnamed = 8

// An ID numbers finished and crashed games in order, from 1.
type ID int64

// A Table is one list of high scores.
type Table struct {
	Mode string
	// Rules is an opaque fingerprint. Changed rules start a new table, and the
	// old one returns with the old rules.
	Rules   string
	Ranking Ranking
}

// A Game is how a game ended.
type Game struct {
	Table      Table
	Players    int
	Points     int
	Lines      int
	Level      int
	Ticks      int
	Grade      int    // higher is better
	GradeName  string // as shown, such as "S4"
	GradeTicks int    // when Grade was reached
	Stage      int    // of the ladder, or the place in a battle
	Completed  bool
	Continues  int
	Unranked   bool // stored and counted, but in no table
	// Overtime is ticks played beyond the Ticks that rank the game. Only the books keep it.
	Overtime int
}

// A Score is a finished game on record.
type Score struct {
	Game
	ID        ID
	Name      string // empty until initials are entered
	At        time.Time
	Day       Day
	HasReplay bool
}

// A Placing is where a game came. A rank is 1 to 10, or 0 for none.
type Placing struct {
	ID             ID
	AllTime, Today int
}

// Ranked reports whether the game made either top ten, and so earns initials.
func (p Placing) Ranked() bool { return p.AllTime > 0 || p.Today > 0 }

// Earlier is the record of a game that has since been played on.
type Earlier struct {
	ID ID
	// Ticks is what the books have counted of it.
	Ticks int
	// Stays leaves that record in the tables, beside the new one.
	Stays bool
}

// Finish records a game at game over. The ledger owns replay, which may be nil.
func (l *Ledger) Finish(game Game, replay []byte) Placing { return l.Extend(Earlier{}, game, replay) }

// Extend is Finish for a game that may be on record already. The books keep one game.
func (l *Ledger) Extend(earlier Earlier, game Game, replay []byte) Placing {
	return l.ExtendOn(l.CurrentDay(), earlier, game, replay)
}

// ExtendOn is Extend for a game that belongs to the tables of a given day.
func (l *Ledger) ExtendOn(day Day, earlier Earlier, game Game, replay []byte) Placing {
	played := game.Ticks + game.Overtime
	game.Overtime = 0
	l.lastID++
	score := Score{Game: game, ID: l.lastID, At: l.stamp(), Day: day, HasReplay: len(replay) > 0}
	change := Finished{Score: score, Replay: replay}
	counts := []Count{count(ticksByMode, game.Table.Mode, played-earlier.Ticks)}
	counts = append(counts, lengthCounts(earlier, game, played)...)
	switch {
	case earlier.ID == 0:
		counts = append(counts, count(finishedByMode, game.Table.Mode, 1))
	case !earlier.Stays:
		l.replays = slices.DeleteFunc(l.replays, func(kept ID) bool { return kept == earlier.ID })
		l.unlist(earlier.ID)
		change.Replaces, change.Dropped = earlier.ID, []ID{earlier.ID}
	}

	placing := Placing{ID: score.ID}
	if game.Ranked() {
		l.playOn(day)
		placing.AllTime, placing.Today = l.list(score)
		l.unnamed = append(l.unnamed[max(len(l.unnamed)-keptUnnamed+1, 0):], score)
	}
	if score.HasReplay {
		l.replays = append(l.replays, score.ID)
	}
	change.Dropped = append(change.Dropped, l.pruneReplays()...)
	l.post(change, counts...)
	return placing
}

func (l *Ledger) unlist(id ID) (found bool) {
	l.unnamed = slices.DeleteFunc(l.unnamed, func(s Score) bool { return s.ID == id })
	for _, set := range l.everySet() {
		found = set.remove(id) || found
	}
	return found
}

// SetName puts initials on a finished game.
func (l *Ledger) SetName(id ID, name string) {
	for board := range l.everyBoard() {
		for i := range board {
			if board[i].ID == id {
				board[i].Name = name
			}
		}
	}
	// A game that is far down its table is in memory only as the best of a name.
	if i := slices.IndexFunc(l.unnamed, func(s Score) bool { return s.ID == id }); i >= 0 {
		score := l.unnamed[i]
		score.Name = name
		_, score.HasReplay = slices.BinarySearch(l.replays, id)
		l.list(score)
	}
	l.post(Named{id, name})
}

// Top returns a table's all-time top ten, best first, without allocating.
// The slice is read-only, and good until the scores next change.
func (l *Ledger) Top(table Table) []Score { return top(l.allTime[table]) }

// Today is Top for the games finished on the CurrentDay.
func (l *Ledger) Today(table Table) []Score {
	return top(l.stretches[ThisDay.at(l.CurrentDay())][table])
}

// Tables returns every table that has a score, by mode and then by rules.
func (l *Ledger) Tables() []Table {
	var tables []Table
	for table, board := range l.allTime {
		if len(board) > 0 {
			tables = append(tables, table)
		}
	}
	slices.SortFunc(tables, func(a, b Table) int {
		return cmp.Or(cmp.Compare(a.Mode, b.Mode), cmp.Compare(a.Rules, b.Rules), cmp.Compare(a.Ranking, b.Ranking))
	})
	return tables
}

// DeleteScore takes a game off the tables, where the next best moves up, and
// reports whether it was on one. The game stays in the books.
func (l *Ledger) DeleteScore(id ID) bool {
	found := l.unlist(id)
	if found {
		l.post(Deleted{id})
	}
	return found
}

// ClearTable empties one table, in every window.
func (l *Ledger) ClearTable(table Table) {
	l.unnamed = slices.DeleteFunc(l.unnamed, func(s Score) bool { return s.Table == table })
	for _, set := range l.everySet() {
		delete(set, table)
	}
	l.post(TableCleared{table, l.pruneReplays()})
}

// ClearScores empties every table, those of earlier rules too.
func (l *Ledger) ClearScores() {
	l.allTime, l.days, l.stretches, l.unnamed = boards{}, nil, nil, nil
	l.cleared.Scores = l.stamp()
	l.post(ScoresCleared{l.cleared.Scores, l.pruneReplays()})
}
