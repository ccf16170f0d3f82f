package bot

import (
	"bitfall/arcade/bot/internal/plan"
	"bitfall/arcade/engine"
)

// Style is a way of playing a match that an opponent can recognise.
type Style uint8

// The styles.
const (
	// Plain plays to win, as New does.
	Plain Style = iota
	// Digger keeps its stack low, and goes straight down through any garbage.
	Digger
	// Chainer builds a tower beside an open lane, and then clears it in one combo.
	Chainer
	// Spinner builds slots for T-spins.
	Spinner
	// Watcher saves its attacks until the well that it is told to Watch is exposed.
	Watcher
)

// character is a Style at work. It is asked once for each decision.
type character interface {
	bend(g *engine.Game, plain plan.Weights) (plan.Weights, plan.Taste)
}

// NewStyled is New with a style. A style brings the moves that it needs, but the skill sets the pace and the mistakes.
func NewStyled(skill Skill, style Style, seed uint64) *Player {
	p := New(skill, seed)
	t := &p.mind.talent
	switch style {
	case Digger:
		p.mind.character = digger{}
	case Chainer:
		p.mind.character = &chainer{}
		t.holds, t.pieces, t.width = true, max(t.pieces, chainerPieces), max(t.width, chainerWidth)
	case Spinner:
		p.mind.character = spinner{}
		t.tucks, t.holds, t.spins = true, true, true
	case Watcher:
		p.mind.character = &watcher{}
	case Plain:
	}
	return p
}

// Watch shows the player the well that its next attack would go to, or nil. Only a Watcher looks.
func (p *Player) Watch(target *engine.Game) {
	if w, watches := p.mind.character.(*watcher); watches {
		w.look(target)
	}
}

// ShareThought makes the player one of so many, who together think no more in a tick than two do alone.
func (p *Player) ShareThought(players int) { p.mind.thought = 2 * nodesPerTick / max(players, 2) }
