package showcase

import (
	"time"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/ledger"
)

// busyLedger is made-up books, and a top nine for one mode, so that screens have something to show.
func busyLedger(mode *arcade.Mode, coin ledger.Money) *ledger.Ledger {
	day := time.Date(2026, time.June, 6, 0, 0, 0, 0, time.UTC)
	now := day
	l := ledger.New(func() time.Time { return now })
	l.SetPricing(ledger.Pricing{UnitValue: coin})
	for hour, games := range [24]int{10: 1, 2, 5, 4, 3, 4, 7, 9, 12, 14, 11, 6, 3} {
		now = day.Add(time.Duration(hour) * time.Hour)
		if hour == 13 || hour == 17 {
			l.Collect()
		}
		for range games {
			l.Coin(1 + games%2)
			l.Start(mode.Name, 1, 0)
		}
	}
	l.ClearCredits()

	table := scores.KeyOf(mode)
	points := 412_650
	for place, name := range [...]string{"ACE", "BIT", "ZAP", "GEM", "TOP", "JET", "ORB", "ZIG", "POP"} {
		grade := engine.GM - engine.Grade(2+place*3/2)
		ticks := 2_531 + 377*place
		game := ledger.Game{
			Table: table, Players: 1, Points: points, Lines: 150 - 14*place, Ticks: ticks, Completed: true,
			Grade:     scores.Merit(&mode.Rules, grade, arcade.RollMark(max(2-place, 0))),
			GradeName: grade.String(), GradeTicks: 36_000 - 2_777*place, Stage: engine.Stages - place/2,
		}
		if mode.Ranking == ledger.ByLevel {
			game.Level, game.Ticks = engine.MaxLevel-87*place, 20_412-1_630*place
			grade = [...]engine.Grade{engine.GM, engine.M, engine.Ungraded}[(place+4)/5]
			game.Grade, game.GradeName = scores.Merit(&mode.Rules, grade, arcade.RollMark(2/(1+2*place))), ""
			if mode.Rules.Grading == engine.GradeByLevel {
				game.GradeName = grade.String()
			}
		}
		placing := l.Finish(game, nil)
		l.SetName(placing.ID, name)
		points = points * 2 / 30 * 10
	}
	// The visitor comes on the next day, and so heads its table.
	now = day.AddDate(0, 0, 1)
	return l
}
