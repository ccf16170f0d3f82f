package cli

import (
	"context"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/cabinettest"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/status"
	"bitfall/arcade/store"
	"bitfall/arcade/text"
	"bitfall/config"
	"bitfall/internal/alloctest"
)

// A hubState is what becomes of a cabinet's hub just before its frames are measured.
type hubState struct {
	name   string
	signal syscall.Signal // 0 for a lone cabinet
}

func hubStates() []hubState {
	return []hubState{{"lone", 0}, {"up", syscall.SIGCONT}, {"stalled", syscall.SIGSTOP}, {"gone", syscall.SIGKILL}}
}

// frameCost is that of one frame of a player's game. The process's time includes the link's goroutines.
type frameCost struct {
	thread, process time.Duration
	allocations     float64
}

// frameMeter starts a game, slides its pieces about, and measures some of its frames.
type frameMeter struct {
	cabinet *arcade.Cabinet
	frames  int
	// ready says that the game may start. before is called as the measuring begins, and done after it.
	ready        func() bool
	before, done func()

	ticks, played int
	cost          frameCost
}

func (m *frameMeter) Observe(v *arcade.View) {
	const keyStart, keyLeft, keyRight = 30, 80, 79
	// Half as many frames go first, in which most of the visit's sprites are painted.
	warmUp := engine.ReadyTicks + max(engine.TicksPerSecond, m.frames/2)
	panel := m.cabinet.Panel()
	if m.ticks++; v.Screen != arcade.ScreenPlay {
		panel.Key(keyStart, m.ready() && m.ticks%20 < 10)
		return
	}
	panel.Key(keyStart, false)
	panel.Key(keyLeft, m.played%40 < 10)
	panel.Key(keyRight, m.played%40 >= 30)
	switch m.played++; m.played {
	case warmUp:
		m.before()
		m.cost.allocations = frameAllocations()
		m.cost.thread, m.cost.process = cpuTime(unix.CLOCK_THREAD_CPUTIME_ID), cpuTime(unix.CLOCK_PROCESS_CPUTIME_ID)
	case warmUp + m.frames:
		m.cost.thread = (cpuTime(unix.CLOCK_THREAD_CPUTIME_ID) - m.cost.thread) / time.Duration(m.frames)
		m.cost.process = (cpuTime(unix.CLOCK_PROCESS_CPUTIME_ID) - m.cost.process) / time.Duration(m.frames)
		m.cost.allocations = (frameAllocations() - m.cost.allocations) / float64(m.frames)
		m.done()
	}
}

func cpuTime(clock int32) time.Duration {
	var used unix.Timespec
	_ = unix.ClockGettime(clock, &used) // both clocks exist on Linux
	return time.Duration(used.Nano())
}

// frameAllocations counts those that the frame loop has made so far, and none of other goroutines or of the meter.
func frameAllocations() float64 {
	// A visit's sprites are painted once.
	return float64(alloctest.Under("bitfall/arcade.(*Loop)", "frameMeter", "serveQueue", "warmUpNext"))
}

// startHubProcess starts the real hub, and returns an invitation to it.
func startHubProcess(tb testing.TB) (*cabinettest.Process, string) {
	program, err := filepath.Abs("../../build/cli/bitfall-hub")
	cabinettest.Check(tb, err)
	build := exec.Command("go", "build", "-buildvcs=false", "-o", program, "bitfall/arcade/hub")
	if printed, err := build.CombinedOutput(); err != nil {
		tb.Fatalf("%v\n%s", err, printed)
	}
	dir := tb.TempDir()
	hub := cabinettest.Start(tb, exec.Command(program, "--listen=127.0.0.1:0", "--bus=127.0.0.1:0", "--data-dir", dir))
	cabinettest.Eventually(tb, "the hub", func() bool { return strings.Contains(hub.Printed.String(), "/tv\n") })
	printed, err := exec.Command(program, "invite", "--data-dir", dir).Output()
	cabinettest.Check(tb, err)
	words := strings.Fields(string(printed))
	return hub, words[len(words)-1]
}

