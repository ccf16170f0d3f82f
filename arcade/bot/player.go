// Package bot plays Bitfall through the same buttons as a player, seeing only what a player sees.
//
// For each piece it finds the places that its hand can really get to (internal/route), picks one by
// looking ahead (internal/plan, on the move generator in internal/reach), and plays the buttons back.
// Thought is counted in nodes and sliced over ticks, so a seed always gives the same game.
package bot

import (
	"bitfall/arcade/bot/internal/route"
	"bitfall/arcade/engine"
)

// task is what a player is busy with.
type task uint8

const (
	watching task = iota
	thinking
	// steering plays the script, and then drops the piece.
	steering
)

// Player plays one well. It allocates nothing after New.
type Player struct {
	mind mind
	hand route.Hand
	task task
	// wait is the ticks left before the decision is due.
	wait   int
	script []engine.Buttons
	// heldBack keeps a steered piece from being dropped.
	heldBack bool

	// seen is the game as a player sees it. expected is what the last buttons should have made of it.
	seen, expected engine.Game
	clock          clock
}

// clock differs from each tick of a running game to the next.
type clock struct {
	phase        engine.Phase
	ticks, delay int
}

// New returns a player. A skill out of range counts as the nearest. The seed drives its taste and its mistakes.
func New(skill Skill, seed uint64) *Player {
	talent := skill.talent()
	return &Player{
		mind: mind{talent: talent, random: engine.Random(seed), thought: nodesPerTick}, hand: route.Hand{Gap: talent.gap},
	}
}

// Buttons is what the player holds in the coming tick. Call it once before each Step.
// The game may restart, stand still or take garbage between calls.
func (p *Player) Buttons(g *engine.Game) engine.Buttons {
	p.seen = g.Seen()
	held := p.choose()
	p.hand.Move(held)
	p.expected = p.seen
	p.expected.Step(held)
	return held
}

// HoldBack makes the player steer each piece but not drop it, for as long as it is on. It sets a slower pace.
func (p *Player) HoldBack(on bool) { p.heldBack = on }

func (p *Player) choose() engine.Buttons {
	g := &p.seen
	delay, _ := g.Delay()
	before := p.clock
	p.clock = clock{g.Phase(), g.Elapsed(), delay}
	if g.Over() || p.clock == before {
		p.task = watching
		return 0
	}
	p.notice()
	if p.task == watching {
		if held, busy := p.watch(); busy {
			return held
		}
	}
	if p.task == thinking {
		p.mind.think()
		if p.wait > 0 {
			p.wait--
			return 0
		}
		p.script, p.task = p.mind.decide(), steering
	}
	return p.steer()
}

// notice drops a plan that is finished, has gone wrong, or was made before the next piece could be seen.
func (p *Player) notice() {
	g := &p.seen
	signals := g.Report().Signals
	if signals.Has(engine.Entered) {
		p.mind.remember(g)
	}
	outdated := signals.Has(engine.Entered) && p.mind.provisional
	if outdated || !g.Agrees(&p.expected) || signals.Has(engine.Locked|engine.GarbageRose) {
		p.task = watching
	}
}

// watch begins to think, unless there is nothing yet to think about.
func (p *Player) watch() (held engine.Buttons, busy bool) {
	g := &p.seen
	if p.mind.tooSoon(g) {
		return 0, true
	}
	if p.mind.shouldFillHold(g) {
		return p.press(engine.Hold), true
	}
	p.wait, p.task = p.mind.begin(g, p.hand), thinking
	return 0, false
}

func (p *Player) steer() engine.Buttons {
	if len(p.script) > 0 {
		held := p.script[0]
		p.script = p.script[1:]
		return held
	}
	switch {
	case p.seen.Phase() != engine.Falling || p.heldBack:
		return 0
	case p.seen.Rules().HardDrop:
		return p.press(engine.Drop)
	case p.seen.Rules().SonicDrop && p.mind.highUp(&p.seen):
		return p.press(engine.Drop)
	case p.hand.Held == engine.Down && p.seen.DownLocks():
		return engine.Down
	default:
		return p.press(engine.Down)
	}
}

// press is a button if the hand is ready for it, and otherwise none.
func (p *Player) press(button engine.Buttons) engine.Buttons {
	if p.hand.CanPress(button) {
		return button
	}
	return 0
}
