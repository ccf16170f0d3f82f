package audio

// #cgo pkg-config: SDL2_mixer
// #cgo CFLAGS: -O3
// #include <stdlib.h>
// #include "desk.h"
import "C"

import (
	"math"
	"time"
	"unsafe"

	"bitfall/arcade"
)

const (
	sampleRate  = C.DESK_RATE
	blockFrames = C.DESK_BLOCK
)

// This does not compile if there are more effects than the desk has lanes for.
const _ = uint(C.DESK_EFFECTS - arcade.Sounds)

// desk wraps the mixing stage that runs on the audio thread. desk.h says when each call may be made.
type desk struct{ c *C.Desk }

func newDesk() desk { return desk{C.desk_new()} }

func (d desk) free() { C.free(unsafe.Pointer(d.c)) }

func (d desk) cue(event *arcade.Event) {
	// A side is 10 dB louder than the other, with the same total power as the centre.
	const near, far = 1.35, 0.42
	cue := C.Cue{effect: C.int(event.Sound), side: C.int(event.Pan), speed: 1, left: 1, right: 1}
	switch event.Pan {
	case arcade.PanLeft:
		cue.left, cue.right = near, far
	case arcade.PanRight:
		cue.left, cue.right = far, near
	default:
		cue.side = C.int(arcade.PanCentre)
	}
	if event.Pitch > 0 {
		cue.speed = C.float(speedAt(event.Pitch))
	}
	C.desk_cue(d.c, cue)
}

// speedAt is the speed that raises an effect by steps of the major pentatonic scale, until it would be shrill.
func speedAt(steps int) float64 {
	const highest = 12
	steps = min(steps, highest)
	scale := [...]int{0, 2, 4, 7, 9}
	return math.Exp2(float64(steps/len(scale)) + float64(scale[steps%len(scale)])/12)
}

func (d desk) setLevels(volumes arcade.AudioSettings, urgent bool) {
	master := gainAt(volumes.Volume)
	C.desk_set_levels(d.c, C.float(master*gainAt(volumes.Music)), C.float(master*gainAt(volumes.Effects)), C.bool(urgent))
}

// gainAt makes loudness follow the setting: half the volume is 10 dB down, which sounds half as loud.
func gainAt(volume int) float64 {
	return math.Pow(float64(volume)/arcade.MaxVolume, 5.0/3)
}

func (d desk) attach(effects *[arcade.Sounds]clip) {
	for sound, effect := range effects {
		C.desk_set_effect(d.c, C.int(sound), effect.c)
	}
	C.desk_attach(d.c)
}

func (desk) detach() { C.desk_detach() }

func (d desk) startTune(length time.Duration, layer clip) {
	C.desk_start_tune(d.c, C.int(math.Round(length.Seconds()*sampleRate)), layer.c)
}

func (d desk) holdTune(held bool) { C.desk_hold_tune(d.c, C.bool(held)) }

func (d desk) fadeTune(target float64, length time.Duration) (done bool) {
	return bool(C.desk_fade_tune(d.c, C.float(target), C.float(length.Seconds())))
}

func (d desk) fadeAll() (done bool) { return bool(C.desk_fade_all(d.c)) }

// clip is decoded sound in C memory. The zero clip is silent.
type clip struct{ c C.Clip }

// newClip copies interleaved stereo. If the sides are the same it keeps one, which halves the memory.
func newClip(stereo []int16) clip {
	frames, channels := len(stereo)/2, 1
	for i := range frames {
		if stereo[2*i] != stereo[2*i+1] {
			channels = 2
			break
		}
	}
	memory := C.malloc(C.size_t(frames * channels * 2))
	samples := unsafe.Slice((*int16)(memory), frames*channels)
	for i := range samples {
		samples[i] = stereo[i*2/channels]
	}
	return clip{C.Clip{samples: (*C.int16_t)(memory), frames: C.int(frames), channels: C.int(channels)}}
}

func (c clip) free() { C.free(unsafe.Pointer(c.c.samples)) }
