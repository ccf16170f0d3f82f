package ledger

import (
	"iter"
	"maps"
	"slices"
)

const (
	// topSize is the number of places in a score table.
	topSize = 10
	// Depth is how many games of a table are in memory, besides the best of each name. Those below topSize
	// move up when a score is deleted.
	Depth = 40
	// KeptDays is how many days' tables are in memory, with those of their weeks and months, so that today's
	// come back after the clock has been somewhere else.
	KeptDays = 3
)

// boards holds the best games of each table, best first.
type boards map[Table][]Score

// insert returns the score's rank, or 0 if it is below the top ten.
func (b boards) insert(score Score) int {
	board := b[score.Table]
	i, present := slices.BinarySearchFunc(board, score, compareScores)
	if !present && (i < Depth || isBestOfName(board[:i], score)) {
		board = slices.Insert(board, i, score)
		// The game that has just been pushed out of the Depth stays only as its name's best.
		if i < Depth && len(board) > Depth && !isBestOfName(board[:Depth], board[Depth]) {
			board = slices.Delete(board, Depth, Depth+1)
		}
		b[score.Table] = board
	}
	if i >= topSize {
		return 0
	}
	return i + 1
}

func isBestOfName(better []Score, score Score) bool {
	for i := range better {
		if better[i].Name == score.Name {
			return false
		}
	}
	return score.Name != ""
}

func (b boards) remove(id ID) (found bool) {
	for table, board := range b {
		b[table] = slices.DeleteFunc(board, func(s Score) bool { return s.ID == id })
		found = found || len(b[table]) < len(board)
	}
	return found
}

func top(board []Score) []Score {
	return slices.Clip(board[:min(len(board), topSize)])
}

// list puts a score on each kept board that it belongs to, and returns its ranks.
func (l *Ledger) list(score Score) (allTime, today int) {
	for _, each := range stretchesOf(score.Day) {
		if kept := l.stretches[each]; kept != nil && each.window == ThisDay {
			today = kept.insert(score)
		} else if kept != nil {
			kept.insert(score)
		}
	}
	return l.allTime.insert(score), today
}

// playOn makes day the most recently played, and forgets the stalest.
func (l *Ledger) playOn(day Day) {
	l.days = append(slices.DeleteFunc(l.days, func(d Day) bool { return d == day }), day)
	l.days = slices.Delete(l.days, 0, max(len(l.days)-KeptDays, 0))
	kept := map[stretch]boards{}
	for _, day := range l.days {
		for _, each := range stretchesOf(day) {
			if kept[each] = l.stretches[each]; kept[each] == nil {
				kept[each] = boards{}
			}
		}
	}
	l.stretches = kept
}

func (l *Ledger) everySet() []boards {
	return append(slices.Collect(maps.Values(l.stretches)), l.allTime)
}

func (l *Ledger) everyBoard() iter.Seq[[]Score] {
	return func(yield func([]Score) bool) {
		for _, set := range l.everySet() {
			for _, board := range set {
				if !yield(board) {
					return
				}
			}
		}
	}
}

// Board returns a table's top ten in the window that a day is in. With oneEach, a name has only its best row.
func (l *Ledger) Board(table Table, window Window, day Day, oneEach bool) (rows []Score) {
	set := l.allTime
	if window != AllTime {
		set = l.stretches[window.at(day)]
	}
	for _, score := range set[table] {
		if len(rows) < topSize && (!oneEach || score.Name == "" || isBestOfName(rows, score)) {
			rows = append(rows, score)
		}
	}
	return rows
}

// BestOf returns the best game of all time that has these initials in a table.
func (l *Ledger) BestOf(table Table, name string) (Score, bool) {
	board := l.allTime[table]
	i := slices.IndexFunc(board, func(s Score) bool { return s.Name == name })
	if name == "" || i < 0 {
		return Score{}, false
	}
	return board[i], true
}
