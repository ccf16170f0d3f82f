package config

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/input"
)

const paid = "[audio]\nvolume = 10\n[coins]\nfree_play = false\n"

// rig plays the cabinet's part, on real files.
type rig struct {
	*testing.T
	source   Source
	keeper   *Keeper
	settings *arcade.Settings
	news     arcade.SettingsUpdate
}

func newRig(t *testing.T, text string) *rig {
	r := &rig{
		T: t, source: Source{Defaults: defaults(t), File: filepath.Join(t.TempDir(), FileName), DataDir: t.TempDir()},
	}
	r.save(text)
	t.Cleanup(r.off)
	return r
}

func started(t *testing.T, text string) *rig {
	t.Parallel()
	r := newRig(t, text)
	r.on()
	return r
}

func (r *rig) save(text string) { write(r, r.source.File, text) }

func (r *rig) data(name string) string { return filepath.Join(r.source.DataDir, name) }

func (r *rig) off() {
	if r.keeper != nil {
		r.keeper.Close()
		<-r.keeper.stopped
	}
}

func (r *rig) on() {
	r.Helper()
	r.off()
	var err error
	r.keeper, r.news, err = Keep(r.source, slog.New(slog.DiscardHandler))
	must(r, err)
	r.settings = r.news.Settings
}

func (r *rig) next() {
	r.Helper()
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if news, ok := r.keeper.Poll(); ok {
			r.news = news
			if news.Settings != nil {
				r.settings = news.Settings
			}
			return
		}
	}
	r.Fatal("no update came")
}

func (r *rig) menu(change func(*arcade.Settings)) {
	after := *r.settings
	after.Modes = slices.Clone(after.Modes)
	change(&after)
	r.keeper.Keep(r.settings, &after)
	r.settings = &after
}

// want checks the volume, that play is still paid, and that there is one problem for each part given.
func (r *rig) want(volume int, problems ...string) {
	r.Helper()
	if r.settings.Audio.Volume != volume || r.settings.Coins.FreePlay || len(r.news.Problems) != len(problems) {
		r.Fatalf("volume %d, free play %v, problems %q; want %d, paid, %q", r.settings.Audio.Volume,
			r.settings.Coins.FreePlay, r.news.Problems, volume, problems)
	}
	wantParts(r, strings.Join(r.news.Problems, "\n"), problems...)
}

func paidAt(volume string) string { return strings.Replace(paid, "10", volume, 1) }

func setVolume(volume int) func(*arcade.Settings) {
	return func(s *arcade.Settings) { s.Audio.Volume = volume }
}

func charge(s *arcade.Settings) { s.Coins.FreePlay = false }

func TestSavesAreFollowed(t *testing.T) {
	r := started(t, paid)
	r.save(paidAt("20"))
	r.next()
	r.want(20)
	for _, volume := range []int{30, 40} {
		write(t, r.source.File+".new", paidAt(strconv.Itoa(volume)))
		must(t, os.Rename(r.source.File+".new", r.source.File))
		r.next()
		r.want(volume)
	}
	r.keeper.Reload()
	if r.next(); r.news.Settings == nil {
		t.Error("Reload of an unchanged file gives no settings")
	}
}

func TestALinkIsFollowedToItsTarget(t *testing.T) {
	t.Parallel()
	r := newRig(t, paid)
	target := filepath.Join(t.TempDir(), "real.toml")
	must(t, errors.Join(os.Rename(r.source.File, target), os.Symlink(target, r.source.File)))
	r.on()
	write(t, target, paidAt("20"))
	r.next()
	r.want(20)
}

func TestAReplacedFolderIsFollowed(t *testing.T) {
	r := started(t, paid)
	must(t, os.Rename(filepath.Dir(r.source.File), filepath.Join(t.TempDir(), "old")))
	r.save(paidAt("20"))
	r.next()
	r.want(20)
}

func TestBrokenEditsLeaveTheSettingsAlone(t *testing.T) {
	for cause, spoil := range map[string]func(*rig){
		"cabinet.toml:2: audio.volume": func(r *rig) { r.save(paidAt("200")) },
		"empty":                        func(r *rig) { r.save("") },
		"no such file":                 func(r *rig) { must(r, os.Remove(r.source.File)) },
	} {
		t.Run(cause, func(t *testing.T) {
			r := started(t, paid)
			spoil(r)
			r.next()
			if r.want(10, cause); r.news.Settings != nil || r.news.LastGood {
				t.Errorf("got %+v", r.news)
			}
			r.on()
			if r.want(10, cause); !r.news.LastGood {
				t.Error("power-on does not say that it uses the last good copy")
			}
			r.save(paidAt("20"))
			r.next()
			if r.want(20); r.news.LastGood {
				t.Error("the mended file is not in use")
			}
		})
	}
}

