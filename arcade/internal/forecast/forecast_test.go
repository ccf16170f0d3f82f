package forecast_test

import (
	"fmt"
	"testing"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/forecast"
	"bitfall/arcade/internal/model"
	"bitfall/config/configtest"
)

func measure(s *model.Settings, mode model.Mode, difficulty model.Difficulty, slice int) (low, high, calls int) {
	mode.Difficulty = difficulty
	mode.SetGravity(s.Curves)
	f := forecast.New(&mode)
	for ; !f.Done(); calls++ {
		f.Advance(slice)
	}
	low, high = f.Range()
	return low, high, calls
}

func TestHarderGamesAreShorter(t *testing.T) {
	s := configtest.Settings(t, "modes.original.start_level = 12", "modes.original.max_start_level = 12")
	_, easy, _ := measure(s, *s.Mode("original"), model.EasyDifficulty, 1000)
	_, hard, _ := measure(s, *s.Mode("original"), model.HardDifficulty, 1000)
	if hard <= 0 || hard >= easy {
		t.Errorf("%d ticks on hard, and %d on easy", hard, easy)
	}
	if _, sliced, _ := measure(s, *s.Mode("original"), model.HardDifficulty, 7); sliced != hard {
		t.Errorf("in other slices it came to %d ticks, not %d", sliced, hard)
	}
}

// BenchmarkLengths prints the table in docs/difficulty.md, and times the menu's work in one frame.
func BenchmarkLengths(b *testing.B) {
	s, frames := configtest.Settings(b), 0
	clock := func(ticks int) string {
		seconds := ticks / engine.TicksPerSecond
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	for b.Loop() {
		for _, mode := range s.Modes {
			fmt.Printf("| `%s` |", mode.Name)
			for _, d := range []model.Difficulty{model.EasyDifficulty, model.NormalDifficulty, model.HardDifficulty} {
				low, high, calls := measure(s, mode, d, 400)
				fmt.Printf(" %s to %s |", clock(low), clock(high))
				frames += calls
			}
			fmt.Println()
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(frames), "ms/frame")
}
