package ledger

import "slices"

const (
	// recentReplays is how many of the latest replays are kept whatever their rank.
	recentReplays = 20
	// rankedReplays is how many of each table keep theirs: the top ten, and
	// the first to move up when a score is deleted or replaced.
	rankedReplays = topSize + 2
)

// ReplayStatus is the answer to a request for a replay.
type ReplayStatus uint8

// A request ends as ReplayMissing or ReplayReady.
const (
	ReplayMissing ReplayStatus = iota
	ReplayLoading              // ask again on a later tick
	ReplayReady
)

// Replay returns a game's replay, read-only. It never waits: call it on each
// tick until the status is not ReplayLoading.
func (l *Ledger) Replay(id ID) ([]byte, ReplayStatus) {
	if _, kept := slices.BinarySearch(l.replays, id); !kept {
		return nil, ReplayMissing
	}
	return l.journal.Replay(id)
}

// Crash keeps the replay of a game that panicked, and returns the ID to export
// it by. The ledger owns replay. Returning the credit is Refund's job.
func (l *Ledger) Crash(mode, reason string, replay []byte) ID {
	l.lastID++
	l.post(Crashed{l.lastID, l.stamp(), mode, reason, replay}, count(gamesCrashed, "", 1))
	return l.lastID
}

// pruneReplays forgets and returns the replays that are neither recent nor near
// the top of an all-time or a day's table.
func (l *Ledger) pruneReplays() (dropped []ID) {
	keep := make(map[ID]bool, len(l.replays))
	for _, id := range l.replays[max(len(l.replays)-recentReplays, 0):] {
		keep[id] = true
	}
	sets := []boards{l.allTime}
	for _, day := range l.days {
		sets = append(sets, l.stretches[ThisDay.at(day)])
	}
	for _, set := range sets {
		for _, board := range set {
			for _, score := range board[:min(len(board), rankedReplays)] {
				keep[score.ID] = true
			}
		}
	}
	for _, id := range l.replays {
		if !keep[id] {
			dropped = append(dropped, id)
		}
	}
	l.replays = slices.DeleteFunc(l.replays, func(id ID) bool { return !keep[id] })
	for board := range l.everyBoard() {
		for i := range board {
			board[i].HasReplay = board[i].HasReplay && keep[board[i].ID]
		}
	}
	return dropped
}
