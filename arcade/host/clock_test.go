//go:build linux

package host

import (
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestSignalsDoNotCutASleepShort(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	sleeper := unix.Gettid()
	done := make(chan struct{})
	defer close(done)
	go func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(time.Millisecond):
				_ = unix.Tgkill(os.Getpid(), sleeper, unix.SIGURG)
			}
		}
	}()
	clock := NewClock()
	for _, want := range []time.Duration{-time.Hour, 0, 100 * time.Microsecond, 30 * time.Millisecond} {
		before := clock.Now()
		clock.Sleep(want)
		if slept := clock.Now() - before; slept < want {
			t.Errorf("asked for %v, slept %v", want, slept)
		}
	}
}

// BenchmarkSleep reports how late the clock wakes, beside Go's own sleep.
func BenchmarkSleep(b *testing.B) {
	const span = 4300 * time.Microsecond
	clock := NewClock()
	for name, sleep := range map[string]func(time.Duration){"clock": clock.Sleep, "time": time.Sleep} {
		b.Run(name, func(b *testing.B) {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			var late []time.Duration
			for b.Loop() {
				before := clock.Now()
				sleep(span)
				late = append(late, clock.Now()-before-span)
			}
			slices.Sort(late)
			b.ReportMetric(float64(late[len(late)/2].Microseconds()), "median-µs-late")
		})
	}
}
