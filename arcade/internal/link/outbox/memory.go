package outbox

import (
	"context"
	"slices"
	"strconv"
	"sync"

	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

// Memory is the Source of a simulated cabinet: one run, which forgets each record once the hub has it.
// Any goroutine may use it.
type Memory struct {
	run     wire.RunID
	changed chan struct{}

	mutex   sync.Mutex
	totals  map[ledger.Heading]int64
	waiting []wire.Changes // of one record each, oldest first
	head    int64
}

// NewMemory returns an empty history.
func NewMemory() *Memory {
	return &Memory{run: wire.NewRunID(), changed: make(chan struct{}, 1), totals: map[ledger.Heading]int64{}}
}

// Coin counts a coin, and what it is worth if that has a currency.
func (m *Memory) Coin(day ledger.Day, worth ledger.Money) {
	m.count(ledger.Heading{Day: day, Measure: ledger.Coins}, 1)
	if worth.Currency != "" {
		m.count(ledger.Heading{Day: day, Measure: ledger.Taken, Subject: worth.Currency}, worth.Amount)
	}
}

// Start counts a game that cost so many credits.
func (m *Memory) Start(day ledger.Day, mode string, credits int) {
	m.count(ledger.Heading{Day: day, Measure: ledger.GamesStarted}, 1)
	m.count(ledger.Heading{Day: day, Measure: ledger.ModeGames, Subject: mode}, 1)
	if credits > 0 {
		m.count(ledger.Heading{Day: day, Measure: ledger.ModePaid, Subject: mode}, 1)
		m.count(ledger.Heading{Day: day, Measure: ledger.ModeCredits, Subject: mode}, int64(credits))
	}
}

func (m *Memory) count(under ledger.Heading, amount int64) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.totals[under] += amount
	m.add(wire.Changes{Tallies: []wire.Tally{{Run: m.run, Tally: ledger.Tally{Heading: under, Amount: m.totals[under]}}}})
}

// Finish records a game, and gives it an id if it has none. One that has been recorded before is amended.
func (m *Memory) Finish(game wire.Game, replay []byte) wire.GameID {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if game.ID == "" {
		game.ID = wire.GameID(ledger.VenueIDFrom(strconv.AppendInt([]byte(m.run), m.head, 10)))
	}
	m.add(wire.Changes{Games: []wire.SentGame{{Game: game, Run: m.run, Replay: replay}}})
	return game.ID
}

func (m *Memory) add(record wire.Changes) {
	m.head++
	record.Through = m.head
	m.waiting = append(m.waiting, record)
	nudge(m.changed)
}

// Waiting is how many records the hub has yet to take.
func (m *Memory) Waiting() int {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return len(m.waiting)
}

// History implements Source.
func (m *Memory) History(context.Context) ([]wire.Position, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.head == 0 {
		return nil, nil
	}
	return []wire.Position{{Run: m.run, Change: m.head}}, nil
}

// Read implements Source.
func (m *Memory) Read(_ context.Context, _ wire.Position, after int64, limit int) (wire.Changes, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	all := wire.Changes{Progress: wire.Progress{Head: wire.Position{Run: m.run, Change: m.head}, Through: after}}
	bytes := 0
	for _, record := range m.waiting {
		if all.Count() >= limit || bytes >= wire.MaxInline {
			break
		} else if record.Through <= after {
			continue
		}
		all.Through = record.Through
		all.Tallies, all.Games = append(all.Tallies, record.Tallies...), append(all.Games, record.Games...)
		for _, game := range record.Games {
			bytes += len(game.Replay)
		}
	}
	return all, nil
}

// Run implements Source.
func (m *Memory) Run() wire.RunID { return m.run }

// Changed implements Source.
func (m *Memory) Changed() <-chan struct{} { return m.changed }

// Delivered implements Source.
func (m *Memory) Delivered(through int64) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.waiting = slices.DeleteFunc(m.waiting, func(record wire.Changes) bool { return record.Through <= through })
}
