package figures

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

// lead is how far a race is ahead of the record, or behind it.
func (p panel) lead() {
	if !p.Race.Known {
		return
	}
	name, tone, ticks := text.ID("gauge.ahead"), model.ToneGood, p.Race.Lead
	if ticks < 0 {
		name, tone, ticks = "gauge.behind", model.ToneUrgent, -ticks
	}
	if ticks < 60*engine.TicksPerSecond {
		p.decimal(name, ticks*100/engine.TicksPerSecond).Tone = tone
	} else {
		p.clock(name, ticks, wholeSeconds).Tone = tone
	}
}

// splits times each hundred levels that has been played, and the one in play.
func (p panel) splits() {
	const levels = 100
	f, left := p.Figures.Splits[:0], p.game.Stats().Ticks
	add := func(ticks int) {
		if len(f) < cap(f) {
			var r room
			f = append(f, model.Split{Level: (p.Match.Setup().Level/levels + len(f)) * levels})
			f[len(f)-1].Time.Set(p.appendClock(r[:0], ticks, hundredths))
		}
	}
	for _, section := range p.game.Sections() {
		add(section.Ticks)
		left -= section.Ticks
	}
	if left > 0 || len(f) == 0 {
		add(left)
	}
	p.Figures.SplitCount = len(f)
}