func TestAHalfWrittenFileIsGivenTime(t *testing.T) {
	t.Parallel()
	r := newRig(t, paid)
	state, err := powerOn(r.source, slog.New(slog.DiscardHandler))
	must(t, err)
	w := worker{keeper: new(Keeper), state: state, watch: new(watch), settle: time.NewTimer(time.Hour)}
	r.save("audio.volume=20\ncoins.free_play=no\n")
	if w.readFile(false); w.keeper.fresh {
		t.Fatal("half a file was used at once")
	}
	if w.readFile(false); !w.keeper.fresh || w.keeper.update.Settings.Audio.Volume != 20 {
		t.Fatal("a file that stays short is never used")
	}
}

func TestWithNoGoodCopyOfThatFileTheErrorStands(t *testing.T) {
	r := started(t, paid)
	r.off()
	r.source.File += ".other"
	r.save("volume = 3")
	_, _, err := Keep(r.source, slog.New(slog.DiscardHandler))
	if _, ok := errors.AsType[*Error](err); !ok {
		t.Errorf("got %v, want an *Error", err)
	}
}

func TestAFoundFileThatComesAndGoes(t *testing.T) {
	if exists(systemFile) {
		t.Skip("this machine has a config of its own")
	}
	r := newRig(t, "")
	r.source.File = ""
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Chdir(t.TempDir())
	r.on()
	r.menu(charge)
	r.next()
	must(t, Init("", r.source.Defaults, "home"))
	r.next()
	r.want(60) // a new file's free_play = true is no edit of that key
	r.off()
	must(t, os.Remove(FileName))
	r.on()
	r.want(60, "no such file")
}

func TestNothingIsWrittenWithoutAChange(t *testing.T) {
	r := started(t, paid)
	r.menu(setVolume(50))
	r.off()
	files := []string{r.data(editsName), r.data(editsBackupName), r.source.lastGoodPath(r.source.File)}
	w := watch{}
	w.follow(files)
	r.on()
	r.keeper.Reload()
	r.next()
	r.off()
	if slices.Contains(w.stamps, nil) || w.changed() {
		t.Error("a file is missing, or was written again")
	}
	r.source.DataDir = filepath.Join(t.TempDir(), "unmade")
	if _, err := Load(r.source); err != nil || exists(r.source.DataDir) {
		t.Errorf("Load fails or writes: %v", err)
	}
}

func TestEveryMenuEditSurvivesARestart(t *testing.T) {
	r := started(t, "")
	binding, err := input.ParseBinding("button 7 on 0079:0006")
	must(t, err)
	before := r.settings
	r.menu(func(s *arcade.Settings) {
		s.Coins.FreePlay, s.Coins.CoinsPerCredit, s.Coins.Continue = false, 4, true
		s.Audio.Volume, s.Audio.Music, s.Audio.Effects = 1, 2, 3
		s.Attract.Sound, s.Cabinet.Modes = arcade.AttractSilent, []string{"ultra", "classic"}
		s.Modes[0].Curve, s.Modes[0].Rules.Gravity = s.Curves[0].Name, s.Curves[0].Paces
		d := &s.Display
		d.Rotation, d.Mirror, d.Overscan, d.Theme = 270, true, 5, arcade.Theme{Name: "pixel"}
		d.Grid, d.Scanlines, d.ReducedMotion = false, true, true
		s.Controls.Rumble = false
		s.Controls.Players[1].Bindings[input.Hold] = nil
		s.Controls.Cabinet[input.Service] = []input.Binding{binding}
	})
	want := r.settings
	r.on()
	if lost := differences(r.settings, want); len(lost) > 0 || len(differences(before, r.settings)) != 19 {
		t.Errorf("lost %v of %v", lost, differences(before, want))
	}
	if !slices.Equal(r.settings.Modes[0].Rules.Gravity, want.Curves[0].Paces) {
		t.Error("the mode has its curve's name, but not its speeds")
	}
}

