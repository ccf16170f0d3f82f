package devices

import (
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
)

func TestThePlayerChoosesWhetherUpDrops(t *testing.T) {
	const centre, up, left = sdl.HAT_CENTERED, sdl.HAT_UP, sdl.HAT_LEFT
	eachStick(t, func(r *rig, point func(uint8)) {
		drops := func(path ...uint8) int {
			clear(r.rises[0])
			for _, value := range append(path, centre) {
				point(value)
				r.wait(10)
			}
			return r.rises[0][engine.Drop]
		}
		for choice, want := range [...][2]int{
			input.UpAsBound: {1, 0}, input.UpNeverDrops: {0, 0}, input.UpDropsStraight: {1, 0},
			input.UpDropsDiagonally: {1, 1},
		} {
			r.panel.SetUpDrop(0, input.UpDrop(choice))
			check(r, "drops straight, and from a side", [2]int{drops(up, up|left, up), drops(left, left|up, left)}, want)
			check(r, "what the bindings do", r.panel.BoundUpDrop(0), input.UpDropsStraight)
		}
	})
}
