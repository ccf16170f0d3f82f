package figures

import (
	"cmp"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// panel fills in the gauges of a station that has a game.
type panel struct {
	*model.Station
	game     *engine.Game
	language *text.Language
}

// fill picks what a mode's players look for, from its rules, goal and ranking.
func (p panel) fill() {
	if _, stops := p.game.NextStop(); stops {
		p.Figures.NextAbove = p.game.Rules().Previews > 0
		p.splits()
	}
	p.feats()
	switch {
	case p.Match.Setup().Format == engine.Battle:
		p.battle()
		return
	case p.Match.Sides() > 1:
		p.versus()
		return
	case p.Mode != nil && p.Mode.Ranking == ledger.ByTime:
		p.race()
	case p.Figures.GradeLetters != "":
		p.graded()
	case p.game.Rules().Goal.Kind == engine.GoalTicks:
		p.score()
		p.time(hundredths)
		p.lines()
		p.level()
	default:
		p.score()
		p.level()
		p.lines()
		p.time(wholeSeconds)
	}
	if p.Figures.GradeLetters == "" || p.Mode != nil && p.Mode.Ranking == ledger.ByTime {
		p.deadline()
	}
	if p.Table != nil && len(p.Table.Rows) > 0 {
		p.word("gauge.to_beat", p.Table.Rows[0].Value).Tone = model.ToneQuiet
	}
	p.Figures.Gauges[0].Tone = model.ToneLead
}

func (p panel) race() {
	stats := p.game.Stats()
	p.time(hundredths)
	if goal, done := p.game.Rules().Goal, p.game.Progress(); goal.Kind.Races() && goal.Kind != engine.GoalLevel {
		bar(p.count("gauge.to_go", max(goal.Amount-done, 0)), done, goal.Amount)
	} else {
		p.level()
	}
	p.lead()
	p.pace()
	p.count("gauge.pieces", stats.Pieces)
}

func (p panel) graded() {
	p.word("gauge.grade", cmp.Or(p.Figures.Grade, "-")).Short = true
	p.level()
	p.time(hundredths)
	p.deadline()
	p.medalCase()
	p.score()
	p.nextGrade()
	if p.game.Rules().Goal.Kind == engine.GoalLines {
		p.lines()
	}
}

func (p panel) battle() {
	match := p.Match
	p.outOf("battle.standing", max(match.Standing(), 1), int(match.Sides())).Tone = model.ToneLead
	p.count("battle.knock_outs", match.KnockOuts(p.Side))
	p.count("gauge.sent", p.game.Stats().Sent)
	p.time(wholeSeconds)
	p.level()
}

func (p panel) versus() {
	match := p.Match
	wins := p.add("gauge.wins", nil)
	wins.Done, wins.Pips = match.Wins(p.Side), match.WinsNeeded()
	if p.Series.Needed > 0 {
		wins.Done, wins.Pips = p.Series.Wins, p.Series.Needed
	}
	if match.Setup().Format == engine.Ladder {
		p.outOf("gauge.stage", match.Opponent(), engine.Stages)
	}
	if p.Streak > 0 {
		p.count("gauge.streak", p.Streak).Tone = model.ToneGood
	}
	p.count("gauge.sent", p.game.Stats().Sent)
	p.time(wholeSeconds)
	p.level()
}
