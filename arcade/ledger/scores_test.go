package ledger

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func marathon() Table { return Table{Mode: "marathon", Rules: "a"} }

func scoring(points int) Game { return Game{Table: marathon(), Points: points} }

func ids(scores []Score) (list []ID) {
	for _, s := range scores {
		list = append(list, s.ID)
	}
	return list
}

func TestRankings(t *testing.T) {
	for _, test := range []struct {
		ranking Ranking
		games   []Game
		want    []ID
	}{
		{ByScore, []Game{{Points: 5}, {Points: 9}, {Points: 5}, {Points: 99, Continues: 1}, {Points: 99, Unranked: true}},
			[]ID{2, 1, 3, 4}},
		{ByTime, []Game{{Ticks: 90, Completed: true}, {Ticks: 10}, {Ticks: 80, Completed: true}}, []ID{3, 1}},
		{ByGrade, []Game{{Grade: 3, GradeTicks: 50}, {Grade: 3, GradeTicks: 40, Ticks: 999}, {Grade: 4, GradeTicks: 90}},
			[]ID{3, 2, 1}},
		{ByStage, []Game{{Stage: 2, Ticks: 50}, {Stage: 3, Ticks: 90}, {Stage: 2, Ticks: 40}, {Stage: 5, Continues: 2}},
			[]ID{2, 3, 1, 4}},
	} {
		l, table := New(noon), Table{Mode: "m", Ranking: test.ranking}
		for _, game := range test.games {
			game.Table = table
			l.Finish(game, nil)
		}
		same(t, test.ranking.String(), ids(l.Top(table)), test.want)

		var read Ranking
		if err := read.UnmarshalText([]byte(test.ranking.String())); err != nil || read != test.ranking {
			t.Errorf("%v read back as %v, %v", test.ranking, read, err)
		}
	}
	if new(Ranking).UnmarshalText([]byte("luck")) == nil {
		t.Error("an unknown ranking was accepted")
	}
}

func TestTopTenMatchesASortedListUnderAWildClock(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	l := New(func() time.Time { return time.Unix(r.Int64N(4e9), 0) })
	var all []Score
	for range 2000 {
		if top := l.Top(marathon()); len(top) > 0 && r.IntN(100) == 0 {
			id := top[r.IntN(len(top))].ID
			same(t, "deleted", l.DeleteScore(id), true)
			all = slices.DeleteFunc(all, func(s Score) bool { return s.ID == id })
		}
		game := scoring(r.IntN(500))
		placing := l.Finish(game, nil)
		all = append(all, Score{Game: game, ID: placing.ID})
		slices.SortStableFunc(all, func(a, b Score) int { return b.Points - a.Points })
		want := ids(all[:min(len(all), topSize)])
		same(t, "top ten", ids(l.Top(marathon())), want)
		same(t, "rank", placing.AllTime, slices.Index(want, placing.ID)+1)
	}
}

func TestTodayFollowsTheClockThereAndBack(t *testing.T) {
	now := noon()
	l := New(func() time.Time { return now })
	l.Finish(scoring(9), nil)
	now = time.Unix(0, 0)
	same(t, "a new day", ids(l.Today(marathon())), nil)
	same(t, "placing", l.Finish(scoring(5), nil), Placing{ID: 2, AllTime: 2, Today: 1})
	now = noon()
	same(t, "the clock put right", ids(l.Today(marathon())), []ID{1})
}

func TestChangedRulesHaveTheirOwnTable(t *testing.T) {
	l, changed := New(noon), Table{Mode: "marathon", Rules: "b"}
	l.Finish(scoring(9), nil)
	same(t, "rank under new rules", l.Finish(Game{Table: changed, Points: 1}, nil).AllTime, 1)
	same(t, "the old table", ids(l.Top(marathon())), []ID{1})
	same(t, "tables", l.Tables(), []Table{marathon(), changed})
	l.ClearScores()
	same(t, "tables once cleared", l.Tables(), nil)
	same(t, "today once cleared", l.Today(changed), nil)
	same(t, "games in the books", l.Books(Period).Modes[0].Finished, 2)
}

func TestInitialsReachBothTables(t *testing.T) {
	l := New(noon)
	l.SetName(l.Finish(scoring(1), nil).ID, "ZOË")
	same(t, "names", []string{l.Top(marathon())[0].Name, l.Today(marathon())[0].Name}, []string{"ZOË", "ZOË"})
}

func TestContinuedGameStaysOneGame(t *testing.T) {
	l := New(noon)
	first := l.Finish(Game{Table: marathon(), Points: 50, Ticks: 60}, []byte("short"))
	other := l.Finish(Game{Table: marathon(), Points: 10, Ticks: 60}, nil)
	again := l.Extend(Earlier{ID: first.ID, Ticks: 60},
		Game{Table: marathon(), Points: 90, Ticks: 180, Continues: 1}, []byte("long"))
	same(t, "table", ids(l.Top(marathon())), []ID{other.ID, again.ID})
	same(t, "books", l.Books(Lifetime).Modes, []ModeBooks{{Mode: "marathon", Finished: 2, Played: 4 * time.Second}})
	_, status := l.Replay(first.ID)
	same(t, "the shorter replay", status, ReplayMissing)

	beside := l.Extend(Earlier{ID: other.ID, Ticks: 60, Stays: true},
		Game{Table: marathon(), Points: 20, Ticks: 120, Continues: 1}, nil)
	same(t, "table with a record that stays", ids(l.Top(marathon())), []ID{other.ID, again.ID, beside.ID})
	same(t, "its books", l.Books(Lifetime).Modes, []ModeBooks{{Mode: "marathon", Finished: 2, Played: 5 * time.Second}})
}

func TestReplaysOfRankedAndRecentGamesAreKept(t *testing.T) {
	journal := memoryJournal{}
	l := Resume(State{}, journal, noon)
	for i := range 100 {
		l.Finish(scoring(100-i), []byte{byte(i + 1)})
	}
	for id := ID(1); id <= 100; id++ {
		var want []byte
		if id <= rankedReplays || id > 100-recentReplays {
			want = []byte{byte(id)}
		}
		data, _ := l.Replay(id)
		same(t, "replay", data, want)
	}
	same(t, "replays in memory", len(journal), rankedReplays+recentReplays)
	for id := ID(1); id <= 3; id++ {
		l.DeleteScore(id)
		same(t, "whether the score that moved up has a replay", l.Top(marathon())[topSize-1].HasReplay, id < 3)
	}
}

func TestReadingDoesNotAllocate(t *testing.T) {
	l := New(noon)
	l.Finish(scoring(1), []byte{1})
	same(t, "allocations", testing.AllocsPerRun(100, func() {
		l.Tick()
		l.Top(marathon())
		l.Today(marathon())
		l.Replay(1)
		l.Balance()
		l.Lockout()
	}), 0)
}
