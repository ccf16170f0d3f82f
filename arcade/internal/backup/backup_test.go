package backup

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"bitfall/arcade"
	"bitfall/arcade/store"
	"bitfall/config"
)

const (
	fixture = "testdata/v1" + Extension
	barTOML = `cabinet = {name = "THE ANCHOR", pin = "0042", modes = ["kids", "marathon"]}
coins.free_play = false
modes.kids = {base = "marathon", goal = "30 lines"}
`
)

// bar has one of everything, and the books of the first release.
func bar(t *testing.T) card {
	c := newCard(t, barTOML)
	write(t, c.File, barTOML+"display.theme = '"+c.beside("look")+"'\n")
	write(t, c.beside("look/theme.toml"), "# ours\n")
	write(t, c.beside("look/sounds/coin.wav"), "RIFF")
	write(t, c.beside("gamecontrollerdb.txt"), "# pads\n")
	write(t, c.beside("messages.en.toml"), "till.insert_coin = 'FEED ME'\n")
	write(t, c.DataDir+"/seats.json", read(t, "../../devices/testdata/seats-v1.json"))
	write(t, c.DataDir+"/bitfall.db", read(t, "../../store/testdata/v1/bitfall.db"))
	write(t, c.DataDir+"/clock.json", "this machine's alone")
	c.run(func(_ *store.Store, keeper *config.Keeper, before *arcade.Settings) {
		after := *before
		after.Coins.CoinsPerCredit, after.Audio.Volume = 3, 35
		keeper.Keep(before, &after)
	})
	return c
}

func wantBar(c card) {
	c.Helper()
	s := c.started()
	if s.Coins.FreePlay || s.Coins.CoinsPerCredit != 3 || s.Cabinet.PIN != "0042" || s.Mode("kids") == nil {
		c.Errorf("the cabinet runs on %+v and %+v", s.Cabinet, s.Coins)
	}
	got := []string{
		s.Language().Say("till.insert_coin"), read(c.T, s.Display.Theme.Dir+"/sounds/coin.wav"),
		read(c.T, c.Beside("gamecontrollerdb.txt")), read(c.T, c.DataDir+"/seats.json"),
	}
	want := []string{"FEED ME", "RIFF", "# pads\n", read(c.T, "../../devices/testdata/seats-v1.json")}
	if diff := cmp.Diff(want, got); diff != "" {
		c.Error(diff)
	}
}

func TestANewCardRunsAsTheOldOneDid(t *testing.T) {
	old := bar(t)
	path, want := old.backUp(), old.state()
	if os.Getenv("BITFALL_WRITE_FIXTURE") != "" {
		write(t, fixture, read(t, path))
	}
	must(t, os.RemoveAll(filepath.Dir(old.DataDir)))

	fresh := newCard(t, "")
	fresh.restore(path, Everything)
	if diff := cmp.Diff(want, fresh.state()); diff != "" {
		t.Error(diff)
	}
	for _, fresh.File = range []string{fresh.File, newCard(t, "").File, fresh.beside("missing.toml"), ""} {
		wantBar(fresh)
	}
	if exists(fresh.DataDir + "/clock.json") {
		t.Error("the old machine's clock came too")
	}

	third := newCard(t, "")
	third.restore(fresh.backUp(), Everything)
	must(t, os.RemoveAll(fresh.DataDir))
	wantBar(third)
}

func TestVersion1Restores(t *testing.T) {
	c, released := newCard(t, ""), newCard(t, "")
	c.restore(fixture, Everything)
	write(t, released.DataDir+"/bitfall.db", read(t, "../../store/testdata/v1/bitfall.db"))
	books := func(c card) string { books, _, _ := strings.Cut(c.state(), "\n}\n"); return books }
	if diff := cmp.Diff(books(released), books(c)); diff != "" {
		t.Error(diff)
	}
	wantBar(c)
}

func TestAReleasedFolderIsBackedUpWithoutItsConfig(t *testing.T) {
	old, fresh := newCard(t, ""), newCard(t, "")
	write(t, old.DataDir+"/bitfall.db", read(t, "../../store/testdata/v1/bitfall.db"))
	write(t, old.DataDir+"/menu-edits.json", read(t, "../../../config/testdata/menu-edits-v1.json"))
	write(t, old.DataDir+"/last-good/0123456789ab.toml", "coins.free_play = false\naudio.volume = 10\n")
	write(t, old.DataDir+"/menu-edits.json",
		strings.Replace(read(t, old.DataDir+"/menu-edits.json"), "/etc/bitfall", old.beside("gone"), 1))
	old.File = ""
	before := old.files()
	fresh.restore(old.backUp(), Everything)
	if diff := cmp.Diff(before, old.files()); diff != "" {
		t.Errorf("the backup changed the folder:\n%s", diff)
	}
	if s := fresh.started(); s.Coins.FreePlay || s.Audio.Volume != 45 || fresh.coins() != old.coins() {
		t.Errorf("free play is %v, the volume %d, and the credits %d", s.Coins.FreePlay, s.Audio.Volume, fresh.coins())
	}
}

