// Package ledger keeps a cabinet's credits, books and high scores in memory.
//
// The frame loop reads and changes a Ledger without ever waiting. Each change
// goes to a Journal as one Entry, to be stored whole or not at all. The clock
// only labels things: order comes from IDs, and durations from ticks.
package ledger

import (
	"maps"
	"slices"
	"sync/atomic"
	"time"
)

// A Ledger belongs to one goroutine.
type Ledger struct {
	clock    func() time.Time
	zone     *time.Location // nil for the clock's own
	journal  Journal
	pricing  Pricing
	dayStart time.Duration // after midnight

	totals       map[Account]Total
	unpostedTime int64 // ticks powered that no entry has carried yet
	cleared      Cleared
	collections  []Collection
	newest       time.Time
	losses       atomic.Pointer[[]Loss]

	lastID    ID
	naming    naming
	allTime   boards
	days      []Day              // most recently played last
	stretches map[stretch]boards // those that the days are in
	unnamed   []Score            // the latest ranked games, which may yet get a name
	replays   []ID               // games whose replay is kept, ascending
}

// State is everything a Ledger holds, in the form a store loads and saves.
type State struct {
	Totals  map[Account]Total
	Cleared Cleared
	LastID  ID
	// Scores holds the best Depth of each table and the best of each name, all-time and in the day, week and
	// month of each of Days, in any order. Repeats are ignored.
	Scores []Score
	// Days are the last KeptDays days with a ranked game, in order of play.
	Days []Day
	// Replays are the games whose replay is stored, ascending.
	Replays []ID
	// Collections are the closed periods, oldest first.
	Collections  []Collection
	NewestRecord time.Time
}

// Cleared says when the operator last cleared things; zero means never.
type Cleared struct {
	Books, Scores time.Time
}

// New returns an empty ledger that lives in memory alone.
func New(now func() time.Time) *Ledger {
	return Resume(State{}, memoryJournal{}, now)
}

// Resume returns a ledger that carries on from state and reports to journal.
// No units turn into credits until SetPricing is called or a coin arrives.
func Resume(state State, journal Journal, now func() time.Time) *Ledger {
	l := &Ledger{
		clock:   now,
		journal: journal,
		pricing: Pricing{}.normal(),
		totals:  map[Account]Total{},
		cleared: state.Cleared,
		lastID:  state.LastID,
		naming:  newNaming(state.LastID),
		allTime: boards{},
		replays: slices.Clone(state.Replays),

		collections: slices.Clone(state.Collections),
		newest:      state.NewestRecord,
	}
	maps.Copy(l.totals, state.Totals)
	l.listLosses()
	for _, day := range state.Days {
		l.playOn(day)
	}
	// Best first, so that no board is searched for a name more than it must be.
	for _, score := range slices.SortedFunc(slices.Values(state.Scores), compareScores) {
		_, score.HasReplay = slices.BinarySearch(l.replays, score.ID)
		l.list(score)
	}
	return l
}

// Tick counts a sixtieth of a second of time powered; call it on every tick of
// every screen. The time reaches the journal only with some other change.
func (l *Ledger) Tick() {
	l.unpostedTime++
	l.answerStateRequest()
}

// Flush hands the journal the time powered so far. Call it before exit.
func (l *Ledger) Flush() {
	if l.unpostedTime > 0 {
		l.post(nil)
	}
	l.answerStateRequest()
}

func (l *Ledger) answerStateRequest() {
	if !l.journal.WantsState() {
		return
	}
	l.NoteLoss(BooksRewritten)
	state := State{
		Totals:  maps.Clone(l.totals),
		Cleared: l.cleared,
		LastID:  l.lastID,
		Replays: slices.Clone(l.replays),

		Collections:  slices.Clone(l.collections),
		NewestRecord: l.newest,
	}
	state.Days = slices.Clone(l.days)
	for board := range l.everyBoard() {
		state.Scores = append(state.Scores, board...)
	}
	l.journal.Record(Entry{Change: Restated{state}, Newest: l.newest})
}

// post applies counts and records them, with change, as one entry.
func (l *Ledger) post(change Change, counts ...Count) {
	counts = append(counts, count(ticksPowered, "", l.unpostedTime))
	l.unpostedTime = 0
	counts = slices.DeleteFunc(counts, func(c Count) bool { return c.Amount == 0 })
	for _, c := range counts {
		total := l.totals[c.Account]
		l.totals[c.Account] = Total{total.Period + c.Amount, total.Lifetime + c.Amount}
	}
	if at := l.stamp(); at.After(l.newest) {
		l.newest = at
	}
	l.journal.Record(Entry{Counts: counts, Change: change, Newest: l.newest})
}

// stamp is the time as it is stored: whole seconds, with no monotonic part.
func (l *Ledger) stamp() time.Time {
	return l.now().Truncate(time.Second)
}
