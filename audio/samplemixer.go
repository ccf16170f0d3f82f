package audio

// #cgo pkg-config: SDL2_mixer
// #cgo CFLAGS: -O3
// #include <stdlib.h>
// #include "samplemixer.h"
import "C"

import (
	"math"
	"time"
	"unsafe"

	"bitfall/arcade"
	"bitfall/audio/internal/decode"
)

const (
	sampleRate  = C.MIXER_RATE
	blockFrames = C.MIXER_BLOCK
	noPipe      = C.MIXER_NO_PIPE
)

// This does not compile if there are more effects than the mixer has lanes for.
const _ = uint(C.MIXER_EFFECTS - arcade.Sounds)

// Nor does this if a theme's files are decoded at another rate.
const _ = uint(sampleRate-decode.Rate) + uint(decode.Rate-sampleRate)

// sampleMixer wraps the C mixer that runs on the audio thread. samplemixer.h says when each call may be made.
type sampleMixer struct{ c *C.Mixer }

func newSampleMixer() sampleMixer { return sampleMixer{C.mixer_new()} }

func (m sampleMixer) free() { C.free(unsafe.Pointer(m.c)) }

func (m sampleMixer) cue(event *arcade.Event) {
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
	C.mixer_cue(m.c, cue)
}

// speedAt is the speed that raises an effect by steps of the major pentatonic scale, until it would be shrill.
func speedAt(steps int) float64 {
	const highest = 12
	steps = min(steps, highest)
	scale := [...]int{0, 2, 4, 7, 9}
	return math.Exp2(float64(steps/len(scale)) + float64(scale[steps%len(scale)])/12)
}

func (m sampleMixer) setLevels(volumes arcade.AudioSettings, urgent bool) {
	master := gainAt(volumes.Volume)
	music, effects := master*gainAt(volumes.Music), master*gainAt(volumes.Effects)
	C.mixer_set_levels(m.c, C.float(music), C.float(effects), C.bool(urgent))
}

// gainAt makes loudness follow the setting: half the volume is 10 dB down, which sounds half as loud.
func gainAt(volume int) float64 {
	return math.Pow(float64(volume)/arcade.MaxVolume, 5.0/3)
}

func (m sampleMixer) attach(effects *[arcade.Sounds]clip) {
	for sound, effect := range effects {
		C.mixer_set_effect(m.c, C.int(sound), effect.c)
	}
	C.mixer_attach(m.c)
}

func (sampleMixer) detach() { C.mixer_detach() }

func (m sampleMixer) startTune(frames, pipe int, layer clip) {
	C.mixer_start_tune(m.c, C.int(frames), C.int(pipe), layer.c)
}

func (m sampleMixer) pipeFailed() bool { return bool(C.mixer_pipe_failed(m.c)) }

func (m sampleMixer) holdTune(held bool) { C.mixer_hold_tune(m.c, C.bool(held)) }

func (m sampleMixer) fadeTune(target float64, length time.Duration) (done bool) {
	return bool(C.mixer_fade_tune(m.c, C.float(target), C.float(length.Seconds())))
}

func (m sampleMixer) fadeAll() (done bool) { return bool(C.mixer_fade_all(m.c)) }

// clip is decoded sound that C may point to. The zero clip is silent.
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
	return clip{C.Clip{samples: (*C.Sample)(memory), frames: C.int(frames), channels: C.int(channels)}}
}

// borrowedClip is mono samples that outlast it. It must not be freed.
func borrowedClip(mono embedded) clip {
	return clip{C.Clip{samples: (*C.Sample)(unsafe.Pointer(&mono[0])), frames: C.int(len(mono) / 2), channels: 1}}
}

func (c clip) bytes() int { return int(c.c.frames) * int(c.c.channels) * 2 }

func (c clip) free() { C.free(unsafe.Pointer(c.c.samples)) }
