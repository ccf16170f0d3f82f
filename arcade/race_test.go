package arcade_test

import (
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
)

func TestARaceIsComparedWithTheRecordsOwnReplay(t *testing.T) {
	const lines = 12
	r := newRig(t, `modes.sprint.goal = "12 lines"`)
	// run returns the tick at which each line was cleared.
	run := func(skill bot.Skill, atEachClear func(line, tick int)) (splits [lines + 1]int) {
		r.start(0, "sprint")
		r.bots[0] = bot.New(skill, 1)
		game, cleared := r.station(0).Match.Game(0), 0
		r.until("the finish", 300*second, func() bool {
			before := cleared
			for ; cleared < min(game.Progress(), lines); cleared++ {
				splits[cleared+1] = game.Stats().Ticks
			}
			if cleared > before {
				atEachClear(cleared, splits[cleared])
			}
			return cleared == lines
		})
		r.untilScreen(arcade.ScreenScores, 120*second)
		return splits
	}
	record := run(2, func(int, int) {
		if r.station(0).Race.Known {
			t.Error("there is a lead, with no record")
		}
	})
	run(bot.Top, func(line, tick int) {
		if got := r.station(0).Race; !got.Known || got.Lead != record[line]-tick {
			t.Errorf("line %d came at tick %d, and the record's at %d; the race shows %+v", line, tick, record[line], got)
		}
	})

	r.bots[0] = nil
	r.start(0, "sprint")
	r.wait(30 * second)
	before := r.station(0).Race.Lead
	r.wait(second)
	s := r.station(0)
	if gauge := s.Figures.Gauges[2]; s.Race.Lead != before-second || gauge.Name != "BEHIND" {
		t.Errorf("in an idle second the lead went from %d to %d, shown as %s", before, s.Race.Lead, gauge.Name)
	}
}

func TestSectionTimesAddUpToTheClock(t *testing.T) {
	r := newRig(t)
	r.start(0, "master")
	r.bots[0] = bot.New(bot.Top, 1)
	game := r.station(0).Match.Game(0)
	r.until("level 100", 300*second, func() bool { return game.Level() >= 100 })
	first := game.Stats().Ticks
	r.wait(5 * second)
	f := r.station(0).Figures
	for i, want := range []string{engine.Stopwatch(first), "0:05.00", "-"} {
		if got := string(f.Splits[i].Time.Bytes()); got != want || f.Splits[i].Level != 100*i {
			t.Errorf("from level %d the time is %s, want %s", f.Splits[i].Level, got, want)
		}
	}
	if f.SplitNow != 1 || f.SplitCount != 10 || !f.NextAbove {
		t.Errorf("section %d of %d is running; the next piece is above: %t", f.SplitNow, f.SplitCount, f.NextAbove)
	}
}
