package render

/*
#cgo pkg-config: sdl2
// Reading the processor's intrinsics, which nothing here uses, would be most of the time to compile this.
#cgo CFLAGS: -DSDL_DISABLE_IMMINTRIN_H
#include <SDL.h>
#include <SDL_syswm.h>

typedef struct {
	SDL_LogOutputFunction previous;
	void *previous_data;
	SDL_LogPriority previous_priority;
	int errors;
	char last[128];
} video_log;

static void note_video_error(void *data, int category, SDL_LogPriority priority, const char *message) {
	video_log *log = data;
	if (category == SDL_LOG_CATEGORY_VIDEO && priority >= SDL_LOG_PRIORITY_ERROR) {
		log->errors++;
		SDL_strlcpy(log->last, message, sizeof log->last);
	} else if (log->previous) {
		log->previous(log->previous_data, category, priority, message);
	}
}

static video_log *open_video_log(void) {
	video_log *log = SDL_calloc(1, sizeof *log);
	SDL_LogGetOutputFunction(&log->previous, &log->previous_data);
	log->previous_priority = SDL_LogGetPriority(SDL_LOG_CATEGORY_VIDEO);
	SDL_LogSetOutputFunction(note_video_error, log);
	SDL_LogSetPriority(SDL_LOG_CATEGORY_VIDEO, SDL_min(log->previous_priority, SDL_LOG_PRIORITY_ERROR));
	return log;
}

static void close_video_log(video_log *log) {
	SDL_LogSetOutputFunction(log->previous, log->previous_data);
	SDL_LogSetPriority(SDL_LOG_CATEGORY_VIDEO, log->previous_priority);
	SDL_free(log);
}

static int card_of(void *window) {
#ifdef SDL_VIDEO_DRIVER_KMSDRM
	SDL_SysWMinfo info;
	SDL_VERSION(&info.version);
	if (SDL_GetWindowWMInfo(window, &info) && info.subsystem == SDL_SYSWM_KMSDRM) {
		return info.info.kmsdrm.drm_fd;
	}
#endif
	return -1;
}

// start_keyboard_only starts the driver that reads the console's keyboards, and shows nothing.
static int start_keyboard_only(void) {
#if SDL_VERSION_ATLEAST(2, 24, 0)
	SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "evdev", SDL_HINT_OVERRIDE);
	int result = SDL_InitSubSystem(SDL_INIT_VIDEO);
	SDL_ResetHint(SDL_HINT_VIDEODRIVER);
	return result;
#else
	return SDL_SetError("this needs SDL 2.24");
#endif
}

static void release_keys(void) {
#if SDL_VERSION_ATLEAST(2, 24, 0)
	SDL_ResetKeyboard();
#endif
}
*/
import "C"

import (
	"fmt"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/render/internal/kms"
)

// keyboardOnly is SDL's name for the driver that reads the console's keyboards, and shows nothing.
const keyboardOnly = "evdev"

func startKeyboardOnly() error {
	defer pauseJoysticks()()
	if C.start_keyboard_only() < 0 {
		return fmt.Errorf("start SDL's %s driver: %w", keyboardOnly, sdl.GetError())
	}
	return nil
}

// releaseKeys has SDL take every key as let go, since it misses a release while its video is stopped.
func releaseKeys() { C.release_keys() }

// flips follows the frames of a KMSDRM window to the screen. SDL reports a failed flip only to its log.
type flips struct {
	log *C.video_log
	// waited says that SDL waits for each flip itself.
	waited bool
}

func followFlips() *flips {
	var version sdl.Version
	sdl.GetVersion(&version)
	return &flips{C.open_video_log(), kms.SwapWaitsForFlip(int(version.Minor), int(version.Patch))}
}

// await returns when the frame that was just presented is on the screen, or says that it never will be.
func (f *flips) await(window *sdl.Window) (ok bool) {
	if f.log.errors > 0 {
		f.log.errors = 0
		return false
	}
	if card := int(C.card_of(unsafe.Pointer(window))); card >= 0 && !f.waited {
		kms.AwaitFlip(card) // A window's first frame sets the mode instead, and there is no news of that.
	}
	return true
}

// fault is the last thing that went wrong.
func (f *flips) fault() error {
	return fmt.Errorf("frames do not reach the screen: %s", C.GoString(&f.log.last[0]))
}

func (f *flips) close() { C.close_video_log(f.log) }
