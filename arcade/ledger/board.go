package ledger

import (
	"iter"
	"slices"
)

const (
	// topSize is the number of places in a score table.
	topSize = 10
	// Depth is how many games of a table are in memory. Those below topSize
	// move up when a score is deleted.
	Depth = 40
	// KeptDays is how many days' tables are in memory, so that today's table
	// comes back after the clock has been somewhere else.
	KeptDays = 3
)

// boards holds the best games of each table, best first.
type boards map[Table][]Score

type dayBoards struct {
	day    Day
	boards boards
}

// insert returns the score's rank, or 0 if it is below the top ten.
func (b boards) insert(score Score) int {
	board := b[score.Table]
	i, present := slices.BinarySearchFunc(board, score, compareScores)
	if !present && i < Depth {
		b[score.Table] = slices.Insert(board[:min(len(board), Depth-1)], i, score)
	}
	if i >= topSize {
		return 0
	}
	return i + 1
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

// boardsOn returns nil for a day that is not kept.
func (l *Ledger) boardsOn(day Day) boards {
	for _, daily := range l.days {
		if daily.day == day {
			return daily.boards
		}
	}
	return nil
}

// playOn makes day the most recently played, and forgets the stalest.
func (l *Ledger) playOn(day Day) boards {
	daily := l.boardsOn(day)
	if daily == nil {
		daily = boards{}
	}
	l.days = slices.DeleteFunc(l.days, func(d dayBoards) bool { return d.day == day })
	l.days = append(l.days, dayBoards{day, daily})
	l.days = slices.Delete(l.days, 0, max(len(l.days)-KeptDays, 0))
	return daily
}

func (l *Ledger) everyBoard() iter.Seq[[]Score] {
	return func(yield func([]Score) bool) {
		for _, set := range append([]dayBoards{{boards: l.allTime}}, l.days...) {
			for _, board := range set.boards {
				if !yield(board) {
					return
				}
			}
		}
	}
}
