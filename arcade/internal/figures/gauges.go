package figures

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

type precision uint8

const (
	wholeSeconds precision = iota
	hundredths
)

// urgentTicks is the time left at which a timer turns urgent.
const urgentTicks = 10 * engine.TicksPerSecond

func (p panel) score() { p.quantity("gauge.score", p.game.Stats().Score) }

// time counts up, or down to a goal.
func (p panel) time(shown precision) {
	ticks, goal := p.game.Stats().Ticks, p.game.Rules().Goal
	if goal.Kind != engine.GoalTicks {
		p.clock("gauge.time", ticks, shown)
		return
	}
	p.countdown("gauge.time", goal.Amount, shown)
}

// countdown is the time left until the game's clock reaches a limit.
func (p panel) countdown(name text.ID, limit int, shown precision) {
	left := max(limit-p.game.Stats().Ticks, 0)
	timer := p.clock(name, left, shown)
	timer.Done, timer.Whole, timer.Tone = left, limit, model.ToneTimer
	if left <= urgentTicks {
		timer.Tone = model.ToneUrgent
	}
}

// level adds nothing if the level never changes.
func (p panel) level() {
	level, rules := p.game.Level(), p.game.Rules()
	switch stop, stops := p.game.NextStop(); {
	case stops:
		bar(p.outOf("gauge.level", level, stop), 100-(stop-level), 100)
	case rules.Goal.Kind == engine.GoalLevel:
		p.outOf("gauge.level", level, rules.Goal.Amount)
	case rules.LinesPerLevel > 0 && rules.System != engine.Classic:
		bar(p.count("gauge.level", level), p.game.Stats().Lines%rules.LinesPerLevel, rules.LinesPerLevel)
	case rules.LinesPerLevel > 0 || rules.TicksPerLevel > 0:
		p.count("gauge.level", level)
	}
}

func (p panel) lines() {
	if goal := p.game.Rules().Goal; goal.Kind == engine.GoalLines {
		p.outOf("gauge.lines", p.game.Stats().Lines, goal.Amount)
	} else {
		p.count("gauge.lines", p.game.Stats().Lines)
	}
}

func (p panel) pace() {
	stats := p.game.Stats()
	p.decimal("gauge.pace", stats.Pieces*100*engine.TicksPerSecond/max(stats.Ticks, 1))
}

func (p panel) nextGrade() {
	grade, _, _ := p.game.Grade()
	next, reachable := grade.NextScore()
	if !reachable || p.game.Rules().Grading != engine.GradeByScore {
		return
	}
	from := 0
	if grade > 0 {
		from, _ = (grade - 1).NextScore()
	}
	bar(p.quantity("gauge.next_at", next), p.game.Stats().Score-from, next-from)
}
