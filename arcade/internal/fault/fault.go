// Package fault is the screen that shows why the cabinet cannot start.
package fault

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/screen"
)

const shownTicks = 10 * engine.TicksPerSecond

// Screen shows Lines for ten seconds, and then calls Exit.
type Screen struct {
	Lines []string
	Exit  func()
	age   int
}

// Update implements screen.State.
func (f *Screen) Update() screen.State {
	f.age++
	if f.age >= shownTicks {
		f.Exit()
	}
	return f
}

// Show implements screen.State.
func (f *Screen) Show(v *model.View) {
	v.Screen, v.Fault, v.Credits, v.Prompt = model.ScreenFault, f.Lines, "", ""
}

// Traits implements screen.State.
func (*Screen) Traits() screen.Traits { return screen.Traits{Standalone: true} }
