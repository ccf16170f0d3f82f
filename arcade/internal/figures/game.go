package figures

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

// fillGame says what a game's rules make worth showing.
func fillGame(f *model.Figures, game *engine.Game, l *text.Language) {
	rules, stats := game.Rules(), game.Stats()
	versus, spins := rules.Versus != nil, rules.System == engine.Modern
	f.Chains, f.Points, f.Garbage = spins || versus, !versus, versus
	f.PieceCounts = rules.System == engine.Classic || rules.Randomizer == engine.DealClassic
	f.Section = section(game)
	if grade, _, graded := game.Grade(); graded {
		f.Grade, f.GradeLetters = grade.String(), "SGM"
	}
	for lines, id := range [...]text.ID{"tally.single", "tally.double", "tally.triple", "tally.quad"} {
		f.Clears[lines] = model.Tally{Name: l.Say(id), Count: stats.Clears[lines]}
	}
	f.ClearKinds = len(stats.Clears)
	if spins {
		f.Clears[f.ClearKinds] = model.Tally{Name: l.Say("tally.spin"), Count: stats.Spins}
		f.ClearKinds++
	}
}

// section counts the steps of difficulty from 0: levels, or hundreds of them where there are level stops.
func section(game *engine.Game) int {
	if _, stops := game.NextStop(); stops {
		return game.Level() / 100
	}
	if game.Rules().System == engine.Classic {
		return game.Level()
	}
	return max(game.Level()-1, 0)
}
