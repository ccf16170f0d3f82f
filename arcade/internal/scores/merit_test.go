package scores

import (
	"slices"
	"testing"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/ledger"
)

func TestLaterTablesRankAsTheirPlayersExpect(t *testing.T) {
	type entry struct {
		grade        engine.Grade
		mark         model.RollMark
		level, ticks int
		shown        string
	}
	const s9 = engine.GM - 1
	for ranking, bestFirst := range map[ledger.Ranking][]entry{
		ledger.ByGrade: {
			{engine.GM, model.RollCleared, 999, 900, "GM"}, {engine.GM, model.RollReached, 999, 800, "GM"},
			{engine.M, model.RollReached, 999, 700, "M"}, {s9, model.RollCleared, 999, 600, "S9"},
			{s9, model.RollMissed, 950, 400, "S9"}, {s9, model.RollMissed, 990, 500, "S9"},
			{s9 - 1, model.RollCleared, 999, 300, "S8"},
		},
		ledger.ByLevel: {
			{engine.GM, model.RollCleared, 999, 900, "GM 999"}, {engine.GM, model.RollReached, 999, 800, "GM 999"},
			{engine.M, model.RollMissed, 700, 700, "M 700"}, {engine.M, model.RollMissed, 500, 900, "M 500"},
			{engine.Ungraded, model.RollMissed, 500, 500, "500"}, {engine.Ungraded, model.RollMissed, 500, 600, "500"},
			{engine.Ungraded, model.RollMissed, 120, 100, "120"},
		},
	} {
		var before [3]int64
		for i, e := range bestFirst {
			game := ledger.Game{
				Table: ledger.Table{Ranking: ranking}, Level: e.level, Ticks: e.ticks, GradeTicks: e.ticks,
				Grade: Merit(&engine.Rules{Grading: engine.GradeByPoints}, e.grade, e.mark), GradeName: e.grade.String(),
			}
			key := game.SortKey()
			if i > 0 && slices.Compare(before[:], key[:]) >= 0 {
				t.Errorf("by %v, %+v is not below %+v", ranking, e, bestFirst[i-1])
			}
			before = key
			if shown, _ := Figures(nil, game); shown != e.shown || rollMark(game.Grade) != e.mark {
				t.Errorf("by %v, %+v shows as %q with mark %d", ranking, e, shown, rollMark(game.Grade))
			}
		}
	}
}

func TestGradesByScoreKeepTheirStoredNumbers(t *testing.T) {
	if got := Merit(&engine.Rules{}, engine.GM, model.RollCleared); got != 18 || rollMark(got) != model.RollMissed {
		t.Errorf("GM is stored as %d, with mark %d", got, rollMark(got))
	}
}
