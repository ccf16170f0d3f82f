package camera

import (
	"testing"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/config/configtest"
)

// battle is a View of eight wells, some way into their game.
func battle(tb testing.TB) *model.View {
	mode := configtest.Settings(tb).Mode("battle")
	v := &model.View{Screen: model.ScreenPlay}
	v.Battle.Match = mode.SampleMatch()
	for tick := range engine.ReadyTicks + 100 {
		var held [engine.MaxSides]engine.Buttons
		for side := 0; side < len(held) && tick%20 == 0; side++ {
			held[side] = engine.Drop
		}
		v.Battle.Match.StepAll(held[:])
	}
	v.Stations[0] = model.Station{Stage: model.StagePlaying, Mode: mode, Match: v.Battle.Match}
	return v
}

func TestAFrameNeitherAllocatesNorWaitsForTheSender(t *testing.T) {
	c, v := New(), battle(t)
	allocations := testing.AllocsPerRun(20, func() {
		c.blank <- &c.shot
		// The second and third find the shot still unsent, as with a hub that has stalled.
		for range 3 {
			c.Observe(v)
		}
		<-c.taken
	})
	if allocations > 0 || c.shot.count != 1 || c.shot.games[0].sides != engine.MaxSides {
		t.Errorf("%v allocations for %d games", allocations, c.shot.count)
	}
}

func BenchmarkAFrameThatIsNotFilmed(b *testing.B) {
	c, v := New(), battle(b)
	for b.Loop() {
		c.Observe(v)
	}
}

// At most one frame in three is filmed.
func BenchmarkAFrameThatFilmsEightWells(b *testing.B) {
	c, v := New(), battle(b)
	b.ReportAllocs()
	for b.Loop() {
		c.blank <- &c.shot
		c.Observe(v)
		<-c.taken
	}
}
