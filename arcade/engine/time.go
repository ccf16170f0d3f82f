package engine

import "fmt"

// TicksPerSecond is the fixed rate of the simulation, whatever the monitor does.
const TicksPerSecond = 60

// Stopwatch writes ticks as minutes, seconds and hundredths: 1:23.45.
func Stopwatch(ticks int) string {
	hundredths := ticks * 100 / TicksPerSecond
	return fmt.Sprintf("%d:%02d.%02d", hundredths/6000, hundredths/100%60, hundredths%100)
}
