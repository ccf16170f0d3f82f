// The desk is the last stage of SDL_mixer's callback: it adds the effects and the urgent layer to
// the tune, sets the volumes and limits the peaks. It is C so that the audio thread never waits
// for Go's scheduler or collector. It neither locks nor allocates.
#ifndef BITFALL_DESK_H
#define BITFALL_DESK_H

#include <stdbool.h>
#include <stdint.h>

enum {
	DESK_RATE = 48000,
	// The device's buffer must be a multiple of this many frames. It is also the limiter's look-ahead.
	DESK_BLOCK = 64,
	// A lane plays one effect at a time, so an effect never takes a voice from a different one.
	DESK_EFFECTS = 32,
	DESK_SIDES = 3,
};

// Clip is decoded sound at DESK_RATE, in one or two interleaved channels.
typedef struct {
	int16_t *samples;
	int frames, channels;
} Clip;

// Cue starts an effect. Speed is 1 for its own pitch, and left and right are gains.
typedef struct {
	int effect, side;
	float speed, left, right;
} Cue;

typedef struct Desk Desk;

Desk *desk_new(void);

// For one thread, at any time.
void desk_cue(Desk *desk, Cue cue);
void desk_set_levels(Desk *desk, float music, float effects, bool urgent);

// For use while the desk is detached.
void desk_set_effect(Desk *desk, int effect, Clip clip);
void desk_attach(Desk *desk);

// For use while the device is locked.
void desk_start_tune(Desk *desk, int tune_frames, Clip layer);
void desk_hold_tune(Desk *desk, bool held);
// These two start or continue a fade, and say whether it is over.
bool desk_fade_tune(Desk *desk, float target, float seconds);
bool desk_fade_all(Desk *desk);

void desk_detach(void);

#endif
