//go:build soak

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/google/go-cmp/cmp"
	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade"
	"bitfall/arcade/devices/virtual"
	"bitfall/arcade/input"
	"bitfall/arcade/ledger"
	"bitfall/arcade/store"
)

// weeks is a cabinet that is left on, with a calendar that the test can set.
type weeks struct {
	*machine
	stick *virtual.Joystick
	// poweredOn is the clock's reading at the start, and dateAtPowerOn the calendar's.
	poweredOn     time.Duration
	dateAtPowerOn time.Time
	// coins are those put in, by the local date.
	coins map[string]int
	// light is the brightness of the title, and moving how many of a second's frames differ from the one before.
	light  float64
	moving int
}

// TestSoakSevenWeeks runs every tick of 50 days. With -short it skips all but 31 minutes of each idle spell.
func TestSoakSevenWeeks(t *testing.T) {
	headless(t)
	t.Setenv("SDL_AUDIODRIVER", "dummy")
	berlin, err := time.LoadLocation("Europe/Berlin")
	check(t, err)
	w := &weeks{
		machine: newMachine(t, "coins.free_play = false", `attract.pages = ["title"]`),
		coins:   map[string]int{}, dateAtPowerOn: time.Date(2027, time.March, 20, 12, 0, 0, 0, berlin),
		// SDL's 32-bit counter of milliseconds reads 0 here.
		poweredOn: 1 << 33 * time.Millisecond,
	}
	w.clock.skipped, w.blind = w.poweredOn, true
	w.date = func() time.Time { return w.dateAtPowerOn.Add(w.uptime()) }
	w.stick = w.plugIn(virtual.DragonRise())
	w.coin()
	w.play(func() {})
	w.light, w.moving = w.watchTitle()

	summer := time.Date(2027, time.March, 28, 3, 0, 0, 0, berlin).Sub(w.dateAtPowerOn)
	w.idleUntil(summer - 4*time.Second)
	w.coin()
	w.play(func() {})
	w.coin()
	w.play(func() {})
	if hours := w.books.Ledger().Books(ledger.Lifetime).Hours; hours[1].Coins != 1 || hours[3].Coins != 1 {
		t.Errorf("around the change to summer time the hours are %v", hours[:4])
	}

	w.crossWithACoin(1 << 31 * time.Millisecond)
	// The calendar loses its battery, is set far ahead, and is put right.
	for _, years := range []int{-57, 70, -13} {
		w.coin()
		w.play(func() { w.dateAtPowerOn = w.dateAtPowerOn.AddDate(years, 0, 0) })
	}
	w.crossWithACoin(1 << 32 * time.Millisecond)

	books, booked := w.books.Ledger().Books(ledger.Lifetime), map[string]int{}
	for _, day := range books.Days {
		booked[day.Day.String()] = day.Coins
	}
	if diff := cmp.Diff(w.coins, booked); diff != "" {
		t.Errorf("coins by day (-put in +booked):\n%s", diff)
	}
	if ran := time.Duration(w.view.Tick/second) * time.Second; (books.Powered - ran).Abs() > time.Second {
		t.Errorf("powered for %v, but the books say %v", ran, books.Powered)
	}
	t.Logf("%d ticks in %.1f days; %d coins, %d games", w.view.Tick, w.uptime().Hours()/24, books.Coins, books.Games)
}

func (w *weeks) uptime() time.Duration { return w.clock.Now() - w.poweredOn }

func (w *weeks) coin() {
	w.coins[w.date().Format(time.DateOnly)]++
	w.tap(w.stick, buttonCoin)
}

// crossWithACoin has both kinds of coin switch closed at the moment when a counter overflows.
func (w *weeks) crossWithACoin(uptime time.Duration) {
	w.idleUntil(uptime - time.Second)
	for w.uptime() < uptime-2*arcade.TickLength {
		w.run(1)
	}
	for _, closed := range []bool{true, false} {
		w.stick.Button(buttonCoin, closed)
		virtual.Key(sdl.SCANCODE_6, closed)
		w.run(4)
	}
	w.coins[w.date().Format(time.DateOnly)] += 2
	w.play(func() {})
	w.play(func() {})
}

