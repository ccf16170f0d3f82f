package arcade_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/input"
	"bitfall/arcade/replay"
)

// monitor is a display, a clock and a set of devices, all in simulated time.
type monitor struct {
	now time.Duration
	// refresh is the time between refreshes, which Present waits for; 0 is no vsync.
	refresh time.Duration
	// Drawing takes work, and up to jitter more; presenting takes copying.
	work, jitter, copying time.Duration
	random                *rand.Rand
	onTick                func(*arcade.View)
	drawError             error

	ticks, slept int
	polled       time.Duration
	frames       []frame
}

type frame struct {
	ticks int
	// lag is from reading the controls to showing the result.
	lag time.Duration
}

func newMonitor(hertz float64) *monitor {
	m := &monitor{now: time.Hour, work: 2 * time.Millisecond, jitter: time.Millisecond,
		random: rand.New(rand.NewPCG(1, 2))}
	if hertz > 0 {
		m.refresh = time.Duration(float64(time.Second) / hertz)
	}
	return m
}

func (m *monitor) Now() time.Duration { return m.now }

func (m *monitor) Sleep(d time.Duration) {
	m.slept++
	m.now += d + time.Duration(m.random.IntN(300))*time.Microsecond
}

func (m *monitor) Poll(*input.Panel) { m.polled, m.ticks = m.now, 0 }

func (*monitor) Rumble(int, float64, time.Duration) {}

func (m *monitor) Observe(v *arcade.View) {
	if m.ticks++; m.onTick != nil {
		m.onTick(v)
	}
}

func (m *monitor) Draw(*arcade.View) error {
	m.now += m.work + time.Duration(m.random.Int64N(int64(m.jitter)))
	return m.drawError
}

func (m *monitor) Present() {
	if m.now += m.copying; m.refresh > 0 {
		m.now += m.refresh - m.now%m.refresh
	}
	m.frames = append(m.frames, frame{m.ticks, m.now - m.polled})
}

// VSync claims to wait whether it does or not, as drivers do.
func (*monitor) VSync() bool { return true }

func (m *monitor) loop(r *rig) *arcade.Loop {
	return arcade.NewLoop(r.cabinet, arcade.Machine{Clock: m, Devices: m, Display: m})
}

// run plays for a while, and returns the ticks a second.
func (m *monitor) run(t *testing.T, loop *arcade.Loop, d time.Duration) float64 {
	t.Helper()
	began, ticks := m.now, 0
	for m.frames = nil; m.now-began < d; ticks += m.ticks {
		if err := loop.Frame(); err != nil {
			t.Fatal(err)
		}
	}
	return float64(ticks) / (m.now - began).Seconds()
}

const titleOnly = `attract.pages = ["title"]`

func TestAMonitorNearSixtyGetsOneLateTickAFrame(t *testing.T) {
	for _, hertz := range []float64{59.94, 60, 60.05, 119.88, 120} {
		m := newMonitor(hertz)
		loop := m.loop(newRig(t, titleOnly))
		m.run(t, loop, 30*time.Second)
		rate := m.run(t, loop, 10*time.Minute)
		if want := hertz / math.Round(hertz/60); math.Abs(rate-want) > 0.001 {
			t.Errorf("%v Hz: %.4f ticks a second; frames were dropped or doubled", hertz, rate)
		}
		for i, f := range m.frames {
			if f.ticks != 1 || f.lag > arcade.TickLength/2 {
				t.Fatalf("%v Hz: frame %d ran %d ticks, and read the controls %v early", hertz, i, f.ticks, f.lag)
			}
		}
	}
}

