package figures

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

// feats fills in what only some rules have: a veil, garbage under the floor, medals, a barrier's stop and credits.
func (p panel) feats() {
	p.veil()
	p.floor()
	p.medals()
	p.stop()
	p.credits()
}

func (p panel) veil() {
	if p.game.Stack() == engine.StackVisible {
		return
	}
	for y := range p.game.Rules().Height {
		// A row that is being cleared shows itself as it goes.
		if p.game.ClearingRows().Has(y) {
			continue
		}
		for x := range engine.Width {
			p.Figures.Veil[y][x] = p.game.Veil(x, y)
		}
	}
}

func (p panel) floor() {
	_, buried := p.game.ToDig()
	switch left, every := p.game.Rising(); {
	case p.game.Over():
	case every > 0:
		p.Figures.Floor = model.Floor{Lit: every - left + 1, Lamps: every, Imminent: left == 1}
	case buried > 0:
		p.Figures.Floor = model.Floor{Lit: buried, Lamps: max(buried, engine.Width), Imminent: p.game.DigRowsDue() > 0}
	}
}

func (p panel) medals() {
	if p.game.Rules().Medals == nil {
		return
	}
	for medal, ids := range [engine.MedalKinds][2]text.ID{
		engine.MedalAllClear: {"medal.all_clear.letters", "medal.all_clear.name"},
		engine.MedalSection:  {"medal.section.letters", "medal.section.name"},
		engine.MedalSkill:    {"medal.skill.letters", "medal.skill.name"},
		engine.MedalRecovery: {"medal.recovery.letters", "medal.recovery.name"},
		engine.MedalRotation: {"medal.rotation.letters", "medal.rotation.name"},
		engine.MedalCombo:    {"medal.combo.letters", "medal.combo.name"},
	} {
		metal, tick := p.game.Medal(engine.Medal(medal))
		p.Figures.Medals[medal] = model.Medal{
			Letters: p.language.Say(ids[0]), Name: p.language.Say(ids[1]), Metal: metal, Age: p.game.Elapsed() - tick,
		}
	}
}

func (p panel) stop() {
	barrier, _ := p.game.NextBarrier()
	if p.game.Phase() != engine.Barred {
		return
	}
	stop := &p.Figures.Stop
	stop.Stopped, stop.Level = true, barrier.Level
	var r room
	stop.Needed.Set(p.appendClock(r[:0], barrier.Ticks, hundredths))
	stop.Taken.Set(p.appendClock(r[:0], p.game.Stats().Ticks, hundredths))
}

// deadline adds the time left of the credit roll, or to pass the next barrier, if there is either.
func (p panel) deadline() {
	if roll := p.game.Roll(); roll.Begun {
		whole := p.game.Rules().RollTicks
		timer := p.clock("gauge.roll", whole-roll.Ticks+engine.TicksPerSecond-1, wholeSeconds)
		timer.Done, timer.Whole, timer.Tone = whole-roll.Ticks, whole, model.ToneTimer
	} else if barrier, ok := p.game.NextBarrier(); ok {
		p.countdown("gauge.barrier", barrier.Ticks, hundredths)
	}
}

// medalCase adds the gauge that shows the medals, if the rules award them.
func (p panel) medalCase() {
	if p.game.Rules().Medals != nil {
		p.add("gauge.medals", nil).Medals = &p.Figures.Medals
	}
}
