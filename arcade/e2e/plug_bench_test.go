package e2e

import (
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/internal/evdevtest"
)

// BenchmarkSlowJoystick reports the longest wait between two frames of the demo while a joystick is
// plugged in and out. It goes through SDL's Linux backend, where every open of the device takes 200 ms.
func BenchmarkSlowJoystick(b *testing.B) {
	const plugs = 5
	if evdevtest.Delegate(b) {
		return
	}
	onScreen(b)
	bus, spec := evdevtest.NewBus(b), evdevtest.XinMo()
	spec.OpenTime = 200 * time.Millisecond
	m := newMachine(b, `attract.pages = ["demo"]`, "attract.demo_seconds = 60")
	m.clock.realTime()
	m.run(3 * second)

	var worst time.Duration
	last := time.Now()
	m.afterPresent = func() {
		now := time.Now()
		worst, last = max(worst, now.Sub(last)), now
	}
	m.run(plugs * second)
	undisturbed := worst

	worst = 0
	for plug := range plugs {
		stick := bus.Plug(spec)
		m.run(3 * second / 2)
		if plug < plugs-1 {
			stick.Unplug()
			m.run(second / 2)
			continue
		}
		m.afterPresent = nil
		stick.Button(buttonStart, true)
		m.until(arcade.ScreenSelect, second, m.idle)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(undisturbed), "undisturbed-worst-frame-ms")
	b.ReportMetric(milliseconds(worst), "worst-frame-ms")
}
