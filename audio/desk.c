#include "desk.h"

#include <SDL_mixer.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { CUES = 256, LANES = DESK_EFFECTS * DESK_SIDES };

// No sample leaves the desk above -1 dBFS.
#define CEILING 29200.0f

// Times are in seconds.
#define LIMITER_RELEASE 0.12f
#define VOLUME_GLIDE 0.03f
#define URGENT_IN 0.25f
#define URGENT_OUT 0.9f
#define CHOKE 0.004f
#define HUSH 0.01f

typedef float Block[DESK_BLOCK][2];

// Ramp is a gain that goes from before to now in the course of a block.
typedef struct {
	float before, now;
} Ramp;

typedef struct {
	bool sounding;
	Cue cue;
	double at;
	Ramp gain;
} Voice;

// Lane holds an effect on one side, and the previous one while it fades.
typedef struct {
	Voice newest, choked;
} Lane;

// Playback is all that starts afresh when the desk is attached.
typedef struct {
	Lane lanes[LANES];
	// busy marks the lanes that have a voice sounding.
	bool busy[LANES];
	Ramp music, effects, urgency, fader, output, limiter;
	float fader_target, fader_seconds;
	bool hushed;

	// tune_at counts the frames that SDL_mixer has played of the tune, which keeps the layer in time.
	int tune_at, tune_frames;
	bool tune_moving;
	Clip layer;

	Block delayed;
	float delayed_gain;
} Playback;

struct Desk {
	Cue cues[CUES];
	atomic_uint cues_written, cues_read;
	_Atomic float music_level, effects_level;
	atomic_bool urgent;

	Clip clips[DESK_EFFECTS];
	Playback play;
};

static float lesser(float a, float b) { return a < b ? a : b; }
static float greater(float a, float b) { return a > b ? a : b; }

// ramp_toward moves a ramp on by a block, at a pace that would take it from 0 to 1 in the time given.
static void ramp_toward(Ramp *ramp, float target, float seconds) {
	float reach = DESK_BLOCK / (seconds * DESK_RATE);
	ramp->before = ramp->now;
	ramp->now = lesser(ramp->now + reach, greater(ramp->now - reach, target));
}

static float ramp_at(Ramp ramp, int i) { return ramp.before + (ramp.now - ramp.before) / DESK_BLOCK * i; }

static Ramp ramp_product(Ramp a, Ramp b) { return (Ramp){a.before * b.before, a.now * b.now}; }

// add_block, like the other loops over a block, is plain enough for the compiler to vectorise.
static void add_block(Block mix, Block sound, Ramp gain, float left, float right) {
	for (int i = 0; i < DESK_BLOCK; i++) {
		mix[i][0] += sound[i][0] * ramp_at(gain, i) * left;
		mix[i][1] += sound[i][1] * ramp_at(gain, i) * right;
	}
}

static void clip_copy(const Clip *clip, int from, int frames, float (*out)[2]) {
	const int16_t *in = clip->samples + from * clip->channels;
	if (clip->channels == 1) {
		for (int i = 0; i < frames; i++) out[i][0] = out[i][1] = in[i];
		return;
	}
	for (int i = 0; i < frames; i++) {
		out[i][0] = in[2 * i];
		out[i][1] = in[2 * i + 1];
	}
}

static float clip_sample(const Clip *clip, int frame, int channel) {
	if (frame < 0 || frame >= clip->frames) return 0;
	return clip->channels == 1 ? clip->samples[frame] : clip->samples[2 * frame + channel];
}

