package e2e

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade"
	"bitfall/arcade/devices/virtual"
	"bitfall/arcade/engine"
	"bitfall/arcade/host"
	"bitfall/arcade/internal/cabinettest"
	"bitfall/arcade/internal/goruntime"
)

const (
	benchWidth, benchHeight = 1920, 1080
	benchSize               = "1920x1080"
	benchFrames             = 20 * second
)

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// cpuTime is that of every thread of this process.
func cpuTime(tb testing.TB) time.Duration {
	var usage syscall.Rusage
	check(tb, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// onScreen has this process draw on an X server, with SDL's software renderer and the program's runtime.
func onScreen(tb testing.TB) {
	before := runtime.GOMAXPROCS(0)
	tb.Cleanup(func() { runtime.GOMAXPROCS(before) })
	goruntime.Tune()
	tb.Setenv("DISPLAY", cabinettest.StartScreen(tb, benchSize).Display)
	tb.Setenv("SDL_VIDEODRIVER", "x11")
	tb.Setenv("SDL_AUDIODRIVER", "dummy")
	tb.Setenv("SDL_FRAMEBUFFER_ACCELERATION", "0")
}

// BenchmarkFrame sets the cost of a frame of the demo, with its bot and sound, against a bare loop.
func BenchmarkFrame(b *testing.B) {
	onScreen(b)
	bare := bareLoop(b)
	m := newMachine(b, `attract.pages = ["demo"]`, `attract.sound = "on"`, "attract.demo_seconds = 60")
	m.clock.realTime()
	m.run(3 * second)

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	began, used := time.Now(), cpuTime(b)
	m.run(benchFrames)
	took, ours := time.Since(began), (cpuTime(b)-used)/benchFrames
	runtime.ReadMemStats(&after)

	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(bare), "bare-cpu-ms/frame")
	b.ReportMetric(milliseconds(ours), "cpu-ms/frame")
	b.ReportMetric(float64(ours)/float64(bare), "times-bare")
	b.ReportMetric(benchFrames/took.Seconds(), "frames/s")
	b.ReportMetric(float64(after.Mallocs-before.Mallocs)/benchFrames, "allocs/frame")
}

// bareLoop is the CPU time of a frame that only copies a background and 600 blended blocks.
func bareLoop(b *testing.B) time.Duration {
	const blocks, blockSize, columns, frames = 600, 32, 30, 5 * second
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	check(b, sdl.Init(sdl.INIT_VIDEO))
	defer sdl.Quit()
	window, err := sdl.CreateWindow("bare", 0, 0, benchWidth, benchHeight, sdl.WINDOW_FULLSCREEN_DESKTOP)
	check(b, err)
	defer func() { check(b, window.Destroy()) }()
	renderer, err := sdl.CreateRenderer(window, -1, sdl.RENDERER_SOFTWARE)
	check(b, err)
	defer func() { check(b, renderer.Destroy()) }()
	texture := func(format uint32, width, height int, blend sdl.BlendMode) *sdl.Texture {
		t, err := renderer.CreateTexture(format, sdl.TEXTUREACCESS_STATIC, int32(width), int32(height))
		check(b, err)
		check(b, t.UpdateRGBA(nil, slices.Repeat([]uint32{0xFF3060C0}, width*height), width))
		check(b, t.SetBlendMode(blend))
		return t
	}
	background := texture(sdl.PIXELFORMAT_RGB888, benchWidth, benchHeight, sdl.BLENDMODE_NONE)
	block := texture(sdl.PIXELFORMAT_ARGB8888, blockSize, blockSize, sdl.BLENDMODE_BLEND)

	clock, place, used := host.NewClock(), &sdl.Rect{W: blockSize, H: blockSize}, cpuTime(b)
	for frame := range time.Duration(frames) {
		clock.Sleep(frame*arcade.TickLength - clock.Now())
		sdl.PumpEvents()
		_ = renderer.Copy(background, nil, nil)
		for i := range int32(blocks) {
			place.X, place.Y = i%columns*blockSize, i/columns*blockSize
			_ = renderer.Copy(block, nil, place)
		}
		renderer.Present()
	}
	return (cpuTime(b) - used) / frames
}

// BenchmarkPress times key presses, made at random moments, to the end of the Present that shows them.
func BenchmarkPress(b *testing.B) {
	const presses = 200
	onScreen(b)
	m := newMachine(b, "gravity.still.unit = 'seconds_per_row'", "gravity.still.points = [[1, 60]]",
		"modes.marathon.gravity = 'still'")
	m.clock.realTime()
	m.tap(m.plugIn(virtual.DragonRise()), buttonStart, buttonStart)
	m.run(engine.ReadyTicks + second)

	game := m.view.Stations[0].Match.Game(0)
	last, _ := game.Piece()
	shown := make(chan time.Time, 1)
	m.afterPresent = func() {
		if piece, _ := game.Piece(); piece.X != last.X {
			last = piece
			shown <- time.Now()
		}
	}
	var lags []time.Duration
	var done atomic.Bool
	go func() {
		defer done.Store(true)
		random := rand.New(rand.NewPCG(1, 1))
		for i := range presses {
			time.Sleep(3*arcade.TickLength + time.Duration(random.Int64N(int64(arcade.TickLength))))
			key, pressed := []sdl.Scancode{sdl.SCANCODE_LEFT, sdl.SCANCODE_RIGHT}[i%2], time.Now()
			virtual.Key(key, true)
			lags = append(lags, (<-shown).Sub(pressed))
			virtual.Key(key, false)
		}
	}()
	for !done.Load() {
		m.run(1)
	}
	slices.Sort(lags)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(lags[0]), "least-ms")
	b.ReportMetric(milliseconds(lags[presses/2]), "median-ms")
	b.ReportMetric(milliseconds(lags[presses-1]), "worst-ms")
}

