// Package botgame has the bot play a game, and puts it on record as a cabinet would.
package botgame

import (
	"cmp"
	"fmt"
	"sync"
	"time"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/runner"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
	"bitfall/config"
)

var builtIn = sync.OnceValues(func() (*config.Config, error) { return config.Parse(nil, nil, "") })

// Mode gives a built-in mode. It is read-only.
func Mode(name string) (*model.Mode, error) {
	c, err := builtIn()
	if err != nil {
		return nil, err
	}
	if mode := c.Settings.Mode(name); mode != nil {
		return mode, nil
	}
	return nil, fmt.Errorf("there is no built-in mode %q", name)
}

// Plan says what game to play.
type Plan struct {
	Mode *model.Mode
	// Seed is not used in a daily mode, but by the bot.
	Seed uint64
	// Skill is bot.Beginner at 0.
	Skill bot.Skill
	// Ticks is when the player gives up, if the game has not ended.
	Ticks int
	// TiresAt is the tick from which the player only piles pieces up, or 0 for never.
	TiresAt int
	// Day gives a daily mode its pieces.
	Day ledger.Day
}

// Game is a game under way.
type Game struct {
	plan   Plan
	runner *runner.Runner
}

// Begin stands before the first tick.
func Begin(plan Plan) *Game {
	setup := plan.Mode.Rules.SetupFor(1)
	setup.Seed, setup.Level = plan.Seed, plan.Mode.StartLevel
	if plan.Mode.Daily {
		setup.Seed = scores.DailySeed(plan.Day)
	}
	player := tiring{runner.Bot{Player: bot.New(cmp.Or(plan.Skill, bot.Beginner), plan.Seed)}, plan.TiresAt}
	return &Game{plan, runner.Record(setup, runner.WithRivals(&setup, player)...)}
}

type tiring struct {
	runner.Bot
	at int
}

// Buttons implements runner.Controller.
func (t tiring) Buttons(m *engine.Match, side engine.Side) (engine.Buttons, bool) {
	if t.at == 0 || m.Steps() < t.at {
		return t.Bot.Buttons(m, side)
	}
	// Some rules want Down pressed anew for each piece.
	switch m.Steps() % (engine.TicksPerSecond / 2) {
	case 0:
		return 0, true
	case 1:
		return engine.Drop, true
	default:
		return engine.Down, true
	}
}

// Match is the match as it stands.
func (g *Game) Match() *engine.Match { return g.runner.Match() }

// Step plays a tick. It reports false, and does nothing, once the game has ended.
func (g *Game) Step() bool {
	m := g.Match()
	placed := m.Setup().Format == engine.Battle && m.Place(0) > 0
	return !m.Over() && !placed && m.Steps() < g.plan.Ticks && g.runner.Step()
}

// Played is a game on record.
type Played struct {
	// Game lacks an ID and a name.
	Game   wire.Game
	Replay []byte
}

// Finish plays what is left, and records the game as having ended at a time.
func (g *Game) Finish(at time.Time) Played {
	for g.Step() {
	}
	mode, m := g.plan.Mode, g.Match()
	outcome := scores.Outcome(m, 0, scores.KeyOf(mode))
	outcome.Players = 1
	if m.Setup().Format == engine.Battle && (m.Place(0) == 0 || m.Place(0) == int(m.Sides())) {
		outcome.Unranked = true
	}
	score := ledger.Score{Game: outcome, At: at, Day: cmp.Or(g.plan.Day, ledger.DayOf(at))}
	file := g.runner.Encode(replay.Info{Mode: mode.Name, Title: mode.Title, Ranking: mode.Ranking.String()})
	return Played{wire.GameOf("", score), file}
}
