package input_test

import (
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bitfall/arcade/input"
)

// coinsCounted plays a switch whose edges come at the given milliseconds. The
// panel learns only which poll each edge fell in. The clock wraps early on.
func coinsCounted(t *testing.T, debounce int, edges []int, frame func() int) (coins int) {
	const scancode5, epoch = 34, math.MaxUint32 - 300
	settings := input.Settings{CoinDebounce: time.Duration(debounce) * time.Millisecond}
	settings.Players[0].Bindings[input.Coin] = bindings(t, "key 5")
	panel := input.NewPanel(settings)
	closed := false
	for now := 0; len(edges) > 0; {
		stamp := epoch + uint32(now)
		for ; len(edges) > 0 && edges[0] <= now; edges = edges[1:] {
			closed = !closed
			panel.Key(scancode5, closed)
		}
		panel.Polled(stamp, stamp)
		coins += panel.Tick().Seats[0].Coins
		now += frame()
	}
	return coins
}

// train draws the edges of some pulses, each edge with up to the given number of 2 ms bounces.
func train(t *rapid.T, leastGap, bounces int) (edges []int, pulses int) {
	pulses = rapid.IntRange(1, 12).Draw(t, "pulses")
	at := rapid.IntRange(1, 40).Draw(t, "start")
	for range pulses {
		for _, least := range []int{20, leastGap} {
			edges = append(edges, at)
			for range 2 * rapid.IntRange(0, bounces).Draw(t, "bounces") {
				at++
				edges = append(edges, at)
			}
			at += least + rapid.OneOf(rapid.IntRange(0, 20), rapid.IntRange(0, 480)).Draw(t, "length")
		}
	}
	return edges, pulses
}

func TestCleanPulsesCountOnceHoweverFramesStall(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		for range 4 {
			debounce := rapid.SampledFrom([]int{0, 5, 20, 100}).Draw(rt, "debounce")
			edges, pulses := train(rt, max(debounce, 1), 0)
			frame := func() int { return rapid.OneOf(rapid.IntRange(14, 40), rapid.IntRange(40, 3000)).Draw(rt, "frame") }
			if got := coinsCounted(t, debounce, edges, frame); got != pulses {
				rt.Fatalf("counted %d of %d pulses with edges %v", got, pulses, edges)
			}
		}
	})
}

func TestBouncingPulsesCountOnceAtFullFrameRate(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		for range 4 {
			edges, pulses := train(rt, 20, 4)
			if got := coinsCounted(t, 20, edges, func() int { return rapid.IntRange(16, 17).Draw(rt, "frame") }); got != pulses {
				rt.Fatalf("counted %d for %d pulses with edges %v", got, pulses, edges)
			}
		}
	})
}

func TestALongDebounceAbsorbsBounceOnSlowFrames(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		for range 4 {
			edges, pulses := train(rt, 100, 4)
			frame := func() int { return rapid.IntRange(16, 40).Draw(rt, "frame") }
			if got := coinsCounted(t, 100, edges, frame); got != pulses {
				rt.Fatalf("counted %d for %d pulses with edges %v", got, pulses, edges)
			}
		}
	})
}

func TestNoBouncingPulseIsLostInAStall(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		for range 4 {
			edges, pulses := train(rt, 20, 4)
			if got := coinsCounted(t, 20, edges, func() int { return rapid.IntRange(14, 300).Draw(rt, "frame") }); got < pulses {
				rt.Fatalf("counted %d of %d pulses with edges %v", got, pulses, edges)
			}
		}
	})
}
