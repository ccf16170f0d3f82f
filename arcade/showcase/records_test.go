package showcase_test

import (
	"slices"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
	"bitfall/arcade/showcase"
	"bitfall/config/configtest"
)

// paidLedger has a credit on the machine, and some unbeatable games by EVE in one mode.
func paidLedger(mode *arcade.Mode, games int) *ledger.Ledger {
	l := ledger.New(func() time.Time { return time.Date(2026, time.July, 1, 12, 0, 0, 0, time.UTC) })
	l.Coin(1)
	table := ledger.Table{Mode: mode.Name, Rules: replay.Fingerprint(&mode.Rules), Ranking: mode.Ranking}
	for range games {
		l.SetName(l.Finish(ledger.Game{Table: table, Players: 1, Points: 9_000_000, Completed: true}, nil).ID, "EVE")
	}
	return l
}

func TestRecordsAreRealOrCalledSamples(t *testing.T) {
	settings := configtest.Settings(t, "coins.free_play = false")
	marathon, ultra := settings.Mode("marathon"), settings.Mode("ultra")
	for _, test := range []struct {
		name, scene string
		mode        *arcade.Mode
		ledger      *ledger.Ledger
		samples     showcase.Samples
		best        string
	}{
		{"no ledger", "scores", nil, nil, showcase.SampleScores, "ACE"},
		{"coins but no scores", "scores", nil, paidLedger(marathon, 0), showcase.SampleScores, "ACE"},
		{"scores in a later mode", "scores", nil, paidLedger(ultra, 1), showcase.NoSamples, "EVE"},
		{"a mode that nobody has played", "scores", marathon, paidLedger(ultra, 1), showcase.NoSamples, ""},
		{"samples beside the menu", "select", nil, nil, showcase.SampleScores, "ACE"},
		{"scores beside the menu", "select", nil, paidLedger(marathon, 1), showcase.NoSamples, "EVE"},
		{"the visitor places", "name", nil, paidLedger(marathon, 1), showcase.SampleGame, "EVE"},
		{"the visitor cannot place", "name", nil, paidLedger(marathon, 10), showcase.SampleScores, "ACE"},
		{"no books", "books", nil, ledger.New(time.Now), showcase.SampleBooks, ""},
		{"books without scores", "books", nil, paidLedger(marathon, 0), showcase.NoSamples, ""},
		{"the menu's count of coins", "operator", nil, nil, showcase.SampleBooks, ""},
		{"a duel draws no table", "versus", nil, nil, showcase.NoSamples, "ACE"},
		{"no records on show", "title", nil, nil, showcase.NoSamples, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			request := showcase.Request{Scene: test.scene, Settings: settings, Mode: test.mode, Seed: 1, Ledger: test.ledger}
			view, samples, err := showcase.StageWithSamples(request, new(tickCounter))
			if err != nil {
				t.Fatal(err)
			}
			rows := view.Scores.Rows
			if table := view.Stations[0].Table; table != nil {
				rows = table.Rows
			}
			best := slices.Concat(rows, []arcade.ScoreRow{{}})[0].Name
			if samples != test.samples || best != test.best {
				t.Errorf("got %q headed by %q, want %q headed by %q", samples, best, test.samples, test.best)
			}
		})
	}
}