func TestTheLastEditOfEachKeyWins(t *testing.T) {
	r := started(t, paid)
	r.menu(setVolume(50))
	r.menu(func(s *arcade.Settings) { s.Audio.Music = 5 })
	r.next()
	r.save("# another key\n" + paid + "continue = true")
	r.next()
	r.want(50)
	c, err := Load(r.source)
	must(t, err)
	wantParts(t, strings.Join(strings.Fields(report(t, c)), " "), "volume = 50 # menu")

	r.off()
	r.save(paidAt("20"))
	r.on()
	r.want(20)
	r.save(paid) // the old value does not bring the menu's back
	r.next()
	r.on()
	if r.want(10); r.settings.Audio.Music != 5 {
		t.Error("an edit of another key was lost")
	}
	r.save("audio.music_volume = 70\n" + paid) // adding a key counts, even with its default
	if r.next(); r.settings.Audio.Music != 70 {
		t.Error("the menu outlasts a later edit of the file")
	}
}

func TestAnUpdateIncludesEveryEarlierEdit(t *testing.T) {
	r := started(t, paid)
	for volume := 20; volume < 30; volume++ {
		r.keeper.Reload()
		time.Sleep(time.Duration(volume%5) * time.Millisecond)
		r.menu(setVolume(volume))
		r.next()
		r.want(volume)
	}
}

func TestEditsThatNoLongerFitAreDropped(t *testing.T) {
	r := started(t, paid+"[gravity.mine]\npoints = [1, 9]\n[modes.kids]\n")
	r.menu(func(s *arcade.Settings) {
		s.Audio.Volume, s.Mode("sprint").Curve, s.Mode("kids").Curve = 50, "mine", "20g"
		s.Controls.Players[0].Bindings[input.CW] = nil
	})
	r.off()
	r.save(paid + "[controls.player1]\nccw = []")
	r.on()
	r.want(50, `unknown curve "mine"`, "modes.kids.gravity", "without a control")
	if len(r.settings.Controls.Players[0].Bindings[input.CW]) == 0 {
		t.Error("player 1 cannot turn")
	}
	r.on()
	r.want(50)
}

func TestDamagedEditsAreSetAsideAndRestored(t *testing.T) {
	r := started(t, "")
	r.menu(charge)
	r.off()
	write(t, r.data(editsName), `{"version": 1, "ed`)
	r.on()
	r.want(80, "backup is in use")
	r.on()
	r.want(80)
	if aside, _ := filepath.Glob(r.data("menu-edits.damaged-*")); len(aside) != 1 ||
		contents(t, aside[0]) != `{"version": 1, "ed` {
		t.Errorf("set aside: %v", aside)
	}

	r.off()
	write(t, r.data(editsName), "")
	write(t, r.data(editsBackupName), "\x00\x00")
	for range 2 {
		r.on()
		wantParts(t, strings.Join(r.news.Problems, "\n"), "check the price")
	}
	r.menu(charge)
	r.next()
	r.want(80)
}

func TestEditsFromANewerVersionAreLeftAlone(t *testing.T) {
	t.Parallel()
	const newer = `{"version": 2, "edits": []}`
	r := newRig(t, paid)
	write(t, r.data(editsName), newer)
	r.on()
	r.menu(setVolume(50))
	r.next()
	if r.want(50, "newer"); contents(t, r.data(editsName)) != newer {
		t.Error("the file was replaced")
	}
}

func TestAnUnwritableFolderKeepsEditsInMemory(t *testing.T) {
	t.Parallel()
	r := newRig(t, paid)
	obstacle := r.data("file") // root ignores permissions, but not this
	write(t, obstacle, "")
	r.source.DataDir = filepath.Join(obstacle, "data")
	r.on()
	r.menu(setVolume(50))
	r.next()
	r.keeper.Reload()
	r.next()
	r.want(50, "cannot be saved")
	must(t, os.Remove(obstacle))
	r.next()
	r.want(50)
	r.on()
	r.want(50)
}

func TestVersion1EditsStillOpen(t *testing.T) {
	t.Parallel()
	r := newRig(t, paid)
	write(t, r.data(editsName), contents(t, "testdata/menu-edits-v1.json"))
	r.on()
	r.want(45)
	s := r.settings
	if !slices.Equal(s.Cabinet.Modes, []string{"classic", "versus"}) || s.Mode("classic").Curve != "handheld" ||
		s.Controls.Players[0].Bindings[input.Hold][0].String() != "button 5" {
		t.Errorf("got %+v", s)
	}
}

func TestLastGoodCopiesKeepTheirNames(t *testing.T) {
	const want = "/data/last-good/6278efe734d8.toml"
	if got := (Source{DataDir: "/data"}).lastGoodPath("/etc/bitfall/../bitfall/cabinet.toml"); got != want {
		t.Errorf("got %s, want %s, where earlier versions left it", got, want)
	}
}
