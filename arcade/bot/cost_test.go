package bot_test

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/internal/alloctest"
)

func TestPlayingDoesNotAllocate(t *testing.T) {
	for _, mode := range builtInModes(t) {
		// SecondRun calls once to warm up, and that call must not hide anything.
		tables := []*table{
			newTable(&mode.Rules, mode.DemoLevel, bot.Top, 1), newTable(&mode.Rules, mode.DemoLevel, bot.Top, 1),
		}
		n := alloctest.SecondRun(func() {
			tables[0].playTo(8)
			tables = tables[1:]
		})
		if n != 0 {
			t.Errorf("%s: %v allocations", mode.Name, n)
		}
	}
}

func TestPlayerIsSmall(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	player := bot.New(bot.Top, 1)
	runtime.ReadMemStats(&after)
	runtime.KeepAlive(player)
	if size := after.TotalAlloc - before.TotalAlloc; size > 1<<20 {
		t.Errorf("a player takes %d bytes", size)
	}
}

// BenchmarkTick times the top skill over a minute of each mode's demo. Every iteration is the
// same game, so the least time seen for each tick is its cost without the machine's interruptions.
func BenchmarkTick(b *testing.B) {
	for _, mode := range builtInModes(b) {
		b.Run(mode.Name, func(b *testing.B) {
			var least []time.Duration
			for b.Loop() {
				t := newTable(&mode.Rules, mode.DemoLevel, bot.Top, 1)
				for tick := 0; tick < 60*engine.TicksPerSecond && !t.game.Over(); tick++ {
					start := time.Now()
					held := t.player.Buttons(t.game)
					if took := time.Since(start); tick == len(least) {
						least = append(least, took)
					} else {
						least[tick] = min(least[tick], took)
					}
					t.game.Step(held)
				}
			}
			var total time.Duration
			for _, took := range least {
				total += took
			}
			b.ReportMetric(total.Seconds()*1000/float64(len(least)), "mean-ms/tick")
			b.ReportMetric(slices.Max(least).Seconds()*1000, "worst-ms/tick")
		})
	}
}

// BenchmarkSkill is each skill's pace and style, over the first hundred pieces of a marathon.
func BenchmarkSkill(b *testing.B) {
	rules := modeRules(b, "marathon")
	for skill := bot.Beginner; skill <= bot.Top; skill++ {
		b.Run(string(rune('0'+skill)), func(b *testing.B) {
			var games, pieces, ticks, lines, big int
			for b.Loop() {
				games++
				stats := newTable(rules, 1, skill, uint64(games)).playTo(100)
				pieces, ticks, lines, big = pieces+stats.Pieces, ticks+stats.Ticks, lines+stats.Lines, big+stats.BigClearLines
			}
			b.ReportMetric(float64(pieces*engine.TicksPerSecond)/float64(ticks), "pieces/game-s")
			b.ReportMetric(100*float64(big)/float64(lines), "%big-clears")
		})
	}
}
