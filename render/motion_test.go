package render

import (
	"image"
	"testing"

	"bitfall/arcade"
	"bitfall/config/configtest"
)

func TestPauseFreezesThePicture(t *testing.T) {
	o := openOffscreen(t, 320, 240)
	var first *image.RGBA
	v := stage(t, "pause", configtest.Settings(t), watcher(func(v *arcade.View) {
		o.Observe(v)
		if v.Screen == arcade.ScreenPause && first == nil {
			first = shoot(t, o, v)
		}
	}))
	if share := unlike(first, shoot(t, o, v), 8); share > 0 {
		t.Errorf("%.2f%% of the picture moved in a second of pause", 100*share)
	}
}

func TestNothingBrightStaysThroughTheAttractShow(t *testing.T) {
	const w, h = 320, 240
	o := openOffscreen(t, w, h)
	tick := idle(configtest.Settings(t, "attract.demo_seconds = 5"), o)
	var lit [w * h]int
	const samples = 60
	for range samples {
		var v *arcade.View
		for range 83 {
			v = tick()
		}
		img := shoot(t, o, v)
		for i := range lit {
			if p := img.Pix[4*i:]; max(p[0], p[1], p[2]) > 200 {
				lit[i]++
			}
		}
	}
	for i, count := range lit {
		if count > samples*3/4 {
			t.Fatalf("the pixel at %d, %d is bright in %d of %d samples", i%w, i/w, count, samples)
		}
	}
}

func TestDimmingDarkensTheScreen(t *testing.T) {
	o, v := openOffscreen(t, 320, 240), *idle(configtest.Settings(t))()
	awake := brightness(shoot(t, o, &v))
	v.Dimmed = true
	if dimmed := brightness(shoot(t, o, &v)); dimmed > awake/2 || dimmed < awake/5 {
		t.Errorf("brightness went from %.2f to %.2f", awake, dimmed)
	}
}

func TestTheScreenNeverFlashesOverThreeTimesASecond(t *testing.T) {
	for _, mode := range []string{"sprint", "versus"} {
		o := openOffscreen(t, 320, 240)
		tick := idle(demoOf(t, mode), o)
		// A flash is a rise of a tenth of full brightness, from the darkest frame since the last.
		var flashes []int
		darkest := 1.0
		for frame := range 12 * second {
			light := brightness(shoot(t, o, tick()))
			darkest = min(darkest, light)
			if light > darkest+0.1 {
				darkest, flashes = light, append(flashes, frame)
			}
			if n := len(flashes); n > 3 && frame-flashes[n-4] < second {
				t.Fatalf("%s flashed on frames %v", mode, flashes[n-4:])
			}
		}
	}
}

func TestReducedMotionHoldsTheTitleStill(t *testing.T) {
	for _, reduced := range []bool{false, true} {
		settings, o := configtest.Settings(t), openOffscreen(t, 320, 240)
		settings.Display.ReducedMotion = reduced
		tick := idle(settings, o)
		first, v := shoot(t, o, tick()), tick()
		for range second / 2 {
			v = tick()
		}
		if moved := unlike(first, shoot(t, o, v), 8) > 0; moved == reduced {
			t.Errorf("with reduced motion %v, moved is %v", reduced, moved)
		}
	}
}

func TestBackgroundChangesWithTheLevel(t *testing.T) {
	corner := func(level string) *image.RGBA {
		img := still(t, "demo", 320, 240, "display.reduced_motion = true",
			"modes.marathon.lines_per_level = 0", "modes.marathon.demo_level = "+level)
		return img.SubImage(image.Rect(0, 0, 40, 200)).(*image.RGBA)
	}
	if share := unlike(corner("1"), corner("2"), 16); share < 0.5 {
		t.Errorf("only %.0f%% of the scenery differs between two levels", 100*share)
	}
}
