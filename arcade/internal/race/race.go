// Package race compares a game against the clock with its mode's record, as it is played.
package race

import (
	"bytes"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/runner"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
)

// readTicks is how much of the replay is played in one tick. A ten-minute game is read within the countdown.
const readTicks = 400

// Fetch gives a score's replay without blocking.
type Fetch func(ledger.ID) ([]byte, ledger.ReplayStatus)

// Race is one game beside a record. Until the record's replay is read, or if it has none, its pace is taken as even.
type Race struct {
	record ledger.Score
	goal   int
	// fetch is nil once it has answered, and playback is not nil while the replay is being read.
	fetch    Fetch
	playback *runner.Runner
	// splits are the ticks at which the record reached each step of progress. They count once read is set.
	splits []int
	read   bool
	// The game reached progress at the tick reached, and is now at the tick now.
	progress, reached, now int
}

// Against begins a race to a goal's amount.
func Against(record ledger.Score, goal int, fetch Fetch) *Race {
	return &Race{record: record, goal: goal, fetch: fetch}
}

// Follow is called after each step of the game. It also does a tick's share of the reading.
func (r *Race) Follow(game *engine.Game) {
	r.now = game.Stats().Ticks
	if progress := min(game.Progress(), r.goal); progress > r.progress {
		r.progress, r.reached = progress, r.now
	}
	switch {
	case r.fetch != nil:
		r.load()
	case r.playback != nil:
		r.readOn()
	}
}

func (r *Race) load() {
	file, status := r.fetch(r.record.ID)
	if status == ledger.ReplayLoading {
		return
	}
	r.fetch = nil
	if recorded, err := replay.Decode(bytes.NewReader(file)); err == nil {
		r.playback, r.splits = runner.Replay(recorded), make([]int, 0, r.goal+1)
	}
}

func (r *Race) readOn() {
	for range readTicks {
		game := r.playback.Match().Game(0)
		for len(r.splits) <= min(game.Progress(), r.goal) {
			r.splits = append(r.splits, game.Stats().Ticks)
		}
		r.read = len(r.splits) > r.goal
		if r.read || !r.playback.Step() {
			r.playback = nil
			return
		}
	}
}

// split is the tick at which the record had got so far.
func (r *Race) split(progress int) int {
	if r.read {
		return r.splits[progress]
	}
	return r.record.Ticks * progress / r.goal
}

// Lead is the ticks by which the game reached its last step sooner than the record did.
// It falls as the clock runs, once the next step can no longer be reached as early.
func (r *Race) Lead() int {
	lead := r.split(r.progress) - r.reached
	if r.progress < r.goal {
		lead = min(lead, r.split(r.progress+1)-r.now)
	}
	return lead
}
