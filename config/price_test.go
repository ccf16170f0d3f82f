package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"bitfall/arcade"
)

const dear = paid + "coins_per_credit = 12\n[cabinet]\npin = \"1234\"\n"

func (r *rig) wantPrice(coins int, problems ...string) {
	r.Helper()
	r.want(r.settings.Audio.Volume, problems...)
	if got := r.settings.Coins.CoinsPerCredit; got != coins {
		r.Fatalf("a credit costs %d, want %d", got, coins)
	}
}

func (r *rig) wantFree() {
	r.Helper()
	if !r.settings.Coins.FreePlay || len(r.news.Problems) > 0 {
		r.Fatalf("free play is %v, with problems %q", r.settings.Coins.FreePlay, r.news.Problems)
	}
}

func chargeFour(s *arcade.Settings) { s.Coins.FreePlay, s.Coins.CoinsPerCredit = false, 4 }

// chargedInTheMenu returns a stopped cabinet whose price is in its edits alone.
func chargedInTheMenu(t *testing.T) *rig {
	r := started(t, "[audio]\nvolume = 10\n")
	r.menu(chargeFour)
	r.off()
	return r
}

func TestNoCutOfTheFileChangesThePrice(t *testing.T) {
	r := started(t, dear)
	for size := range len(dear) - len("\n") {
		r.off()
		r.save(dear[:size])
		r.on()
		r.wantPrice(12, FileName)
		if r.settings.Cabinet.PIN != "1234" || contents(t, r.source.lastGoodPath(r.source.File)) != dear && size > 0 {
			t.Fatalf("a cut at %d loses the PIN or the last good copy", size)
		}
	}
}

const priced = paid + `currency = "EUR"
coin_value = 50
bonus = ["3 for 2"]
free_hours = ["Sun 10:00-12:00"]
[cabinet]
time_zone = "Asia/Tokyo"
[modes.master]
credits = 3
`

// wantPriced checks every key of priced.
func (r *rig) wantPriced(what string) {
	r.Helper()
	want, got := priceOf(parsed(r.T, priced)).Values, priceOf(&Config{Settings: r.settings}).Values
	if diff := cmp.Diff(want, got); diff != "" || got["modes.master.credits"] != "3" || got["cabinet.time_zone"] == "" {
		r.Fatalf("%s changes the price:\n%s", what, diff)
	}
}

func TestNoCutOfTheFileChangesMoneyHoursOrAModesPrice(t *testing.T) {
	r := started(t, priced)
	for size := len(paid); size < len(priced)-len("\n"); size += 3 {
		r.off()
		r.save(priced[:size])
		r.on()
		r.wantPriced(fmt.Sprint("a cut at ", size))
	}
}

func TestLosingTheEditsChangesNoMoneyHoursOrAModesPrice(t *testing.T) {
	r, want := started(t, "coins.free_hours = ['Mon-Sun']\n"), parsed(t, priced).Settings
	r.menu(func(s *arcade.Settings) {
		s.Modes = slices.Clone(s.Modes)
		s.Coins, s.Cabinet.TimeZone, s.Mode("master").Credits = want.Coins, want.Cabinet.TimeZone, 3
	})
	r.off()
	r.on()
	r.wantPriced("a restart")
	r.off()
	must(t, errors.Join(os.Remove(r.data(editsName)), os.Remove(r.data(editsBackupName))))
	c, err := Load(r.source)
	must(t, err)
	r.settings = c.Settings
	r.wantPriced("losing the edits, as check sees it,")
	r.on()
	r.wantPriced("losing the edits")
}

func TestFreePlayMustBeAskedForByName(t *testing.T) {
	r := started(t, dear)
	r.save("[audio]\nvolume = 20\n")
	r.next()
	r.wantPrice(12, "free_play = true")
	c, err := Load(r.source)
	must(t, err)
	wantParts(t, strings.Join(strings.Fields(report(t, c)), " "), "free_play = false # the last price known")
	wantParts(t, strings.Join(c.Damage(), ""), "the price is gone")

	r.save("[coins]\nfree_play = true\n")
	r.next()
	r.wantFree()
	r.off()
	r.save("# the defaults\n")
	r.on()
	r.wantFree()
}

