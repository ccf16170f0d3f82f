// Package forecast finds how long a mode's games last, by having the two weakest bots play it.
package forecast

import (
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/runner"
)

const (
	// MaxTicks stops a game that the bot does not lose.
	MaxTicks = 20 * 60 * engine.TicksPerSecond
	// In each round, each of the weakest skills plays one game.
	skills = 2
	rounds = 4
)

// Forecast plays its games a slice at a time, so that it can share the frame loop. It always comes out the same.
type Forecast struct {
	setup engine.Setup
	game  *runner.Runner
	// lengths are the ticks of each game that is over.
	lengths []int
}

// New begins a forecast for a mode from its start level.
func New(mode *model.Mode) *Forecast {
	f := &Forecast{setup: mode.Rules.SetupFor(1)}
	f.setup.Level = mode.StartLevel
	return f
}

// Rounds is how many rounds have been played. Range is known after the first, and gets better with each.
func (f *Forecast) Rounds() int { return len(f.lengths) / skills }

// Done reports whether every round has been played.
func (f *Forecast) Done() bool { return f.Rounds() == rounds }

// Advance plays up to so many ticks, and reports whether a round has ended.
func (f *Forecast) Advance(ticks int) bool {
	before := f.Rounds()
	// A tick of a battle costs as much as several of a pair of wells.
	for cost := max(f.setup.Sides/2, 1); ticks > 0 && !f.Done(); ticks -= cost {
		if f.game == nil {
			f.begin()
		}
		f.game.Step()
		if m := f.game.Match(); m.Place(0) > 0 || m.Steps() >= MaxTicks {
			f.lengths, f.game = append(f.lengths, m.Steps()), nil
		}
	}
	return f.Rounds() > before
}

func (f *Forecast) begin() {
	f.setup.Seed = uint64(1 + len(f.lengths))
	player := runner.Bot{Player: bot.New(bot.Beginner+bot.Skill(len(f.lengths)%skills), f.setup.Seed)}
	f.game = runner.New(f.setup, runner.WithRivals(&f.setup, player)...)
}

// Range is the mean ticks of a game for each of the two skills, the shorter first. A round must have been played.
func (f *Forecast) Range() (low, high int) {
	var sums [skills]int
	for i, length := range f.lengths[:f.Rounds()*skills] {
		sums[i%skills] += length
	}
	return min(sums[0], sums[1]) / f.Rounds(), max(sums[0], sums[1]) / f.Rounds()
}
