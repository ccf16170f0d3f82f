package runner_test

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/runner"
	"bitfall/config/configtest"
)

// recorded plays back what a bot held, so that a benchmark times only the cabinet's share of a battle.
type recorded []engine.Buttons

func (r recorded) Buttons(m *engine.Match, _ engine.Side) (engine.Buttons, bool) {
	return r[m.Steps()], true
}

func battleOf(setup engine.Setup, player runner.Controller) *runner.Runner {
	return runner.New(setup, runner.WithRivals(&setup, player)...)
}

func threadTime(b *testing.B) time.Duration {
	var now unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now); err != nil {
		b.Fatal(err)
	}
	return time.Duration(now.Nano())
}

// BenchmarkBattle is the CPU time of eight wells and seven rivals, over a minute. Every iteration is the same battle,
// and each tick counts at the least that it took. Run it with -benchtime=3x.
func BenchmarkBattle(b *testing.B) {
	for _, limit := range []string{"4", "5"} {
		b.Run("max_rival_skill="+limit, func(b *testing.B) {
			setup := configtest.Settings(b, "modes.battle.max_rival_skill = "+limit).Mode("battle").Rules.SetupFor(1)
			setup.Seed, setup.Level = 1, 1
			var held recorded
			for r := battleOf(setup, runner.Bot{Player: bot.New(3, 1)}); len(held) < 60*engine.TicksPerSecond; {
				r.Step()
				held = append(held, r.Match().Game(0).Held())
			}
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			least := slices.Repeat([]time.Duration{time.Hour}, len(held))
			for b.Loop() {
				r := battleOf(setup, held)
				for tick := range least {
					start := threadTime(b)
					r.Step()
					least[tick] = min(least[tick], threadTime(b)-start)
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

// BenchmarkHandicap plays a round of versus an iteration: the weakest bot, with each handicap, against the next.
func BenchmarkHandicap(b *testing.B) {
	for handicap := range engine.MaxHandicap + 1 {
		b.Run(string('0'+rune(handicap)), func(b *testing.B) {
			setup, wins := configtest.Settings(b).Mode("versus").Rules.SetupFor(2), 0
			setup.Level, setup.Handicap[0] = 1, handicap
			for b.Loop() {
				setup.Seed++
				r := runner.New(setup, runner.Bot{Player: bot.New(1, setup.Seed)}, runner.Bot{Player: bot.New(2, setup.Seed)})
				for r.Match().Interval() == 0 {
					r.Step()
				}
				wins += r.Match().Wins(0)
			}
			b.ReportMetric(100*float64(wins)/float64(setup.Seed), "%won")
		})
	}
}
