// The mixer runs at the end of SDL_mixer's callback: it adds the effects and the urgent layer to
// the tune, sets the volumes and limits the peaks. It is C so that the audio thread never waits
// for Go's scheduler or collector. It neither locks nor allocates, and waits only for a theme's tune.
#ifndef BITFALL_SAMPLEMIXER_H
#define BITFALL_SAMPLEMIXER_H

#include <stdbool.h>
#include <stdint.h>

enum {
	MIXER_RATE = 48000,
	// The device's buffer must be a multiple of this many frames. It is also the limiter's look-ahead.
	MIXER_BLOCK = 64,
	// A lane plays one effect at a time, so an effect never takes a voice from a different one.
	MIXER_EFFECTS = 32,
	MIXER_SIDES = 3,
	MIXER_NO_PIPE = -1,
};

// An embedded file may begin at an odd address.
typedef int16_t __attribute__((aligned(1))) Sample;

// Clip is decoded sound at MIXER_RATE, in one or two interleaved channels.
typedef struct {
	Sample *samples;
	int frames, channels;
} Clip;

// Cue starts an effect. Speed is 1 for its own pitch, and left and right are gains.
typedef struct {
	int effect, side;
	float speed, left, right;
} Cue;

typedef struct Mixer Mixer;

Mixer *mixer_new(void);

// For one thread, at any time.
void mixer_cue(Mixer *mixer, Cue cue);
void mixer_set_levels(Mixer *mixer, float music, float effects, bool urgent);
// mixer_pipe_failed says whether the present tune's pipe has ended or stalled.
bool mixer_pipe_failed(Mixer *mixer);

// For use while the mixer is detached.
void mixer_set_effect(Mixer *mixer, int effect, Clip clip);
void mixer_attach(Mixer *mixer);

// For use while the device is locked.
// The tune's samples come from a non-blocking pipe, or from SDL_mixer if that is MIXER_NO_PIPE.
void mixer_start_tune(Mixer *mixer, int tune_frames, int pipe, Clip layer);
void mixer_hold_tune(Mixer *mixer, bool held);
// These two start or continue a fade, and say whether it is over.
bool mixer_fade_tune(Mixer *mixer, float target, float seconds);
bool mixer_fade_all(Mixer *mixer);

void mixer_detach(void);

#endif
