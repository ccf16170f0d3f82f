package audio

import (
	"runtime"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"bitfall/arcade"
)

func cpuTime(b *testing.B) time.Duration {
	var usage unix.Rusage
	must(b, unix.Getrusage(unix.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkFrame runs in real time: the busiest tune with its layer, and 20 effects a second.
// It reports the CPU time of all threads, less that of the same loop with no mixer.
func BenchmarkFrame(b *testing.B) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	b.Setenv("SDL_AUDIODRIVER", "dummy")
	view := arcade.View{Settings: fullVolume(""), Music: arcade.Music{Tune: arcade.TuneGame3, Urgent: true}}
	events := everyEffect()
	run := func(ticks int, observe func(*arcade.View)) time.Duration {
		start := cpuTime(b)
		for tick := range ticks {
			view.Events = nil
			if tick%3 == 0 {
				view.Events = events[tick/3%len(events):][:1]
				view.Events[0].Kind = arcade.EventSound
			}
			observe(&view)
			time.Sleep(time.Second / 60)
		}
		return cpuTime(b) - start
	}
	bare := run(b.N, func(*arcade.View) {})
	start := time.Now()
	mixer := Open(view.Settings, quiet())
	opening := time.Since(start)
	run(60, mixer.Observe)
	b.ReportMetric((run(b.N, mixer.Observe)-bare).Seconds()*1000/float64(b.N), "cpu-ms/frame")
	start = time.Now()
	mixer.Close()
	b.ReportMetric(time.Since(start).Seconds()*1000, "close-ms")
	b.ReportMetric(opening.Seconds()*1000, "open-ms")
	b.ReportMetric(0, "ns/op")
}
