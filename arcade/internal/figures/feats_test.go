package figures_test

import (
	"strings"
	"testing"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/figures"
	"bitfall/arcade/internal/model"
)

// playUntil holds Down until the first seat's figures meet a condition.
func playUntil(t *testing.T, v *model.View, what string, met func(*model.Figures) bool) *model.Figures {
	t.Helper()
	s := &v.Stations[0]
	for range 2000 {
		s.Match.Step([2]engine.Buttons{engine.Down})
		figures.Fill(v)
		if met(&s.Figures) {
			return &s.Figures
		}
	}
	t.Fatalf("%s never came", what)
	return nil
}

func TestTheRollCarriesItsCreditsAndItsVeil(t *testing.T) {
	v := playing(t, "master2", `modes.mine.goal = "1 second"`, "modes.mine.roll_frames = 600",
		`modes.mine.roll_stack = "invisible"`)
	f := playUntil(t, v, "the roll", func(f *model.Figures) bool { return f.Credits.Rolling })
	if first := f.Credits.Cards[0]; !strings.Contains(first.Sentence, "INVISIBLE") || f.Veil != (model.Veil{}) {
		t.Errorf("the roll opens with %q, and the veil %v", first.Sentence, f.Veil)
	}
	if got := gauges(v); !strings.Contains(got, "ENCORE=0:10") {
		t.Errorf("the gauges are %s", got)
	}
	playUntil(t, v, "a hidden cell", func(f *model.Figures) bool { return f.Veil[0][4] == engine.Hidden })
	if allocations := testing.AllocsPerRun(10, func() { figures.Fill(v) }); allocations > 0 {
		t.Errorf("a tick of the roll allocates %v times", allocations)
	}
}

func TestTheFloorWarnsForThePieceThatRaisesIt(t *testing.T) {
	v := playing(t, "master", "modes.mine.rising_garbage = 3")
	f := playUntil(t, v, "the warning", func(f *model.Figures) bool { return f.Floor.Imminent })
	if pieces := v.Stations[0].Match.Total(0).Pieces; pieces != 2 || f.Floor.Lit != 3 || f.Floor.Lamps != 3 {
		t.Errorf("after %d pieces the floor is %+v", pieces, f.Floor)
	}
}

func TestTheStopSaysWhatWasNeeded(t *testing.T) {
	v := playing(t, "master", "modes.mine.barriers = [[4, 1.5]]")
	stop := &playUntil(t, v, "the stop", func(f *model.Figures) bool { return f.Stop.Stopped }).Stop
	taken := engine.Stopwatch(v.Stations[0].Match.Total(0).Ticks)
	if stop.Level != 4 || string(stop.Needed.Bytes()) != "0:01.50" || string(stop.Taken.Bytes()) != taken {
		t.Errorf("level %d by %s, in %s", stop.Level, stop.Needed.Bytes(), stop.Taken.Bytes())
	}
}
