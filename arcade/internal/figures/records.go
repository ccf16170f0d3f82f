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

// splits times each hundred levels that has been played, and lists those that are left before the goal.
func (p panel) splits() {
	const levels = 100
	f, first := &p.Figures, p.Match.Setup().Level/levels*levels
	done, running := p.game.Sections(), p.game.Stats().Ticks
	for _, section := range done {
		running -= section.Ticks
	}
	f.SplitCount = len(done) + 1
	if goal := p.game.Rules().Goal; goal.Kind == engine.GoalLevel {
		f.SplitCount = max((goal.Amount-first+levels-1)/levels, 1)
	}
	f.SplitCount = min(f.SplitCount, len(f.Splits))
	f.SplitNow = min(len(done), f.SplitCount-1)
	for i := range f.SplitCount {
		var r room
		time := []byte{'-'}
		if i < len(done) {
			time = p.appendClock(r[:0], done[i].Ticks, hundredths)
		} else if i == len(done) {
			time = p.appendClock(r[:0], running, hundredths)
		}
		f.Splits[i].Level = first + i*levels
		f.Splits[i].Time.Set(time)
	}
}
