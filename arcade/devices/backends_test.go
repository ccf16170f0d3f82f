package devices

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade/devices/virtual"
	"bitfall/arcade/internal/evdevtest"
)

// board is a joystick of either backend.
type board interface {
	Button(index int, down bool)
	Axis(index int, value int16)
}

// backend is a rig that takes mocked evdev nodes, or else virtual joysticks.
type backend struct {
	*rig
	bus *evdevtest.Bus // nil for virtual joysticks
}

func onEvdev(t *testing.T) backend {
	r := newRig(t)
	t.Setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "")
	return backend{r, evdevtest.NewBus(t)}
}

// eachBackend runs a test through both. The test must be one that evdevtest has delegated.
func eachBackend(t *testing.T, name string, test func(b backend)) {
	t.Run(name+"/evdev", func(t *testing.T) { test(onEvdev(t)) })
	t.Run(name+"/virtual", func(t *testing.T) { test(backend{rig: onEvdev(t).rig}) })
}

func (b backend) connect(spec evdevtest.Spec) board {
	if b.bus == nil {
		same := virtual.Spec{Name: spec.Name, Vendor: spec.Vendor, Product: spec.Product}
		same.Axes, same.Buttons = spec.Axes, spec.Buttons
		if spec.Hat {
			same.Hats = 1
		}
		return b.plug(same, "")
	}
	device := b.bus.Plug(spec)
	if b.hub != nil {
		b.tick()
	}
	return device
}

// mapAs puts a mapping for a device in gamecontrollerdb.txt.
func (b backend) mapAs(spec evdevtest.Spec, layout string) {
	word := func(n uint16) string { return fmt.Sprintf("%02x%02x", n&0xff, n>>8) }
	bus, end := "03", word(spec.Version)+"0000"
	if b.bus == nil {
		bus, end = "ff", fmt.Sprintf("000076%02x", sdl.JOYSTICK_TYPE_ARCADE_STICK)
	}
	id := strings.Join([]string{bus + "00", word(spec.Vendor), word(spec.Product), end}, "0000")
	b.write(filepath.Join(b.options.ConfigDir, mappingsFile), id+",Mapped,"+layout+",platform:Linux,\n")
}
