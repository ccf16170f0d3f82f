package arcade_test

import (
	"strings"
	"testing"

	"bitfall/arcade/internal/scores"
	"bitfall/arcade/ledger"
)

func TestAChangeThatStartsANewTableIsAnnounced(t *testing.T) {
	const own = "cabinet.modes = ['marathon', 'mine']\nmodes.mine.base = 'sprint'\n"
	r := newRig(t, own)
	play := func(mode string, games int) {
		for range games {
			table := scores.KeyOf(r.view.Settings.Mode(mode))
			r.ledger.Finish(ledger.Game{Table: table, Players: 1, Points: 100, Ticks: 100, Completed: true}, nil)
		}
	}
	check := func(config string, logged int, warned string) {
		t.Helper()
		r.reload(own + config)
		if got := strings.Count(r.log.String(), "new score table"); got != logged {
			t.Errorf("with %q, the log tells of %d new tables, want %d", config, got, logged)
		}
		got, _, _ := strings.Cut(strings.Join(r.view.Menu.Warnings, " "), " was changed, so it has a new score table")
		if got != warned {
			t.Errorf("with %q, the menu says %q, want it to name %q", config, r.view.Menu.Warnings, warned)
		}
	}
	r.tap(keyTest)
	check("modes.marathon.previews = 1", 0, "")
	check("", 0, "")
	play("marathon", 1)
	play("mine", 1)
	check("modes.marathon.title = 'Long'", 0, "")
	check("modes.marathon.previews = 1", 1, "Marathon")
	play("marathon", 1)
	check("modes.marathon.previews = 1\naudio.volume = 10", 1, "Marathon")
	check("", 1, "")
	check("modes.mine.ranking = 'score'", 2, "Mine")
	play("mine", 10)
	check("modes.mine.ranking = 'score'", 2, "")
}
