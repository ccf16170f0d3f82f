#include "samplemixer.h"

#include <SDL_mixer.h>
#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CUES = 256, LANES = MIXER_EFFECTS * MIXER_SIDES };

// No sample leaves the mixer above -1 dBFS.
#define CEILING 29200.0f

// Times are in seconds.
#define LIMITER_RELEASE 0.12f
#define VOLUME_GLIDE 0.03f
#define URGENT_IN 0.25f
#define URGENT_OUT 0.9f
#define CUT_OFF_FADE 0.004f
#define CLOSING_FADE 0.01f

typedef float Block[MIXER_BLOCK][2];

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
	Voice newest, previous;
} Lane;

// Playback is all that starts afresh when the mixer is attached.
typedef struct {
	Lane lanes[LANES];
	// busy marks the lanes that have a voice sounding.
	bool busy[LANES];
	Ramp music, effects, urgency, fader, output, limiter;
	float fader_target, fader_seconds;
	bool closing;

	// tune_at counts the frames that have been played of the tune, which keeps the layer in time.
	int tune_at, tune_frames, tune_pipe;
	bool tune_moving;
	Clip layer;

	Block delayed;
	float delayed_gain;
} Playback;

struct Mixer {
	Cue cues[CUES];
	atomic_uint cues_written, cues_read;
	_Atomic float music_level, effects_level;
	atomic_bool urgent, pipe_failed;

	Clip clips[MIXER_EFFECTS];
	Playback play;
};

static float lesser(float a, float b) { return a < b ? a : b; }
static float greater(float a, float b) { return a > b ? a : b; }

// ramp_toward moves a ramp on by a block, at a pace that would take it from 0 to 1 in the time given.
static void ramp_toward(Ramp *ramp, float target, float seconds) {
	float reach = MIXER_BLOCK / (seconds * MIXER_RATE);
	ramp->before = ramp->now;
	ramp->now = lesser(ramp->now + reach, greater(ramp->now - reach, target));
}

static float ramp_at(Ramp ramp, int i) { return ramp.before + (ramp.now - ramp.before) / MIXER_BLOCK * i; }

static Ramp ramp_product(Ramp a, Ramp b) { return (Ramp){a.before * b.before, a.now * b.now}; }

// add_block, like the other loops over a block, is plain enough for the compiler to vectorise.
static void add_block(Block mix, Block sound, Ramp gain, float left, float right) {
	for (int i = 0; i < MIXER_BLOCK; i++) {
		mix[i][0] += sound[i][0] * ramp_at(gain, i) * left;
		mix[i][1] += sound[i][1] * ramp_at(gain, i) * right;
	}
}

