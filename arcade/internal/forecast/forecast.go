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
	// Each of the skills, from the weakest, plays gamesEach.
	skills    = 2
	gamesEach = 4
)

// Forecast plays its games a slice at a time, so that it can share the frame loop. It always comes out the same.
type Forecast struct {
	setup engine.Setup
	game  *runner.Runner
	// played counts the games that are over, and ticks adds up each skill's.
	played int
	ticks  [skills]int
}

// New begins a forecast for a mode from its start level.
func New(mode *model.Mode) *Forecast {
	f := &Forecast{setup: engine.Setup{Rules: mode.Rules, Level: mode.StartLevel}}
	if mode.Rules.Versus != nil {
		f.setup.Format = engine.Ladder
	}
	return f
}

// Done reports whether every game has been played.
func (f *Forecast) Done() bool { return f.played == skills*gamesEach }

// Advance plays up to so many ticks.
func (f *Forecast) Advance(ticks int) {
	for ; ticks > 0 && !f.Done(); ticks-- {
		if f.game == nil {
			f.begin()
		}
		f.game.Step()
		if m := f.game.Match(); m.Over() || m.Steps() >= MaxTicks {
			f.ticks[f.played/gamesEach] += m.Steps()
			f.played, f.game = f.played+1, nil
		}
	}
}

func (f *Forecast) begin() {
	f.setup.Seed = uint64(1 + f.played)
	player := runner.Bot{Player: bot.New(bot.Beginner+bot.Skill(f.played/gamesEach), f.setup.Seed)}
	f.game = runner.New(f.setup, player, &runner.Ladder{})
}

// Range is the mean ticks of a game for each of the two skills, the shorter first. The forecast must be Done.
func (f *Forecast) Range() (low, high int) {
	return min(f.ticks[0], f.ticks[1]) / gamesEach, max(f.ticks[0], f.ticks[1]) / gamesEach
}
