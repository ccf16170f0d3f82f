package scene

import "bitfall/arcade"

// warmUp walks through samples of what play can show, one a frame, drawing nothing.
// The canvas paints the sprites in the background, so that none is first painted in mid-game.
type warmUp struct {
	settings *arcade.Settings
	// visited is set once the cabinet has left its attract show. A visitor's sprites wait until then.
	visited bool
	// titleTip is the one that the title had when the samples were listed. It takes room from the logo, the largest
	// sprite of all, which would otherwise be painted and kept at two sizes.
	titleTip string
	samples  []sample
	view     arcade.View
	effects  Effects
}

// sample sets up a View, and draws it once or more.
type sample func(v *arcade.View, draw func())

// WarmingUp reports whether sprites are still being painted ahead of need.
func (s *Scene) WarmingUp() bool { return len(s.warmUp.samples) > 0 || s.kit.Canvas.WarmingUp() }

// Rehearsing is WarmingUp, under its first name.
func (s *Scene) Rehearsing() bool { return s.WarmingUp() }

func (s *Scene) warmUpNext(shown *arcade.View) {
	w := &s.warmUp
	if visited := w.visited || !shown.Screen.Attract(); w.settings != shown.Settings || visited != w.visited {
		w.settings, w.visited, w.samples = shown.Settings, visited, samplesInEachLanguage(shown.Settings, visited)
		w.titleTip = ""
		if shown.Screen == arcade.ScreenTitle {
			w.titleTip = shown.Tip
		}
		return
	}
	if len(w.samples) == 0 {
		return
	}
	w.view = arcade.View{
		Screen: arcade.ScreenPlay, Settings: shown.Settings, Language: shown.Language,
		Prompt: shown.Prompt, Credits: shown.Credits, Notice: shown.Notice,
	}
	s.kit.TakeBlanks()
	w.samples[0](&w.view, func() {
		arcade.CompleteView(&w.view)
		if w.view.Screen == arcade.ScreenTitle {
			w.view.Tip = w.titleTip
		}
		if w.view.Stations[0].Danger {
			hurryTimers(&w.view)
		}
		// On a cocktail table, the second page of the show faces the other way.
		for w.effects.pages = range 2 {
			if w.effects.pages == 0 || w.view.Settings.Display.Cocktail {
				s.kit.Canvas.WarmUp(func() { s.drawScreen(&w.view, &w.effects, true) })
			}
		}
	})
	// A sample is tried again until its fonts have been read.
	if !s.kit.TakeBlanks() {
		w.samples = w.samples[1:]
	}
}

// hurryTimers shows every timer as it is in its last seconds.
func hurryTimers(v *arcade.View) {
	for seat := range v.Stations {
		gauges := v.Stations[seat].Figures.Shown()
		for i := range gauges {
			if gauges[i].Tone == arcade.ToneTimer {
				gauges[i].Tone = arcade.ToneUrgent
			}
		}
	}
}