static void clip_copy(const Clip *clip, int from, int frames, float (*out)[2]) {
	const Sample *in = clip->samples + from * clip->channels;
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

static void start_cues(Mixer *mixer) {
	unsigned next = mixer->cues_read;
	for (unsigned end = mixer->cues_written; next != end; next++) {
		Cue cue = mixer->cues[next % CUES];
		int index = cue.effect * MIXER_SIDES + cue.side;
		Lane *lane = &mixer->play.lanes[index];
		mixer->play.busy[index] = true;
		if (lane->newest.sounding && lane->newest.at > 0) {
			// The newest began less than CUT_OFF_FADE ago, so it can stand for both.
			if (lane->previous.sounding) continue;
			lane->previous = lane->newest;
		}
		lane->newest = (Voice){.sounding = true, .cue = cue, .gain = {1, 1}};
	}
	mixer->cues_read = next;
}

static void read_voice(const Voice *voice, const Clip *clip, Block out) {
	if (voice->cue.speed == 1 && voice->at + 2 * MIXER_BLOCK <= clip->frames) {
		clip_copy(clip, (int)voice->at, MIXER_BLOCK, out);
		return;
	}
	for (int i = 0; i < MIXER_BLOCK; i++) {
		double at = voice->at + (double)voice->cue.speed * i;
		// The last frames fade, since a theme's file may end in the middle of a wave.
		float ending = greater(0, lesser(1, (clip->frames - at) / MIXER_BLOCK));
		out[i][0] = clip_between(clip, at, 0) * ending;
		out[i][1] = clip->channels == 1 ? out[i][0] : clip_between(clip, at, 1) * ending;
	}
}

static void add_voice(Mixer *mixer, Voice *voice, float target, Block mix) {
	if (!voice->sounding) return;
	const Clip *clip = &mixer->clips[voice->cue.effect];
	Block sound;
	read_voice(voice, clip, sound);
	ramp_toward(&voice->gain, target, CUT_OFF_FADE);
	add_block(mix, sound, ramp_product(voice->gain, mixer->play.effects), voice->cue.left, voice->cue.right);
	voice->at += (double)voice->cue.speed * MIXER_BLOCK;
	voice->sounding = voice->at < clip->frames && voice->gain.now > 0;
}

static void add_effects(Mixer *mixer, Block mix) {
	for (int i = 0; i < LANES; i++) {
		if (!mixer->play.busy[i]) continue;
		Lane *lane = &mixer->play.lanes[i];
		add_voice(mixer, &lane->newest, 1, mix);
		add_voice(mixer, &lane->previous, 0, mix);
		mixer->play.busy[i] = lane->newest.sounding || lane->previous.sounding;
	}
}

static int fewer(int a, int b) { return a < b ? a : b; }

// read_layer repeats the layer, and begins it afresh whenever the tune begins.
static void read_layer(const Playback *play, Block out) {
	for (int done = 0, frames; done < MIXER_BLOCK; done += frames) {
		int tune_at = (play->tune_at + done) % play->tune_frames, at = tune_at % play->layer.frames;
		frames = fewer(MIXER_BLOCK - done, fewer(play->tune_frames - tune_at, play->layer.frames - at));
		clip_copy(&play->layer, at, frames, out + done);
	}
}

static void add_music(Playback *play, int16_t *tune, Block mix) {
	if (!play->tune_moving) return;
	Ramp gain = ramp_product(play->music, play->fader);
	Block sound;
	clip_copy(&(Clip){tune, MIXER_BLOCK, 2}, 0, MIXER_BLOCK, sound);
	add_block(mix, sound, gain, 1, 1);
	if (play->layer.frames > 0 && play->urgency.now > 0) {
		read_layer(play, sound);
		add_block(mix, sound, ramp_product(gain, play->urgency), 1, 1);
	}
	play->tune_at = (play->tune_at + MIXER_BLOCK) % play->tune_frames;
}

// peak_of rounds up. It works in integers, whose maximum the compiler may take in any order.
static int peak_of(Block block) {
	int peak = 0;
	for (int i = 0; i < MIXER_BLOCK; i++) {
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
	float released = play->limiter.now * (1 + MIXER_BLOCK / (LIMITER_RELEASE * MIXER_RATE));
	play->limiter = (Ramp){play->limiter.now, lesser(released, lesser(gain, play->delayed_gain))};
	Ramp whole = ramp_product(play->limiter, play->output);
	for (int i = 0; i < MIXER_BLOCK; i++) {
		float level = ramp_at(whole, i);
		out[2 * i] = (int16_t)(play->delayed[i][0] * level);
		out[2 * i + 1] = (int16_t)(play->delayed[i][1] * level);
	}
	memcpy(play->delayed, mix, sizeof(Block));
	play->delayed_gain = gain;
}

static void move_ramps(Mixer *mixer) {
	Playback *play = &mixer->play;
	bool urgent = mixer->urgent;
	ramp_toward(&play->music, mixer->music_level, VOLUME_GLIDE);
	ramp_toward(&play->effects, mixer->effects_level, VOLUME_GLIDE);
	ramp_toward(&play->urgency, urgent, urgent ? URGENT_IN : URGENT_OUT);
	ramp_toward(&play->fader, play->fader_target, play->fader_seconds);
	ramp_toward(&play->output, !play->closing, CLOSING_FADE);
}

// read_pipe says whether it filled the buffer. The pipe holds seconds, so it is empty only if the decoder is stuck.
static bool read_pipe(int pipe, Uint8 *buffer, int bytes) {
	enum { PATIENCE_MS = 3000 };
	while (bytes > 0) {
		ssize_t got = read(pipe, buffer, bytes);
		if (got > 0) {
			buffer += got;
			bytes -= got;
		} else if (got == 0 || errno != EAGAIN || poll(&(struct pollfd){pipe, POLLIN, 0}, 1, PATIENCE_MS) == 0) {
			return false;
		}
	}
	return true;
}

// process is given a buffer that holds a built-in tune alone, or silence.
static void SDLCALL process(void *data, Uint8 *stream, int bytes) {
	Mixer *mixer = data;
	int16_t *samples = (int16_t *)stream;
	if (mixer->play.tune_moving && mixer->play.tune_pipe != MIXER_NO_PIPE && !mixer->pipe_failed) {
		mixer->pipe_failed = !read_pipe(mixer->play.tune_pipe, stream, bytes);
	}
	start_cues(mixer);
	for (int blocks = bytes / (MIXER_BLOCK * 2 * sizeof *samples); blocks > 0; blocks--) {
		Block mix = {{0}};
		move_ramps(mixer);
		add_music(&mixer->play, samples, mix);
		add_effects(mixer, mix);
		limit(&mixer->play, mix, samples);
		samples += MIXER_BLOCK * 2;
	}
}

Mixer *mixer_new(void) { return calloc(1, sizeof(Mixer)); }

void mixer_cue(Mixer *mixer, Cue cue) {
	unsigned next = mixer->cues_written;
	if (next - mixer->cues_read == CUES) return; // Nothing is listening.
	mixer->cues[next % CUES] = cue;
	mixer->cues_written = next + 1;
}

void mixer_set_levels(Mixer *mixer, float music, float effects, bool urgent) {
	mixer->music_level = music;
	mixer->effects_level = effects;
	mixer->urgent = urgent;
}

bool mixer_pipe_failed(Mixer *mixer) { return mixer->pipe_failed; }

void mixer_set_effect(Mixer *mixer, int effect, Clip clip) { mixer->clips[effect] = clip; }

void mixer_attach(Mixer *mixer) {
	// Effects cued during the silence are stale.
	mixer->cues_read = mixer->cues_written;
	mixer->play = (Playback){
		.music.now = mixer->music_level,
		.effects.now = mixer->effects_level,
		.output.now = 1,
		.limiter.now = 1,
		.delayed_gain = 1,
		.tune_pipe = MIXER_NO_PIPE,
		.fader_seconds = CLOSING_FADE,
	};
	Mix_SetPostMix(process, mixer);
}

void mixer_detach(void) { Mix_SetPostMix(NULL, NULL); }

void mixer_start_tune(Mixer *mixer, int tune_frames, int pipe, Clip layer) {
	mixer->pipe_failed = false;
	mixer->play.tune_pipe = pipe;
	mixer->play.tune_at = 0;
	mixer->play.tune_frames = tune_frames;
	mixer->play.layer = layer;
}

void mixer_hold_tune(Mixer *mixer, bool held) { mixer->play.tune_moving = !held; }

bool mixer_fade_tune(Mixer *mixer, float target, float seconds) {
	mixer->play.fader_target = target;
	mixer->play.fader_seconds = seconds;
	return mixer->play.fader.now == target;
}

bool mixer_fade_all(Mixer *mixer) {
	mixer->play.closing = true;
	return mixer->play.output.now == 0;
}
