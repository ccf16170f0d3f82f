package arcade

import (
	"fmt"
	"strconv"
	"time"

	"bitfall/arcade/engine"
)

// ticks is a length of time in whole ticks.
func ticks(d time.Duration) int { return int(d.Milliseconds() * engine.TicksPerSecond / 1000) }

// secondsLeft rounds up, so that a countdown shows 1 until it ends.
func secondsLeft(ticks int) int {
	return (max(ticks, 0) + engine.TicksPerSecond - 1) / engine.TicksPerSecond
}

// grouped writes a count as 1,234,567.
func grouped(n int) string {
	text := strconv.Itoa(n)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// counted writes 1 COIN, or 2 COINS.
func counted(n int, noun string) string {
	if n != 1 {
		noun += "S"
	}
	return grouped(n) + " " + noun
}

// span writes a length of time as 12H 05M, or under an hour as 5M 07S.
func span(d time.Duration) string {
	if d >= time.Hour {
		return fmt.Sprintf("%sH %02dM", grouped(int(d.Hours())), int(d.Minutes())%60)
	}
	return fmt.Sprintf("%dM %02dS", int(d.Minutes()), int(d.Seconds())%60)
}

func onOff(on bool) string {
	if on {
		return "ON"
	}
	return "OFF"
}

// wrap keeps an index within 0 to n-1, going round at the ends.
func wrap(i, n int) int { return (i%n + n) % n }