func TestTheMenuLeadsBackToFreePlay(t *testing.T) {
	r := started(t, dear)
	r.off()
	r.save("[audio]\nvolume = 10\n")
	r.on()
	r.menu(func(s *arcade.Settings) { s.Coins.FreePlay = true })
	r.on()
	r.wantFree()
}

func TestAnEditMayDropAPriceKey(t *testing.T) {
	r := started(t, dear)
	r.off()
	r.save(strings.Replace(dear, "coins_per_credit = 12\n", "", 1))
	r.on()
	r.wantPrice(1)
}

func TestThePriceOutlivesTheFileAndItsCopy(t *testing.T) {
	for name, spoil := range map[string]func(*rig){
		"copy gone":   func(r *rig) { must(r, os.Remove(r.source.lastGoodPath(r.source.File))) },
		"copy cut":    func(r *rig) { write(r, r.source.lastGoodPath(r.source.File), "[audio]\n") },
		"file broken": func(r *rig) { write(r, r.source.lastGoodPath(r.source.File), "[audio]\n"); r.save("[") },
	} {
		t.Run(name, func(t *testing.T) {
			r := started(t, dear)
			r.off()
			r.save("[audio]\n")
			spoil(r)
			r.on()
			if c := r.settings.Coins; c.FreePlay || c.CoinsPerCredit != 12 || !r.keeper.Recovered() {
				t.Fatalf("got %+v, recovered %v", c, r.keeper.Recovered())
			}
			r.off()
			r.save("coins.free_play = true")
			r.on()
			r.wantFree()
		})
	}
}

func TestAVanishedFileDoesNotLetAFreeOneIn(t *testing.T) {
	r, home := newRig(t, ""), t.TempDir()
	r.source.File = ""
	t.Setenv("XDG_CONFIG_HOME", home)
	t.Chdir(t.TempDir())
	write(t, filepath.Join(home, "bitfall", FileName), "coins.free_play = true")
	write(t, FileName, dear)
	r.on()
	r.off()
	must(t, os.Remove(FileName))
	r.on()
	r.wantPrice(12, "last one known")
}

func TestEditsThatStillParseAreNotBelieved(t *testing.T) {
	for _, slip := range [][2]string{
		{`"edits"`, `"edhts"`}, {`"value"`, `"valud"`}, {"free_play", "free_plax"}, {`"false"`, `"falsd"`}, {`"4"`, `"0"`},
	} {
		for _, name := range []string{editsName, editsBackupName} {
			for _, priceKept := range []bool{true, false} { // the first release kept none
				t.Run(name+slip[1], func(t *testing.T) {
					r := chargedInTheMenu(t)
					write(t, r.data(name), strings.Replace(contents(t, r.data(name)), slip[0], slip[1], 1))
					if !priceKept {
						must(t, os.Remove(r.data(priceName)))
					}
					for boot := range 2 {
						r.on()
						c, recovered := r.settings.Coins, r.keeper.Recovered()
						if c.FreePlay || c.CoinsPerCredit != 4 || boot == 0 && name == editsName && !recovered {
							t.Fatalf("boot %d: %+v, recovered %v, %q", boot, c, recovered, r.news.Problems)
						}
					}
					if r.off(); contents(t, r.data(editsName)) != contents(t, r.data(editsBackupName)) {
						t.Error("the two files still differ")
					}
				})
			}
		}
	}
}

func TestDeletingTheEditsForgetsAllButThePrice(t *testing.T) {
	r := chargedInTheMenu(t)
	r.on()
	r.menu(setVolume(50))
	r.off()
	must(t, errors.Join(os.Remove(r.data(editsName)), os.Remove(r.data(editsBackupName))))
	r.on()
	r.want(10, "last one known")
	r.on()
	r.wantPrice(4)
}

func TestDeletingTheEditsLeavesTheFileItsSay(t *testing.T) {
	r := started(t, dear)
	r.menu(setVolume(50))
	r.off()
	must(t, os.Remove(r.data(editsName)))
	r.save("coins.free_play = true")
	r.on()
	r.wantFree()
}

func TestVersion1PriceStillOpens(t *testing.T) {
	t.Parallel()
	r := newRig(t, "[audio]\n")
	write(t, r.data(priceName), contents(t, "testdata/price-v1.json"))
	r.on()
	r.wantPrice(4, "last one known")
}