// measureFrames runs a cabinet as the program does, with every feature of the venue, in real time.
func measureFrames(tb testing.TB, state hubState, size string, frames int) frameCost {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	tb.Setenv("DISPLAY", cabinettest.StartScreen(tb, size).Display)
	tb.Setenv("SDL_VIDEODRIVER", "x11")
	tb.Setenv("SDL_AUDIODRIVER", "dummy")
	defaults, err := os.ReadFile("../../cabinet.toml")
	cabinettest.Check(tb, err)
	a := &app{out: io.Discard, errOut: io.Discard, log: slog.New(slog.DiscardHandler)}
	a.source = config.Source{Defaults: defaults, File: "../../cabinet.toml", DataDir: tb.TempDir()}
	ctx, stop := context.WithTimeout(tb.Context(), 2*cabinettest.Patience)
	defer stop()

	var venue *link.Link
	meter := &frameMeter{frames: frames, done: stop, before: func() {}, ready: func() bool { return true }}
	if state.signal != 0 {
		hub, code := startHubProcess(tb)
		if Run([]string{"join", code, "--data-dir", a.source.DataDir}, defaults, "") != 0 {
			tb.Fatal("the cabinet did not join")
		}
		meter.ready = func() bool { return venue.Status().State == status.Connected }
		meter.before = func() { _ = hub.Cmd.Process.Signal(state.signal) }
	}
	books, err := store.Open(a.source.DataDir, time.Now, a.log)
	cabinettest.Check(tb, err)
	defer func() { _ = books.Close() }()
	keeper, first, err := config.Keep(a.source, a.log)
	cabinettest.Check(tb, err)
	defer keeper.Close()
	parts := arcade.Parts{
		Settings: first.Settings, Ledger: books.Ledger(), Keeper: keeper, Seed: 1, Log: a.log,
		Warnings: []func() []text.Message{books.Warnings},
	}
	options := machineOptions{
		dataDir: a.source.DataDir, observers: []arcade.Observer{meter},
		begin: func(c *arcade.Cabinet) { meter.cabinet, runtime.MemProfileRate = c, 1 },
	}
	venue = a.openVenue(&parts, &options, books, keeper, time.Now)
	defer venue.Close()
	cabinettest.Check(tb, runMachine(ctx, options, parts))
	if ctx.Err() != context.Canceled {
		tb.Fatalf("only %d frames were played", meter.played)
	}
	return meter.cost
}

func TestAJoinedCabinetsFramesAllocateNothing(t *testing.T) {
	// The runtime fills some caches of its own at random moments. What the frame loop allocates shows in every try.
	cost := frameCost{allocations: 1}
	for try := 0; try < 3 && cost.allocations > 0; try++ {
		cost = measureFrames(t, hubState{"gone", syscall.SIGKILL}, "320x240", 90)
	}
	if cost.allocations > 0 {
		t.Errorf("a frame makes %.3f allocations", cost.allocations)
	}
	if frameAllocations() == 0 {
		t.Error("the count has missed even those of starting a game")
	}
}

// BenchmarkJoinedFrame plays the same 20 seconds in each state, which is long enough to give up on a stalled hub.
func BenchmarkJoinedFrame(b *testing.B) {
	var lone frameCost
	for _, state := range hubStates() {
		b.Run(state.name, func(b *testing.B) {
			cost := measureFrames(b, state, "1920x1080", 20*engine.TicksPerSecond)
			if state.signal == 0 {
				lone = cost
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(cost.thread.Seconds()*1000, "frame-ms")
			b.ReportMetric(cost.process.Seconds()*1000, "process-ms/frame")
			b.ReportMetric(cost.allocations, "allocs/frame")
			if lone.thread > 0 {
				b.ReportMetric(float64(cost.thread)/float64(lone.thread), "times-lone")
			}
		})
	}
}
