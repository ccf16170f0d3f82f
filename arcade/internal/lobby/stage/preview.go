package stage

import (
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/play"
	"bitfall/arcade/internal/runner"
)

const (
	// previewSkill is brisk, yet slow enough to follow in a small well.
	previewSkill bot.Skill = 4
	// previewLingerTicks is how long a preview's final board stays up.
	previewLingerTicks = engine.TicksPerSecond
)

// Preview is the bot playing whatever a seat has highlighted. It is silent, and kept in no books.
type Preview struct {
	// seeds are its own, so that it shows no piece of any real game.
	seeds engine.Random
	// bots are large, so they wait for the first game. They outlast it, so that moving the cursor builds none.
	bots     [2]runner.Controller
	botSeeds [2]uint64
	choice   play.Choice
	runner   *runner.Runner
	ended    int
}

// NewPreview returns a preview that shows nothing yet.
func NewPreview(seed uint64) *Preview {
	p := &Preview{seeds: engine.Random(seed)}
	for side := range p.botSeeds {
		p.botSeeds[side] = p.seeds.Next()
	}
	return p
}

// advance plays a tick of a choice. It allocates only when a game begins.
func (p *Preview) advance(choice play.Choice) {
	switch {
	case choice.Mode != p.choice.Mode || choice.Level != p.choice.Level || p.ended >= previewLingerTicks:
		p.begin(choice)
	case p.runner.Match().Over():
		p.ended++
	default:
		p.runner.Step()
	}
}

func (p *Preview) begin(choice play.Choice) {
	for side, seed := range p.botSeeds {
		if p.bots[side] == nil {
			p.bots[side] = runner.Bot{Player: bot.New(previewSkill, seed), From: engine.ReadyTicks}
		}
	}
	setup, sides := engine.Setup{Rules: choice.Mode.Rules, Seed: p.seeds.Next(), Level: choice.Level}, 1
	if setup.Rules.Versus != nil {
		setup.Format, sides = engine.Duel, len(p.bots)
	}
	p.choice, p.runner, p.ended = choice, runner.New(setup, p.bots[:sides]...), 0
	for range engine.ReadyTicks {
		p.runner.Step()
	}
}

// match is nil until the mode has begun.
func (p *Preview) match(choice play.Choice) *engine.Match {
	if choice.Mode != p.choice.Mode {
		return nil
	}
	return p.runner.Match()
}