// clip_between reads between samples, on a Catmull-Rom spline.
static float clip_between(const Clip *clip, double at, int channel) {
	int frame = (int)at;
	float t = at - frame, b = clip_sample(clip, frame, channel);
	if (t == 0) return b;
	float a = clip_sample(clip, frame - 1, channel);
	float c = clip_sample(clip, frame + 1, channel), d = clip_sample(clip, frame + 2, channel);
	return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

static void start_cues(Desk *desk) {
	unsigned next = desk->cues_read;
	for (unsigned end = desk->cues_written; next != end; next++) {
		Cue cue = desk->cues[next % CUES];
		int index = cue.effect * DESK_SIDES + cue.side;
		Lane *lane = &desk->play.lanes[index];
		desk->play.busy[index] = true;
		if (lane->newest.sounding && lane->newest.at > 0) {
			// The newest began less than CHOKE ago, so it can stand for both.
			if (lane->choked.sounding) continue;
			lane->choked = lane->newest;
		}
		lane->newest = (Voice){.sounding = true, .cue = cue, .gain = {1, 1}};
	}
	desk->cues_read = next;
}

static void read_voice(const Voice *voice, const Clip *clip, Block out) {
	if (voice->cue.speed == 1 && voice->at + 2 * DESK_BLOCK <= clip->frames) {
		clip_copy(clip, (int)voice->at, DESK_BLOCK, out);
		return;
	}
	for (int i = 0; i < DESK_BLOCK; i++) {
		double at = voice->at + (double)voice->cue.speed * i;
		// The last frames fade, since a theme's file may end in the middle of a wave.
		float ending = greater(0, lesser(1, (clip->frames - at) / DESK_BLOCK));
		out[i][0] = clip_between(clip, at, 0) * ending;
		out[i][1] = clip->channels == 1 ? out[i][0] : clip_between(clip, at, 1) * ending;
	}
}

static void add_voice(Desk *desk, Voice *voice, float target, Block mix) {
	if (!voice->sounding) return;
	const Clip *clip = &desk->clips[voice->cue.effect];
	Block sound;
	read_voice(voice, clip, sound);
	ramp_toward(&voice->gain, target, CHOKE);
	add_block(mix, sound, ramp_product(voice->gain, desk->play.effects), voice->cue.left, voice->cue.right);
	voice->at += (double)voice->cue.speed * DESK_BLOCK;
	voice->sounding = voice->at < clip->frames && voice->gain.now > 0;
}

static void add_effects(Desk *desk, Block mix) {
	for (int i = 0; i < LANES; i++) {
		if (!desk->play.busy[i]) continue;
		Lane *lane = &desk->play.lanes[i];
		add_voice(desk, &lane->newest, 1, mix);
		add_voice(desk, &lane->choked, 0, mix);
		desk->play.busy[i] = lane->newest.sounding || lane->choked.sounding;
	}
}

static int fewer(int a, int b) { return a < b ? a : b; }

// read_layer repeats the layer, and begins it afresh whenever the tune begins.
static void read_layer(const Playback *play, Block out) {
	for (int done = 0, frames; done < DESK_BLOCK; done += frames) {
		int tune_at = (play->tune_at + done) % play->tune_frames, at = tune_at % play->layer.frames;
		frames = fewer(DESK_BLOCK - done, fewer(play->tune_frames - tune_at, play->layer.frames - at));
		clip_copy(&play->layer, at, frames, out + done);
	}
}

static void add_music(Playback *play, int16_t *tune, Block mix) {
	if (!play->tune_moving) return;
	Ramp gain = ramp_product(play->music, play->fader);
	Block sound;
	clip_copy(&(Clip){tune, DESK_BLOCK, 2}, 0, DESK_BLOCK, sound);
	add_block(mix, sound, gain, 1, 1);
	if (play->layer.frames > 0 && play->urgency.now > 0) {
		read_layer(play, sound);
		add_block(mix, sound, ramp_product(gain, play->urgency), 1, 1);
	}
	play->tune_at = (play->tune_at + DESK_BLOCK) % play->tune_frames;
}

// peak_of rounds up. It works in integers, whose maximum the compiler may take in any order.
static int peak_of(Block block) {
	int peak = 0;
	for (int i = 0; i < DESK_BLOCK; i++) {
		int left = (int)fabsf(block[i][0]), right = (int)fabsf(block[i][1]);
		int louder = left > right ? left : right;
		peak = louder > peak ? louder : peak;
	}
	return peak + 1;
}

// limit writes out the previous block and keeps this one. The gain at each end of a block suits
// the blocks on both sides of that end, so no point on the line between them is too high.
static void limit(Playback *play, Block mix, int16_t *out) {
	float gain = lesser(1, CEILING / peak_of(mix));
	float released = play->limiter.now * (1 + DESK_BLOCK / (LIMITER_RELEASE * DESK_RATE));
	play->limiter = (Ramp){play->limiter.now, lesser(released, lesser(gain, play->delayed_gain))};
	Ramp whole = ramp_product(play->limiter, play->output);
	for (int i = 0; i < DESK_BLOCK; i++) {
		float level = ramp_at(whole, i);
		out[2 * i] = (int16_t)(play->delayed[i][0] * level);
		out[2 * i + 1] = (int16_t)(play->delayed[i][1] * level);
	}
	memcpy(play->delayed, mix, sizeof(Block));
	play->delayed_gain = gain;
}

static void move_ramps(Desk *desk) {
	Playback *play = &desk->play;
	bool urgent = desk->urgent;
	ramp_toward(&play->music, desk->music_level, VOLUME_GLIDE);
	ramp_toward(&play->effects, desk->effects_level, VOLUME_GLIDE);
	ramp_toward(&play->urgency, urgent, urgent ? URGENT_IN : URGENT_OUT);
	ramp_toward(&play->fader, play->fader_target, play->fader_seconds);
	ramp_toward(&play->output, !play->hushed, HUSH);
}

// process is given a buffer that holds the tune alone.
static void SDLCALL process(void *data, Uint8 *stream, int bytes) {
	Desk *desk = data;
	int16_t *samples = (int16_t *)stream;
	start_cues(desk);
	for (int blocks = bytes / (DESK_BLOCK * 2 * sizeof *samples); blocks > 0; blocks--) {
		Block mix = {{0}};
		move_ramps(desk);
		add_music(&desk->play, samples, mix);
		add_effects(desk, mix);
		limit(&desk->play, mix, samples);
		samples += DESK_BLOCK * 2;
	}
}

Desk *desk_new(void) { return calloc(1, sizeof(Desk)); }

void desk_cue(Desk *desk, Cue cue) {
	unsigned next = desk->cues_written;
	if (next - desk->cues_read == CUES) return; // Nothing is listening.
	desk->cues[next % CUES] = cue;
	desk->cues_written = next + 1;
}

void desk_set_levels(Desk *desk, float music, float effects, bool urgent) {
	desk->music_level = music;
	desk->effects_level = effects;
	desk->urgent = urgent;
}

void desk_set_effect(Desk *desk, int effect, Clip clip) { desk->clips[effect] = clip; }

void desk_attach(Desk *desk) {
	// Effects cued during the silence are stale.
	desk->cues_read = desk->cues_written;
	desk->play = (Playback){
		.music.now = desk->music_level,
		.effects.now = desk->effects_level,
		.output.now = 1,
		.limiter.now = 1,
		.delayed_gain = 1,
		.fader_seconds = HUSH,
	};
	Mix_SetPostMix(process, desk);
}

void desk_detach(void) { Mix_SetPostMix(NULL, NULL); }

void desk_start_tune(Desk *desk, int tune_frames, Clip layer) {
	desk->play.tune_at = 0;
	desk->play.tune_frames = tune_frames;
	desk->play.layer = layer;
}

void desk_hold_tune(Desk *desk, bool held) { desk->play.tune_moving = !held; }

bool desk_fade_tune(Desk *desk, float target, float seconds) {
	desk->play.fader_target = target;
	desk->play.fader_seconds = seconds;
	return desk->play.fader.now == target;
}

bool desk_fade_all(Desk *desk) {
	desk->play.hushed = true;
	return desk->play.output.now == 0;
}
