package devices

// What go-sdl2 lacks or gets wrong: it has no joystick path, and it cuts GUIDs short.

/*
#cgo pkg-config: sdl2
// Reading the processor's intrinsics, which nothing here uses, would be most of the time to compile this.
#cgo CFLAGS: -DSDL_DISABLE_IMMINTRIN_H
#include <SDL.h>

static const char *joystick_path(SDL_JoystickID id) {
#if SDL_VERSION_ATLEAST(2, 24, 0)
	return SDL_JoystickPath(SDL_JoystickFromInstanceID(id));
#else
	return NULL;
#endif
}

static SDL_JoystickGUID joystick_guid(SDL_JoystickID id) {
	return SDL_JoystickGetGUID(SDL_JoystickFromInstanceID(id));
}

static int is_known_pad(int index) {
	SDL_GameControllerType type = SDL_GameControllerTypeForIndex(index);
	return type != SDL_CONTROLLER_TYPE_UNKNOWN && type != SDL_CONTROLLER_TYPE_VIRTUAL;
}

static int on_console(void) {
	const char *driver = SDL_GetCurrentVideoDriver();
	return driver != NULL && (SDL_strcasecmp(driver, "kmsdrm") == 0 || SDL_strcmp(driver, "evdev") == 0);
}

static void grab_keyboard_if_fullscreen(Uint32 id) {
#if SDL_VERSION_ATLEAST(2, 0, 16)
	SDL_Window *window = SDL_GetWindowFromID(id);
	if (window != NULL) {
		SDL_SetWindowKeyboardGrab(window, (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0);
	}
#endif
}
*/
import "C"

import (
	"encoding/hex"

	"github.com/veandco/go-sdl2/sdl"
)

// deviceNode returns an open joystick's file under /dev, or "" if it has none.
func deviceNode(id sdl.JoystickID) string {
	return C.GoString(C.joystick_path(C.SDL_JoystickID(id)))
}

func guid(id sdl.JoystickID) string {
	var raw []byte
	for _, b := range C.joystick_guid(C.SDL_JoystickID(id)).data {
		raw = append(raw, byte(b))
	}
	return hex.EncodeToString(raw)
}

// isKnownPad reports whether SDL knows a joystick's USB id for that of a console's gamepad.
func isKnownPad(index int) bool { return C.is_known_pad(C.int(index)) != 0 }

// onConsole reports whether SDL reads the keyboard's device node itself, with no desktop between. It does not allocate.
func onConsole() bool { return C.on_console() != 0 }

// grabKeyboardIfFullscreen keeps chords such as Alt+Space from the window manager.
// An ordinary window is left alone: some managers cannot move one that holds the keyboard.
func grabKeyboardIfFullscreen(windowID uint32) { C.grab_keyboard_if_fullscreen(C.Uint32(windowID)) }