// BenchmarkBinary times the built program to its first picture on the X server, and weighs it
// after the attract show, and again after two people have played.
func BenchmarkBinary(b *testing.B) { measureBinary(b) }

func measureBinary(b *testing.B, toml ...string) {
	const starts = 9
	b.Setenv("SDL_FRAMEBUFFER_ACCELERATION", "0")
	s := newSite(b, benchSize, append(toml, `attract.sound = "on"`, "attract.demo_seconds = 15")...)
	framebuffer, err := os.Open(s.Framebuffer)
	check(b, err)
	defer func() { check(b, framebuffer.Close()) }()
	// One row from the middle of the screen, which is black until a frame arrives.
	row := make([]byte, 4*benchWidth)
	lit := func() bool {
		_, err := framebuffer.ReadAt(row, 4*benchWidth*benchHeight/2)
		check(b, err)
		return len(bytes.Trim(row, "\x00\xff")) > 0
	}

	var times []time.Duration
	for range starts {
		eventually(b, "a dark screen", func() bool { return !lit() })
		began, p := time.Now(), s.Launch()
		eventually(b, "a picture", lit)
		times = append(times, time.Since(began))
		p.Stop(syscall.SIGTERM)
	}
	slices.Sort(times)

	p := s.Launch()
	s.AwaitScreen("howto")
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(times[starts/2]), "first-frame-ms")
	b.ReportMetric(statusMB(b, fmt.Sprint(p.Cmd.Process.Pid), "VmHWM"), "attract-peak-MB")
	s.Keys("1", "2", "1", "2")
	eventually(b, "both games to end", func() bool { s.Keys("space", "q"); return len(s.GamesEnded()) == 2 })
	s.AwaitScreen("name")
	b.ReportMetric(statusMB(b, fmt.Sprint(p.Cmd.Process.Pid), "VmHWM"), "played-peak-MB")
	began := time.Now()
	p.Stop(syscall.SIGTERM)
	b.ReportMetric(milliseconds(time.Since(began)), "exit-ms")
}

// statusMB is one of the kernel's memory figures for a process, in millions of bytes.
func statusMB(tb testing.TB, pid, field string) float64 {
	status, err := os.ReadFile("/proc/" + pid + "/status")
	check(tb, err)
	_, rest, _ := strings.Cut(string(status), field+":")
	var kibibytes float64
	_, err = fmt.Sscan(rest, &kibibytes)
	check(tb, err)
	return kibibytes * 1024 / 1e6
}