// play runs one game, in which something happens after three seconds, and waits for the title.
func (w *weeks) play(meanwhile func()) {
	w.Helper()
	w.tap(w.stick, buttonStart, buttonStart)
	tick, began := w.view.Tick, w.uptime()
	w.run(3 * second)
	meanwhile()
	w.run(5 * second)
	ticks, took := w.view.Tick-tick, w.uptime()-began
	if w.view.Screen != arcade.ScreenPlay || ticks != 8*second || took.Round(time.Second) != 8*time.Second {
		w.Fatalf("%v: 8 s of play ran %d ticks in %v, to the %s screen", w.date(), ticks, took, w.view.Screen)
	}
	w.until(arcade.ScreenGameOver, minute, func() { w.tap(w.stick, buttonDrop) })
	w.until(arcade.ScreenTitle, 5*minute, w.idle)
	scores := w.books.Ledger()
	if today := scores.Today(scores.Tables()[0]); len(today) == 0 || today[0].Day != ledger.DayOf(w.date()) {
		w.Errorf("%v: today's table is %v", w.date(), today)
	}
}

// idleUntil leaves the cabinet alone. It must dim, write nothing, keep moving, and wake as bright as it was.
func (w *weeks) idleUntil(uptime time.Duration) {
	w.Helper()
	w.coin()
	files := w.settledFiles()
	if w.run(29 * minute); w.view.Dimmed {
		w.Errorf("%v: dimmed too soon", w.date())
	}
	w.run(2 * minute)
	w.hurry(uptime - 10*time.Second)
	light, moving := w.watchTitle()
	if share := light / w.light; share < 0.3 || share > 0.5 || moving < w.moving/2 {
		w.Errorf("%v: %.0f%% as bright, and %d frames a second move, of %d", w.date(), 100*share, moving, w.moving)
	}
	if diff := cmp.Diff(files, w.files()); diff != "" {
		w.Errorf("%v: written while idle:\n%s", w.date(), diff)
	}
	w.tap(w.stick, buttonCCW)
	if light, _ := w.watchTitle(); light < 0.8*w.light {
		w.Errorf("%v: only %.0f%% as bright after a press", w.date(), 100*light/w.light)
	}
	for w.uptime() < uptime {
		w.run(1)
	}
}

// hurry runs the ticks of an idle cabinet without polling its devices, which takes most of a blind frame.
func (w *weeks) hurry(uptime time.Duration) {
	for ; !testing.Short() && w.uptime() < uptime; w.clock.skipped += arcade.TickLength {
		w.Observe(w.cabinet.Tick(input.Frame{}))
	}
	w.clock.skipped = w.poweredOn + uptime
}

// watchTitle draws for a second, so that the scenery is in place, and measures the next.
func (w *weeks) watchTitle() (light float64, moving int) {
	var last *image.RGBA
	for frame := range 2 * second {
		picture := w.picture()
		if frame >= second && !bytes.Equal(picture.Pix, last.Pix) {
			moving++
		}
		last = picture
	}
	for i, value := range last.Pix {
		if i%4 < 3 {
			light += float64(value)
		}
	}
	return light, moving
}

// settledFiles waits, in real time, for the last coin to reach the backup.
func (w *weeks) settledFiles() map[string]string {
	want, copied := w.books.Ledger().Books(ledger.Lifetime).Coins, w.TempDir()
	eventually(w, "the backup", func() bool {
		time.Sleep(time.Second)
		var report bytes.Buffer
		var got audit
		backup, err := os.ReadFile(filepath.Join(w.dir, "backup.db"))
		check(w, os.WriteFile(filepath.Join(copied, "bitfall.db"), backup, 0o600))
		return err == nil && store.Audit(&report, copied, store.JSON, w.date()) == nil &&
			json.Unmarshal(report.Bytes(), &got) == nil && got.Coins == want
	})
	return w.files()
}

func (w *weeks) files() map[string]string {
	entries, err := os.ReadDir(w.dir)
	check(w, err)
	files := map[string]string{}
	for _, entry := range entries {
		info, err := entry.Info()
		check(w, err)
		files[entry.Name()] = fmt.Sprint(info.Size(), info.ModTime())
	}
	return files
}
