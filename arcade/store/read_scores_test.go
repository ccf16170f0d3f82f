package store

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"bitfall/arcade/ledger"
)

// Every window's table and every name's best are checked against a plain sort of all the games.
func TestWindowsAndPersonalBestsSurviveARestart(t *testing.T) {
	t.Parallel()
	dir, random := t.TempDir(), rand.New(rand.NewPCG(5, 0))
	c := start(t, dir)
	var all []ledger.Score
	for i := range 600 {
		c.now = noon().AddDate(0, 0, i/30-19)
		// One name fills the head of every table, and the rest lie far below it.
		points, name := 1000+random.IntN(1000), "TOP"
		if i%4 == 0 {
			points, name = random.IntN(1000), fmt.Sprint("N", random.IntN(60))
		}
		id := c.ledger.Finish(ledger.Game{Table: marathon(), Players: 1, Points: points}, nil).ID
		c.ledger.SetName(id, name)
		all = append(all, ledger.Score{Game: ledger.Game{Points: points}, ID: id, Name: name, Day: c.ledger.CurrentDay()})
	}
	slices.SortStableFunc(all, func(a, b ledger.Score) int { return cmp.Compare(b.Points, a.Points) })
	check := func(l *ledger.Ledger) {
		today := ledger.DayOf(noon())
		for _, window := range []ledger.Window{ledger.AllTime, ledger.ThisMonth, ledger.ThisWeek, ledger.ThisDay} {
			first, _ := window.Days(today)
			var got, want []ledger.ID
			seen := map[string]bool{}
			for _, score := range all {
				if (window == ledger.AllTime || score.Day >= first) && !seen[score.Name] {
					want, seen[score.Name] = append(want, score.ID), true
					if best, _ := l.BestOf(marathon(), score.Name); window == ledger.AllTime && best.ID != score.ID {
						t.Errorf("%s's best is game %d, not %d", score.Name, score.ID, best.ID)
					}
				}
			}
			for _, score := range l.Board(marathon(), window, today, true) {
				got = append(got, score.ID)
			}
			same(t, fmt.Sprint("window ", window), got, want[:min(len(want), 10)])
		}
	}
	check(c.ledger)
	c.stop()
	check(start(t, dir).ledger)
}
