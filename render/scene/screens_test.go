package scene

import (
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/showcase"
	"bitfall/config/configtest"
)

// observer makes a function into an arcade.Observer.
type observer func(*arcade.View)

func (o observer) Observe(v *arcade.View) { o(v) }

// everyScreen plays a real cabinet to each scene of the showcase, and to a game's end in each mode.
// It calls look whenever a screen has settled, and at the scene itself.
func everyScreen(t *testing.T, settings *arcade.Settings, look func(t *testing.T, v *arcade.View, e *Effects)) {
	play := func(name string, request showcase.Request) {
		t.Run(name, func(t *testing.T) {
			var effects Effects
			request.Settings, request.Seed = settings, 1
			v, err := showcase.Stage(request, observer(func(v *arcade.View) {
				effects.Observe(v)
				if v.Age == 2 || v.Age == 200 {
					look(t, v, &effects)
				}
			}))
			if err != nil {
				t.Fatal(err)
			}
			look(t, v, &effects)
		})
	}
	for _, scene := range showcase.Scenes() {
		play(scene, showcase.Request{Scene: scene})
	}
	for _, mode := range settings.Cabinet.Modes {
		play(mode+" mode", showcase.Request{Scene: "gameover", Mode: settings.Mode(mode)})
	}
}

// leastAllocations tries again while any are counted, since those of the coach's goroutine count too until it is done.
func leastAllocations(frame func()) (count float64) {
	for range 200 {
		if count = testing.AllocsPerRun(10, frame); count == 0 {
			break
		}
	}
	return count
}

func TestNoFrameAllocatesInOtherScripts(t *testing.T) {
	r := newRig(t, 427, 240)
	settings := configtest.Settings(t, `cabinet.languages = ["ja", "ko"]`, `attract.message = "صالة 24 खेल ที่ é"`)
	for _, scene := range []string{"title", "select", "versus"} {
		request := showcase.Request{Scene: scene, Settings: settings, Seed: 1}
		v, err := showcase.Stage(request, observer(func(*arcade.View) {}))
		if err != nil {
			t.Fatal(err)
		}
		var effects Effects
		frame := func() {
			r.Draw(v, &effects)
			r.out.Show()
		}
		if count := leastAllocations(frame); count > 0 {
			t.Errorf("a frame of %s makes %v allocations", scene, count)
		}
	}
}

func TestNoScreenAllocates(t *testing.T) {
	r := newRig(t, 427, 240)
	everyScreen(t, configtest.Settings(t), func(t *testing.T, v *arcade.View, effects *Effects) {
		frame := func() {
			r.Draw(v, effects)
			r.out.Show()
		}
		if count := leastAllocations(frame); count > 0 {
			t.Errorf("a frame of the %s screen makes %v allocations", v.Screen, count)
		}
	})
}
