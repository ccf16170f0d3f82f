package store

import (
	"slices"
	"sync"
	"sync/atomic"

	"bitfall/arcade/ledger"
)

const (
	// fetchSlots is how many replays read from disk stay at hand.
	fetchSlots = 4
	// heldUnsaved is how many replays may wait for the disk before those that only a hub wants are let go.
	heldUnsaved = 1024
)

// A queue is the ledger's Journal: all that passes between the frame loop and
// the writer. Its lock is never held across disk work.
type queue struct {
	wake       chan struct{}
	wantsState atomic.Bool
	// holds is the Outbox's, or nil.
	holds func() bool

	mu      sync.Mutex
	entries []ledger.Entry
	// Unsaved replays wait apart from their entries, so that one pruned while
	// the disk is failing frees its memory.
	replays map[ledger.ID][]byte
	fetches []fetch // oldest first
}

type fetch struct {
	id     ledger.ID
	data   []byte
	status ledger.ReplayStatus
}

func newQueue() *queue {
	return &queue{wake: make(chan struct{}, 1), replays: map[ledger.ID][]byte{}}
}

func (q *queue) Record(entry ledger.Entry) {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch change := entry.Change.(type) {
	case ledger.Finished:
		q.replays[change.Score.ID], change.Replay = change.Replay, nil
		entry.Change = change
		q.drop(change.Dropped)
	case ledger.ReplayExtended:
		q.fetches = slices.DeleteFunc(q.fetches, func(f fetch) bool { return f.id == change.ID })
	case ledger.TableCleared:
		q.drop(change.Dropped)
	case ledger.ScoresCleared:
		q.drop(change.Dropped)
	case ledger.Restated:
		q.wantsState.Store(false)
	}
	q.entries = append(q.entries, entry)
	q.nudge()
}

func (q *queue) WantsState() bool { return q.wantsState.Load() }

func (q *queue) Replay(id ledger.ID) ([]byte, ledger.ReplayStatus) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if data := q.replays[id]; len(data) > 0 {
		return data, ledger.ReplayReady
	}
	for i, f := range q.fetches {
		if f.id != id {
			continue
		}
		if f.status == ledger.ReplayMissing { // forgotten, as the disk may recover
			q.fetches = slices.Delete(q.fetches, i, i+1)
		}
		return f.data, f.status
	}
	q.fetches = slices.Delete(q.fetches, 0, max(len(q.fetches)+1-fetchSlots, 0))
	q.fetches = append(q.fetches, fetch{id: id, status: ledger.ReplayLoading})
	q.nudge()
	return nil, ledger.ReplayLoading
}

func (q *queue) drop(ids []ledger.ID) {
	if q.holds != nil && q.holds() && len(q.replays) <= heldUnsaved {
		return
	}
	for _, id := range ids {
		delete(q.replays, id)
	}
}

func (q *queue) nudge() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

// waiting returns the unsaved entries, oldest first, read-only.
func (q *queue) waiting() []ledger.Entry {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.entries
}

func (q *queue) unsavedReplay(id ledger.ID) []byte {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.replays[id]
}

// saved forgets the oldest n entries.
func (q *queue) saved(n int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, entry := range q.entries[:n] {
		if finished, ok := entry.Change.(ledger.Finished); ok {
			delete(q.replays, finished.Score.ID)
		}
	}
	q.entries = append([]ledger.Entry(nil), q.entries[n:]...)
}

// nextFetch returns a replay that the frame loop is waiting for.
func (q *queue) nextFetch() (ledger.ID, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, f := range q.fetches {
		if f.status == ledger.ReplayLoading {
			return f.id, true
		}
	}
	return 0, false
}

// fetched answers a request; data is empty if the replay could not be read.
func (q *queue) fetched(id ledger.ID, data []byte) {
	q.mu.Lock()
	defer q.mu.Unlock()
	answer := fetch{id, data, ledger.ReplayReady}
	if len(data) == 0 {
		answer.status = ledger.ReplayMissing
	}
	if i := slices.IndexFunc(q.fetches, func(f fetch) bool { return f.id == id }); i >= 0 {
		q.fetches[i] = answer
	}
}