func TestTheGameRunsAtOneSpeedOnAnyMonitor(t *testing.T) {
	for _, hertz := range []float64{0, 24, 30, 50, 55, 75, 100, 144, 165} {
		for _, copying := range []time.Duration{0, 6 * time.Millisecond} {
			m := newMonitor(hertz)
			m.copying = copying
			if rate := m.run(t, m.loop(newRig(t, titleOnly)), 2*time.Minute); math.Abs(rate-60) > 0.05 {
				t.Errorf("%v Hz, %v to present: %.3f ticks a second", hertz, copying, rate)
			}
			if hertz == 0 && m.slept < len(m.frames)*99/100 {
				t.Errorf("slept in only %d of %d frames", m.slept, len(m.frames))
			}
		}
	}
}

func TestAFreezeIsNotMadeUp(t *testing.T) {
	for _, hertz := range []float64{0, 60, 75} {
		m := newMonitor(hertz)
		loop := m.loop(newRig(t, titleOnly))
		m.run(t, loop, 30*time.Second)
		m.now += 5 * time.Hour
		m.run(t, loop, time.Second)
		for _, f := range m.frames {
			if f.ticks != 1 {
				t.Fatalf("%v Hz: %d ticks in one frame", hertz, f.ticks)
			}
		}
	}
}

func TestAPanicInAGameIsRefundedAndRecorded(t *testing.T) {
	r := newRig(t, paid, "modes.marathon.credits = 2")
	r.insert(2)
	r.start(0, "marathon")
	r.reload(paid, "modes.marathon.credits = 5")
	match, m := r.station(0).Match, newMonitor(0)
	m.onTick = func(v *arcade.View) {
		if v.Screen == arcade.ScreenPlay {
			panic("a bug")
		}
	}
	m.run(t, m.loop(r), time.Second)
	r.wantScreen(arcade.ScreenTitle)
	r.wantCredits(2)
	if log := r.log.String(); !strings.Contains(log, "a bug") || !strings.Contains(log, "audit --replay 1") {
		t.Errorf("the log is %s", log)
	}
	recorded, err := replay.Decode(bytes.NewReader(r.journal.replays[1]))
	if err != nil || recorded.Length() != match.Steps() {
		t.Errorf("the replay does not reach the panic: %v", err)
	}
}

func TestAPanicThatWillNotClearEndsTheLoop(t *testing.T) {
	m := newMonitor(0)
	m.onTick = func(*arcade.View) { panic("a bug") }
	if err := m.loop(newRig(t)).Run(context.Background()); err == nil || !strings.Contains(err.Error(), "a bug") {
		t.Errorf("got %v", err)
	}
}

func TestAPanicOnTheFaultScreenStartsNoCabinet(t *testing.T) {
	r, m := newRig(t), newMonitor(0)
	r.cabinet.ShowFault("a broken config")
	m.onTick = func(*arcade.View) { panic("a bug") }
	if err := m.loop(r).Frame(); err != nil || !r.cabinet.Done() {
		t.Errorf("error %v, done %v", err, r.cabinet.Done())
	}
}

func TestALostPictureIsWaitedForButNotForEver(t *testing.T) {
	r, m := newRig(t, titleOnly), newMonitor(60)
	loop, lost := m.loop(r), errors.New("the monitor is gone")
	for range 3 {
		m.drawError = lost
		m.run(t, loop, 5*time.Second)
		m.drawError = nil
		m.run(t, loop, time.Second)
	}
	if logged := strings.Count(r.log.String(), "is gone"); logged != 3 || len(m.frames) < 59 {
		t.Errorf("logged %d times, and showed %d frames in the next second", logged, len(m.frames))
	}
	m.drawError = lost
	if err := loop.Run(context.Background()); !errors.Is(err, lost) {
		t.Errorf("got %v", err)
	}
}

func TestAFaultIsShownForTenSeconds(t *testing.T) {
	r, m := newRig(t), newMonitor(0)
	r.cabinet.ShowFault("what is wrong", "how to mend it")
	began := m.now
	if err := m.loop(r).Run(context.Background()); err != nil {
		t.Fatal(err)
	}
	if took := (m.now - began).Round(time.Second); took != 10*time.Second || len(r.view.Fault) != 2 {
		t.Errorf("showed %q for %v", r.view.Fault, took)
	}
}