func TestARunningCabinetIsBackedUpAndNotRestored(t *testing.T) {
	c, fresh := newCard(t, barTOML), newCard(t, "")
	c.run(func(books *store.Store, _ *config.Keeper, _ *arcade.Settings) {
		c.take(books, 4)
		fresh.restore(c.backUp(), Everything)
		if _, err := c.tryRestore(fixture, Everything); !errors.Is(err, ErrInUse) {
			t.Errorf("a restore under a running cabinet gave %v", err)
		}
		c.take(books, 1)
	})
	if c.coins() != 5 || fresh.coins() != 4 {
		t.Errorf("the cabinet has %d credits and its copy %d", c.coins(), fresh.coins())
	}
}

// sister has takings, menu settings and all the files that they are checked against.
func sister(t *testing.T) card {
	c := newCard(t, "coins.free_play = false\n")
	c.run(func(books *store.Store, keeper *config.Keeper, before *arcade.Settings) {
		after := *before
		after.Coins.CoinsPerCredit = 7
		keeper.Keep(before, &after)
		c.take(books, 2)
	})
	return c
}

func TestASisterKeepsItsMoneyAndARestoreCanBeUndone(t *testing.T) {
	c := sister(t)
	before := c.state()
	saved := c.restore(fixture, SettingsOnly)
	wantBar(c)
	if c.coins() != 2 {
		t.Errorf("the sister has %d credits", c.coins())
	}
	c.restore(fixture, Everything)
	wantBar(c)
	c.restore(saved, Everything)
	if diff := cmp.Diff(before, c.state()); diff != "" || exists(c.DataDir+"/seats.json") {
		t.Errorf("the undone restore left seats, or:\n%s", diff)
	}
}

func TestAFolderTooDamagedToBackUpIsKeptAndRestored(t *testing.T) {
	c := newCard(t, "[[[")
	write(t, c.DataDir+"/bitfall.db", "rubble")
	if saved := c.restore(fixture, Everything); read(t, saved+"/bitfall.db") != "rubble" {
		t.Error("the damaged database was not kept")
	}
	write(t, c.File, "")
	wantBar(c)
}

func TestAPowerCutAtAnyStepLeavesAWholeRestore(t *testing.T) {
	model, whole := sister(t), newCard(t, "")
	whole.restore(fixture, Everything)
	file, err := Open(fixture)
	must(t, err)
	defer file.Close()
	before, want, cut := model.state(), whole.state(), errors.New("power cut")
	var last card
	var saved string
	for moves := 0; ; moves++ {
		c := card{t, model.Source}
		c.DataDir = t.TempDir()
		must(t, os.CopyFS(c.DataDir, os.DirFS(model.DataDir)))
		must(t, file.Stage(c.Source, Everything))
		s, left := newSwap(c.Source, noon()), moves
		s.move = func(from, to string) error {
			left--
			if left < 0 {
				return cut
			}
			return os.Rename(from, to)
		}
		if _, err := s.finish(); !errors.Is(err, cut) {
			must(t, err)
			break
		}
		saved, err = Finish(c.Source, noon())
		must(t, err)
		if diff := cmp.Diff(want, c.state()); diff != "" || filepath.Ext(saved) != Extension {
			t.Fatalf("cut after %d moves, with %q saved:\n%s", moves, saved, diff)
		}
		last = c
	}
	last.restore(saved, Everything)
	if diff := cmp.Diff(before, last.state()); diff != "" {
		t.Error(diff)
	}
}

func TestLaterChangesToTheMachinesOwnConfigApply(t *testing.T) {
	c := newCard(t, "")
	c.restore(fixture, Everything)
	write(t, c.File, strings.Replace(string(c.Defaults), `pin = ""`, `pin = "7777"`, 1))
	if !strings.Contains(c.state(), `"pin": "7777"`) {
		t.Error("check does not show the new PIN")
	}
	c.run(func(_ *store.Store, keeper *config.Keeper, s *arcade.Settings) {
		if s.Cabinet.PIN != "7777" || s.Coins.FreePlay {
			t.Errorf("the PIN is %q, and free play %v", s.Cabinet.PIN, s.Coins.FreePlay)
		}
		write(t, c.File, "audio.volume = 5\n")
		c.eventually("the volume", func() bool {
			update, _ := keeper.Poll()
			return update.Settings != nil && update.Settings.Audio.Volume == 5
		})
	})
	write(t, c.File, "coins.free_play = true\naudio.volume = 5\n") // as it said before
	if s := c.started(); s.Coins.FreePlay || s.Cabinet.PIN != "7777" || s.Audio.Volume != 5 {
		t.Errorf("the cabinet runs on %+v and %+v", s.Cabinet, s.Coins)
	}
	must(t, os.Remove(c.Beside(config.FileName)))
	if s, err := config.Running(c.Source); err != nil || s.Coins.FreePlay {
		t.Errorf("without its restored config the cabinet gives free play, or %v", err)
	}
}

func TestTheVenuesMembershipMovesWithTheBooksAlone(t *testing.T) {
	old := newCard(t, "")
	beforeJoining := old.backUp()
	write(t, old.DataDir+"/venue.json", "the old card's")
	joined := old.backUp()
	for _, restore := range []struct {
		backup, want string
		scope        Scope
	}{
		{joined, "the old card's", Everything}, {joined, "its own", SettingsOnly}, {beforeJoining, "its own", Everything},
	} {
		c := newCard(t, "")
		write(t, c.DataDir+"/venue.json", "its own")
		c.restore(restore.backup, restore.scope)
		if got := read(t, c.DataDir+"/venue.json"); got != restore.want {
			t.Errorf("%+v left %q", restore, got)
		}
	}
}
