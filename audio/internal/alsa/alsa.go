// Package alsa asks ALSA what SDL does not: every way to reach each output, and what is plugged into it.
// Any call may block.
package alsa

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void ignore(const char *file, int line, const char *function, int error, const char *format, ...) {}

static void silence_errors(void) { snd_lib_error_set_handler(ignore); }

static char *hint_field(void *hint, int field) {
	return snd_device_name_get_hint(hint, (const char *[]){"NAME", "DESC", "IOID"}[field]);
}

static void set_audiodev(const char *name) { setenv("AUDIODEV", name, 1); }
*/
import "C"

import (
	"cmp"
	"os"
	"unsafe"
)

// Prepare stops ALSA printing several lines at each failed attempt, and makes it read its
// configuration again, since that depends on the cards present. Call it while no driver is running.
func Prepare() {
	C.silence_errors()
	C.snd_config_update_free_global()
}

// Default is the name that SDL would open if left alone.
func Default() string { return cmp.Or(os.Getenv("AUDIODEV"), "default") }

// Select makes SDL's default device the one of this name, there being no other way to give it a name.
// Only C's environment is changed, so Default is not. The first call adds a variable, which is safe only
// while no other thread reads the environment.
func Select(name string) {
	cName := C.CString(name)
	defer C.free(unsafe.Pointer(cName))
	C.set_audiodev(cName)
}

// Cards is text that changes when a card comes or goes.
func Cards() string {
	cards, _ := os.ReadFile("/proc/asound/cards") // With no sound in the kernel, there is no file.
	return string(cards)
}

// Hint is one name that ALSA offers for playing, as "aplay -L" lists them.
type Hint struct{ Name, Description string }

// Hints reads ALSA's configuration afresh, which takes some milliseconds.
func Hints() []Hint {
	const name, description, direction, most, anyCard = 0, 1, 2, 1 << 16, -1
	kind := C.CString("pcm")
	defer C.free(unsafe.Pointer(kind))
	var list *unsafe.Pointer
	//nolint:gocritic // It objects to the code that cgo writes for a pointer argument.
	if C.snd_device_name_hint(anyCard, kind, &list) < 0 || list == nil {
		return nil
	}
	defer C.snd_device_name_free_hint(list)
	var hints []Hint
	for i := 1; i < most; i++ {
		hint := unsafe.Slice(list, i)[i-1]
		if hint == nil {
			break
		}
		if hintField(hint, direction) != "Input" {
			hints = append(hints, Hint{hintField(hint, name), hintField(hint, description)})
		}
	}
	return hints
}

func hintField(hint unsafe.Pointer, field C.int) string {
	value := C.hint_field(hint, field)
	defer C.free(unsafe.Pointer(value))
	return C.GoString(value)
}

// Locate opens a name to learn where it leads. The card is negative if that is not hardware.
func Locate(name string) (card, device int, opened bool) {
	cName := C.CString(name)
	defer C.free(unsafe.Pointer(cName))
	var pcm *C.snd_pcm_t
	//nolint:gocritic // It objects to the code that cgo writes for a pointer argument.
	if C.snd_pcm_open(&pcm, cName, C.SND_PCM_STREAM_PLAYBACK, C.SND_PCM_NONBLOCK) < 0 {
		return -1, 0, false
	}
	defer C.snd_pcm_close(pcm)
	info := (*C.snd_pcm_info_t)(C.calloc(1, C.snd_pcm_info_sizeof()))
	defer C.free(unsafe.Pointer(info))
	if C.snd_pcm_info(pcm, info) < 0 {
		return -1, 0, true
	}
	return int(C.snd_pcm_info_get_card(info)), int(C.snd_pcm_info_get_device(info)), true
}
