package ledger

import "time"

// A Journal makes a ledger's changes last. No method may block.
type Journal interface {
	// Record takes the next entry, and owns it from then on.
	Record(Entry)
	// Replay returns a kept replay, or ReplayLoading while it is fetched.
	Replay(ID) ([]byte, ReplayStatus)
	// WantsState reports that the stored copy was lost, so that the ledger
	// should record a Restated. It is asked on every tick.
	WantsState() bool
}

// An Entry is one atomic step: Counts are added, then Change is made.
type Entry struct {
	Counts []Count
	Change Change // nil if there are only counts
	// Newest is the ledger's NewestRecord after this step.
	Newest time.Time
}

// A Change is one of the types below.
type Change interface{ change() }

// Finished adds a game, and drops the replays that it made needless.
type Finished struct {
	Score    Score
	Replay   []byte
	Replaces ID // the record of the same game before a continue, or 0
	Dropped  []ID
}

// Named sets the initials on a game.
type Named struct {
	ID   ID
	Name string
}

// Deleted takes a game off the score tables.
type Deleted struct{ ID ID }

// ScoresCleared empties every score table.
type ScoresCleared struct {
	At      time.Time
	Dropped []ID
}

// TableCleared empties one score table.
type TableCleared struct {
	Table   Table
	Dropped []ID
}

// PeriodCleared zeroes the period of every account, and keeps what it came to.
type PeriodCleared struct {
	At   time.Time
	Kept *Collection // may be nil
}

// Crashed keeps the evidence of a game that panicked.
type Crashed struct {
	ID           ID
	At           time.Time
	Mode, Reason string
	Replay       []byte
}

// Restated replaces what is stored with what the ledger holds.
type Restated struct{ State State }

func (Finished) change()      {}
func (Named) change()         {}
func (Deleted) change()       {}
func (ScoresCleared) change() {}
func (TableCleared) change()  {}
func (PeriodCleared) change() {}
func (Crashed) change()       {}
func (Restated) change()      {}

// memoryJournal keeps only what the ledger does not: the replays' bytes.
type memoryJournal map[ID][]byte

func (m memoryJournal) Record(entry Entry) {
	var dropped []ID
	switch change := entry.Change.(type) {
	case Finished:
		if len(change.Replay) > 0 {
			m[change.Score.ID] = change.Replay
		}
		dropped = change.Dropped
	case ReplayExtended:
		m[change.ID] = change.Replay
	case TableCleared:
		dropped = change.Dropped
	case ScoresCleared:
		dropped = change.Dropped
	}
	for _, id := range dropped {
		delete(m, id)
	}
}

func (m memoryJournal) Replay(id ID) ([]byte, ReplayStatus) {
	if data, ok := m[id]; ok {
		return data, ReplayReady
	}
	return nil, ReplayMissing
}

func (memoryJournal) WantsState() bool { return false }
