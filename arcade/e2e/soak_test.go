//go:build soak

package e2e

import (
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade/devices/virtual"
	"bitfall/arcade/ledger"
)

const minute = 60 * second

// The simulated hours draw one frame in drawEvery, and use a cheap bot. Everything else runs on every tick.
const drawEvery = 307

func TestSoakSimulated(t *testing.T) {
	headless(t)
	t.Setenv("SDL_AUDIODRIVER", "dummy")
	length := 72 * time.Hour
	if testing.Short() {
		length = 6 * time.Hour
	}
	soak(t, newMachine(t, append(soakSettings(), "attract.skill = 2")...), length, 20*minute)
}

func TestSoakRealTime(t *testing.T) {
	if testing.Short() {
		t.Skip("takes 20 minutes")
	}
	onScreen(t)
	m := newMachine(t, append(soakSettings(), "timers.operator_seconds = 10", "attract.demo_seconds = 8")...)
	m.clock.realTime()
	soak(t, m, 20*time.Minute, 20*second)
}

func soakSettings() []string {
	return []string{
		"coins.free_play = false", "coins.continue = true", "cabinet.allow_exit = false", `attract.sound = "on"`,
	}
}

// holdings is what must not grow.
type holdings struct {
	ResidentMB, HeapMB          float64
	Textures, Goroutines, Files int
}

func measure(m *machine) holdings {
	debug.FreeOSMemory()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	files, err := os.ReadDir("/proc/self/fd")
	check(m, err)
	return holdings{
		statusMB(m, "self", "VmRSS"), float64(memory.HeapAlloc) / 1e6, m.Textures(), runtime.NumGoroutine(), len(files),
	}
}

func (h holdings) max(o holdings) holdings {
	return holdings{
		max(h.ResidentMB, o.ResidentMB), max(h.HeapMB, o.HeapMB),
		max(h.Textures, o.Textures), max(h.Goroutines, o.Goroutines), max(h.Files, o.Files),
	}
}

// soak alternates idle spells with visitors, and holds the peaks of the second half against those of the first.
func soak(t *testing.T, m *machine, length time.Duration, longestIdle int) {
	v := &visitors{machine: m, random: rand.New(rand.NewPCG(1, 2))}
	for i := range v.sticks {
		v.sticks[i] = m.plugIn(virtual.DragonRise())
	}
	var peaks [2]holdings
	visits, began := 0, m.clock.Now()
	for ; m.clock.Now()-began < length; visits++ {
		half := 2 * (m.clock.Now() - began) / length
		v.pass(v.random.IntN(longestIdle))
		v.visit()
		for waited := 0; !m.view.Screen.Attract(); waited += second {
			if v.pass(second); waited > 60*minute {
				t.Fatalf("visit %d left the cabinet on the %s screen", visits, m.view.Screen)
			}
		}
		peaks[half] = peaks[half].max(measure(m))
	}

	books := m.books.Ledger().Books(ledger.Lifetime)
	t.Logf("%d visits, %d coins, %d games\nfirst half  %+v\nsecond half %+v", visits, books.Coins, books.Games, peaks[0],
		peaks[1])
	if books.Coins != v.coins || books.Games == 0 || books.Crashes > 0 {
		t.Errorf("%d coins went in; the books are %+v", v.coins, books)
	}
	// The slack is for caches that fill as rarer screens are met.
	if a, b := peaks[0], peaks[1]; b.ResidentMB > a.ResidentMB+5 || b.HeapMB > a.HeapMB+2 ||
		b.Textures > a.Textures+a.Textures/4 || b.Goroutines > a.Goroutines+1 || b.Files > a.Files+2 {
		t.Error("something grew")
	}
}

// visitors work the sticks at random.
type visitors struct {
	*machine
	random *rand.Rand
	sticks [2]*virtual.Joystick
	coins  int
}

func (v *visitors) pass(frames int) {
	for range frames {
		v.blind = !v.clock.waits && v.view.Tick%drawEvery != 0
		v.run(1)
	}
}

func (v *visitors) press(seat, button int) {
	v.sticks[seat].Button(button, true)
	v.pass(2 + v.random.IntN(6))
	v.sticks[seat].Button(button, false)
	v.pass(3)
}

func (v *visitors) visit() {
	players, first := 1+v.random.IntN(2), v.random.IntN(2)
	for action := range 30 + v.random.IntN(200) {
		seat := (first + v.random.IntN(players)) % 2
		switch roll := v.random.IntN(200); {
		case action < 2 || roll < 2:
			v.press(seat, buttonCoin)
			v.coins++
			// Visitors who stray into the menu may have chosen the longest gap between coins.
			v.pass(second / 4)
		case roll < 14:
			v.press(seat, buttonStart)
		case roll < 15:
			v.sticks[seat].Detach()
			v.pass(v.random.IntN(second))
			v.sticks[seat] = v.plugIn(virtual.DragonRise())
		case roll < 16 && action%8 == 0:
			virtual.Key(sdl.SCANCODE_F2, true)
			virtual.Key(sdl.SCANCODE_F2, false)
		case roll < 110:
			v.sticks[seat].Hat(0, []uint8{sdl.HAT_LEFT, sdl.HAT_RIGHT, sdl.HAT_DOWN, sdl.HAT_UP}[roll%4])
			v.pass(1 + v.random.IntN(15))
			v.sticks[seat].Hat(0, sdl.HAT_CENTERED)
		default:
			v.press(seat, roll%4)
		}
	}
}
