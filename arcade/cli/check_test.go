package cli

import (
	"log/slog"
	"os"
	"strings"
	"testing"
	"time"

	"bitfall/arcade/internal/scores"
	"bitfall/arcade/ledger"
	"bitfall/arcade/store"
	"bitfall/config"
	"bitfall/config/configtest"
)

func TestCheckNamesTheModesThatStartANewTable(t *testing.T) {
	defaults, err := os.ReadFile("../../cabinet.toml")
	if err != nil {
		t.Fatal(err)
	}
	a := &app{source: config.Source{Defaults: defaults, DataDir: t.TempDir()}}
	books, err := store.Open(a.source.DataDir, time.Now, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	const played = "cabinet.modes = ['mine', 'ultra']\nmodes.mine.base = 'marathon'\nmodes.ultra.hold = false\n"
	for _, name := range []string{"mine", "ultra"} {
		table := scores.KeyOf(configtest.Settings(t, played).Mode(name))
		books.Ledger().Finish(ledger.Game{Table: table, Players: 1, Points: 100}, nil)
	}
	if err := books.Close(); err != nil {
		t.Fatal(err)
	}
	for change, want := range map[string]string{
		"":                          "",
		"modes.mine.title = 'Ours'": "",
		"modes.mine.previews = 1":   "mode mine",
		"modes.ultra.previews = 1":  "mode ultra",
		"modes.sprint.previews = 1": "mode sprint",
	} {
		notes := strings.Join(a.newTableNotes(configtest.Settings(t, played+change)), "")
		if got := strings.TrimSuffix(notes, " "+scores.RestartedNote); got != want {
			t.Errorf("%q gives the notes %q, want one on %q", change, notes, want)
		}
	}
}
