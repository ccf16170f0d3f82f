package scene

import (
	"bitfall/arcade"
	"bitfall/render/internal/screen"
)

// Effects remembers what has just happened, so that it can be shown for a while. It outlives any one Scene.
type Effects struct {
	wells screen.Wells
	// clock counts ticks, but not those of a pause.
	clock int64
	// pages counts changes of attract page.
	pages    int
	screen   arcade.Screen
	observed bool
	shutter  bool
	spare    spareView
}

// Observe moves the effects on by one tick.
func (e *Effects) Observe(v *arcade.View) {
	if e.observed && v.Age == 0 || v.Screen != e.screen {
		e.turnPage(v.Screen)
	}
	e.observed = true
	if screen.Of(v.Screen).Frozen {
		return
	}
	e.clock++
	v = e.spare.completed(v)
	for i := range v.Stations {
		s := &v.Stations[i]
		if s.Match == nil {
			e.wells.Stations[i].Forget()
			continue
		}
		stopped := s.Match.Place(s.Side) > 0 || s.Match.Interval() > 0 || s.Stage > arcade.StagePlaying
		e.wells.Stations[i].Observe(s.Match.Game(s.Side), &s.Figures, s.Stepped, stopped)
	}
	if game := v.HowTo.Game; game != nil {
		e.wells.Lesson.Observe(game, &v.HowTo.Figures, true, game.Over())
	}
}

func (e *Effects) turnPage(to arcade.Screen) {
	from := e.screen
	e.screen = to
	if to.Attract() && e.observed {
		e.pages++
	}
	// Within a visit the wells stay in view, and menus must answer at once.
	e.shutter = e.observed && (to.Attract() || from.Attract() && screen.Of(to).Entrance)
}
