package clock

import (
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"testing"
	"time"

	"bitfall/arcade/internal/schedule"
)

func noon() time.Time { return time.Date(2027, time.March, 14, 12, 0, 0, 0, time.UTC) }

// A computer is a machine whose clock the test moves, with a cabinet's Clock on it.
type computer struct {
	*testing.T
	*Clock
	dir                  string
	time                 time.Time
	up                   time.Duration
	boots                int
	networked, noBattery bool
	stop                 func()
}

func newComputer(t *testing.T) *computer {
	c := &computer{T: t, dir: t.TempDir(), stop: func() {}}
	t.Cleanup(func() { c.stop() })
	return c
}

// restart starts the program again, and boot the machine too.
func (c *computer) restart() {
	c.stop()
	c.stop = func() {}
	if c.Clock != nil { // stop waits only a moment, and the test's machine may be busy
		for c.file.path != "" && newFile(c.dir).read() != c.stored {
			time.Sleep(time.Millisecond)
		}
	}
	c.Clock = Open(c.dir, Machine{
		Now: func() time.Time { return c.time }, Uptime: func() time.Duration { return c.up },
		Networked: func() bool { return c.networked }, Boot: strconv.Itoa(c.boots), KeepsTime: !c.noBattery,
		Built: noon().AddDate(0, -1, 0),
	})
	c.stop = c.KeepChanges(slog.New(slog.DiscardHandler))
}

func (c *computer) boot(at time.Time) {
	c.time, c.up, c.boots = at, time.Second, c.boots+1
	c.restart()
}

func (c *computer) pass(d time.Duration) { c.time, c.up = c.time.Add(d), c.up+d }

func (c *computer) want(now, newestRecord time.Time, doubt schedule.Doubt) {
	c.Helper()
	if got := c.Check(newestRecord).Doubt; got != doubt || !c.Now().Equal(now) {
		c.Fatalf("it is %v with doubt %d, want %v with %d", c.Now(), got, now, doubt)
	}
}

func TestACorrectionLasts(t *testing.T) {
	c := newComputer(t)
	c.boot(noon())
	c.want(noon(), noon(), schedule.NoDoubt)
	if files, _ := os.ReadDir(c.dir); len(files) > 0 {
		t.Errorf("a clock that nobody set wrote %v", files)
	}
	c.Set(noon().Add(time.Hour))
	c.boot(noon().AddDate(0, 0, 1))
	c.want(noon().Add(25*time.Hour), noon(), schedule.NoDoubt)
	c.Reset()
	c.restart()
	c.want(c.time, noon(), schedule.NoDoubt)
}

func TestACorrectionGivesWayToATrueTime(t *testing.T) {
	lost := time.Date(2010, time.January, 1, 0, 0, 0, 0, time.UTC)
	for name, mend := range map[string]func(*computer){
		"a time server":       func(c *computer) { c.time, c.networked = noon(), true },
		"the date command":    func(c *computer) { c.time = noon() },
		"the firmware's menu": func(c *computer) { c.boot(noon()) },
	} {
		t.Run(name, func(t *testing.T) {
			c := newComputer(t)
			c.boot(lost)
			c.want(lost, time.Time{}, schedule.Impossible)
			c.Set(noon())
			c.want(noon(), noon(), schedule.NoDoubt)
			mend(c)
			c.want(noon(), noon(), schedule.NoDoubt)
		})
	}
}

func TestACorrectionOfANetworkedClockIsMeant(t *testing.T) {
	c := newComputer(t)
	c.networked = true
	c.boot(noon())
	c.Set(noon().Add(10 * time.Minute))
	c.boot(noon())
	c.want(noon().Add(10*time.Minute), noon().AddDate(9, 0, 0), schedule.NoDoubt)
}

