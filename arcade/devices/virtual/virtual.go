// Package virtual plugs SDL's virtual joysticks in and works them, for tests,
// soaks and benchmarks. What it does reaches the program through SDL's own
// joystick code and event queue. It needs SDL 2.24; call it on SDL's thread.
package virtual

/*
#cgo pkg-config: sdl2
// Reading the processor's intrinsics, which nothing here uses, would be most of the time to compile this.
#cgo CFLAGS: -DSDL_DISABLE_IMMINTRIN_H
#include <stdlib.h>
#include <SDL.h>

static int record_rumble(void *strength, Uint16 low, Uint16 high) {
	*(Uint16 *)strength = SDL_max(low, high);
	return 0;
}

static SDL_Joystick *attach(const char *name, int vendor, int product,
	int axes, int buttons, int hats, int gamepad, Uint16 *strength) {
	SDL_VirtualJoystickDesc desc;
	SDL_zero(desc);
	desc.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
	desc.type = gamepad ? SDL_JOYSTICK_TYPE_GAMECONTROLLER : SDL_JOYSTICK_TYPE_ARCADE_STICK;
	desc.name = name;
	desc.vendor_id = vendor;
	desc.product_id = product;
	desc.naxes = axes;
	desc.nbuttons = buttons;
	desc.nhats = hats;
	if (strength != NULL) {
		desc.userdata = strength;
		desc.Rumble = record_rumble;
	}
	int index = SDL_JoystickAttachVirtualEx(&desc);
	return index < 0 ? NULL : SDL_JoystickOpen(index);
}

static void detach(SDL_Joystick *stick) {
	for (int index = 0; index < SDL_NumJoysticks(); index++) {
		if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(stick)) {
			SDL_JoystickDetachVirtual(index);
			break;
		}
	}
	SDL_JoystickClose(stick);
}

static void push_key(int scancode, int down, int repeat) {
	SDL_Event event;
	SDL_zero(event);
	event.type = down ? SDL_KEYDOWN : SDL_KEYUP;
	event.key.state = down ? SDL_PRESSED : SDL_RELEASED;
	event.key.repeat = repeat;
	event.key.keysym.scancode = scancode;
	SDL_PushEvent(&event);
}
*/
import "C"

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"
)

// Spec describes a joystick to make.
type Spec struct {
	Name                string
	Vendor, Product     uint16
	Axes, Buttons, Hats int
	// Gamepad makes SDL map it, with buttons and axes numbered as sdl.CONTROLLER_BUTTON_A and so on.
	Gamepad bool
	Motor   bool
	// Resting gives the first reading of any axis that is not centred, such as a trigger.
	Resting map[int]int16
}

// DragonRise is the common "zero delay" encoder, for which SDL has no mapping.
func DragonRise() Spec {
	return Spec{Name: "DragonRise Inc.   Generic   USB  Joystick  ", Vendor: 0x0079, Product: 0x0006, Axes: 5,
		Buttons: 12, Hats: 1}
}

// Gamepad is an ordinary pad with two sticks, two triggers and a motor.
func Gamepad() Spec {
	return Spec{
		Name: "Virtual Gamepad", Vendor: 0x1209, Product: 0x0001, Axes: 6, Buttons: 15, Gamepad: true, Motor: true,
		Resting: map[int]int16{sdl.CONTROLLER_AXIS_TRIGGERLEFT: math.MinInt16,
			sdl.CONTROLLER_AXIS_TRIGGERRIGHT: math.MinInt16},
	}
}

// Joystick is a virtual joystick. Each change is queued as an event at once, so
// a press and its release can both fall within one frame.
type Joystick struct {
	stick    *C.SDL_Joystick // nil once detached
	id       sdl.JoystickID
	strength *C.Uint16
}

// Attach plugs a joystick in. Whatever is pressed before the program has polled
// counts as held at launch.
func Attach(spec Spec) (*Joystick, error) {
	if err := sdl.InitSubSystem(sdl.INIT_JOYSTICK); err != nil {
		return nil, fmt.Errorf("cannot start SDL's joystick support: %w", err)
	}
	j := &Joystick{}
	if spec.Motor {
		j.strength = (*C.Uint16)(C.calloc(1, C.sizeof_Uint16))
	}
	name := C.CString(spec.Name)
	defer C.free(unsafe.Pointer(name))
	j.stick = C.attach(name, C.int(spec.Vendor), C.int(spec.Product),
		C.int(spec.Axes), C.int(spec.Buttons), C.int(spec.Hats), flag(spec.Gamepad), j.strength)
	if j.stick == nil {
		err := fmt.Errorf("cannot attach virtual joystick %q: %w", spec.Name, sdl.GetError())
		j.free()
		return nil, err
	}
	j.id = sdl.JoystickID(C.SDL_JoystickInstanceID(j.stick))
	for index, value := range spec.Resting {
		C.SDL_JoystickSetVirtualAxis(j.stick, C.int(index), C.Sint16(value))
	}
	sdl.JoystickUpdate()
	return j, nil
}

// Detach unplugs the joystick. After that, working it does nothing.
func (j *Joystick) Detach() {
	if j.stick != nil {
		C.detach(j.stick)
		j.free()
	}
}

func (j *Joystick) free() {
	C.free(unsafe.Pointer(j.strength))
	j.stick, j.strength = nil, nil
	sdl.QuitSubSystem(sdl.INIT_JOYSTICK)
}

// ID returns SDL's instance id for the joystick.
func (j *Joystick) ID() sdl.JoystickID { return j.id }

// Button presses or releases a button.
func (j *Joystick) Button(index int, down bool) {
	C.SDL_JoystickSetVirtualButton(j.stick, C.int(index), C.Uint8(flag(down)))
	sdl.JoystickUpdate()
}

// Axis moves an axis.
func (j *Joystick) Axis(index int, value int16) {
	C.SDL_JoystickSetVirtualAxis(j.stick, C.int(index), C.Sint16(value))
	sdl.JoystickUpdate()
}

// Hat points a hat, with a value such as sdl.HAT_LEFTUP.
func (j *Joystick) Hat(index int, value uint8) {
	C.SDL_JoystickSetVirtualHat(j.stick, C.int(index), C.Uint8(value))
	sdl.JoystickUpdate()
}

// Rumble returns how hard the motor is running, from 0 to 1.
func (j *Joystick) Rumble() float64 {
	if j.strength == nil {
		return 0
	}
	return float64(*j.strength) / math.MaxUint16
}

// Key queues a key's press or release.
func Key(scancode sdl.Scancode, down bool) { C.push_key(C.int(scancode), flag(down), 0) }

// RepeatKey queues one repeat of a held key.
func RepeatKey(scancode sdl.Scancode) { C.push_key(C.int(scancode), 1, 1) }

func flag(on bool) C.int {
	if on {
		return 1
	}
	return 0
}