func TestAClockThatWentBackIsDoubtedUntilSet(t *testing.T) {
	c, newest := newComputer(t), noon().Add(3*time.Hour)
	c.boot(noon())
	c.want(noon(), noon().Add(time.Minute), schedule.NoDoubt)
	c.want(noon(), newest, schedule.WentBack)
	c.pass(4 * time.Hour)
	c.restart()
	c.want(c.time, newest, schedule.WentBack)
	c.Set(c.time)
	c.want(c.time, newest, schedule.NoDoubt)
}

func TestADateFarAheadIsImpossible(t *testing.T) {
	c := newComputer(t)
	c.boot(time.Date(2165, time.January, 1, 0, 0, 0, 0, time.UTC))
	c.want(c.time, noon(), schedule.Impossible)
}

func TestAMachineWithNoBatteryIsDoubtedAtEachPowerOn(t *testing.T) {
	c := newComputer(t)
	c.noBattery = true
	c.boot(noon())
	c.want(noon(), noon(), schedule.Unset)
	c.Set(noon())
	c.restart()
	c.want(noon(), noon(), schedule.NoDoubt)
	c.boot(noon())
	c.want(noon(), noon(), schedule.Unset)
	c.networked = true
	c.want(noon(), noon(), schedule.NoDoubt)
}

func TestNoFlippedBitMovesTheClockUnnoticed(t *testing.T) {
	stored, err := os.ReadFile("testdata/clock-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	read := func(content []byte) correction {
		if err := os.WriteFile(filepath.Join(dir, fileName), content, 0o644); err != nil {
			t.Fatal(err)
		}
		return newFile(dir).read()
	}
	want := correction{Offset: 3600, MachineTime: noon().Unix(), Boot: "1"}
	if got := read(stored); got != want {
		t.Fatalf("the fixture reads %+v", got)
	}
	for i := range stored {
		flipped := slices.Clone(stored)
		flipped[i] ^= 1
		if got := read(flipped); got != want && !got.Lost {
			t.Errorf("%s reads %+v", flipped, got)
		}
	}
}

func TestWhichMachinesKeepTime(t *testing.T) {
	sys := t.TempDir()
	want := func(keeps bool, file, content string) {
		t.Helper()
		path := filepath.Join(sys, file)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil || os.WriteFile(path, []byte(content), 0o644) != nil {
			t.Fatal("cannot write", path)
		}
		if keepsTime(sys, noon()) != keeps {
			t.Errorf("with %s %q, keeping time is not %v", file, content, keeps)
		}
	}
	want(true, "firmware/acpi", "")
	want(false, "firmware/devicetree/base", "")
	want(false, "class/rtc/rtc0/since_epoch", "31\n")
	want(true, "class/rtc/rtc0/since_epoch", strconv.FormatInt(noon().Unix(), 10)+"\n")
}

func TestTheBuildsDateIsItsCommits(t *testing.T) {
	info := &debug.BuildInfo{Settings: []debug.BuildSetting{{Key: "vcs.time", Value: "2027-03-15T12:00:00Z"}}}
	if got := builtAt(info); !got.Equal(noon()) || builtAt(nil).Year() != 2026 {
		t.Errorf("built at %v", got)
	}
}

func TestEveryZoneIsAFewPressesAway(t *testing.T) {
	initials, zones := map[byte]int{}, map[string]string{}
	for _, country := range readCountries(ThisMachine().ZoneDir) {
		initials[country.Name[0]]++
		zones[country.Name] = country.Zones[0].Location.String()
	}
	for initial, countries := range initials {
		if initial < 'A' || initial > 'Z' || countries > 36 {
			t.Errorf("%d countries under %q", countries, initial)
		}
	}
	for country, want := range map[string]string{
		"Germany": "Europe/Berlin", "United Kingdom": "Europe/London", "United States": "America/New_York", "UTC": "UTC",
	} {
		if zones[country] != want {
			t.Errorf("%s leads to %q; is tzdata installed?", country, zones[country])
		}
	}
}
