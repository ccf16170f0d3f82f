// The decoding process. It takes over before Go's runtime starts, so any program
// that links this package can be its own decoder, and the process is small.
#include <SDL.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "formats.h"

// Reader reads passes through a sound.
typedef struct {
	Sound sound;
	bool looping;
	int64_t at;
} Reader;

static void write_all(const void *data, size_t bytes) {
	for (const char *next = data, *end = next + bytes; next < end;) {
		ssize_t written = write(STDOUT_FILENO, next, end - next);
		if (written < 0) give_verdict(VERDICT_WHOLE); // The parent has had enough.
		next += written;
	}
}

static int64_t output_frames(const Sound *sound, int64_t frames) {
	return (frames * DECODE_RATE + sound->rate / 2) / sound->rate;
}

// read_pass gives 0 at the end of a pass.
static long read_pass(Reader *reader, float *out, long frames) {
	Sound *sound = &reader->sound;
	if (reader->looping && sound->loop_end > 0) {
		if (reader->at >= sound->loop_end) return 0;
		frames = SDL_min(frames, sound->loop_end - reader->at);
	}
	long got = sound->read(sound, out, frames);
	reader->at += got;
	if (got > 0) return got;
	if (reader->at < sound->least_frames) give_verdict(VERDICT_CUT_SHORT);
	if (reader->at * 1000 < sound->rate) give_verdict(VERDICT_EMPTY);
	if (reader->looping && reader->at <= sound->loop_start) give_verdict(VERDICT_CUT_SHORT);
	return 0;
}

// fill gives fewer frames than were asked for only at the end of a sound that does not loop.
static long fill(Reader *reader, float *out, long frames) {
	Sound *sound = &reader->sound;
	long filled = 0;
	while (filled < frames) {
		long got = read_pass(reader, out + filled * sound->channels, frames - filled);
		filled += got;
		if (got > 0) continue;
		if (!reader->looping) break;
		if (!sound->seek(sound, sound->loop_start)) give_verdict(VERDICT_DAMAGED);
		reader->at = sound->loop_start;
	}
	return filled;
}

// piece_frames is about a tenth of a second, and a whole number of frames at both rates.
// SDL's resampler drops the fraction of a frame from each piece, which would click.
static long piece_frames(int rate) {
	int divisor = rate;
	for (int other = DECODE_RATE; other != 0;) {
		int rest = divisor % other;
		divisor = other;
		other = rest;
	}
	long unit = rate / divisor;
	return (SDL_max(rate / 10, 2048) / unit + 1) * unit;
}

// bounded also makes silence of what is not a number, which a file of floats may hold.
static float bounded(float sample) { return isnan(sample) ? 0 : SDL_max(-1, SDL_min(1, sample)); }

// write_converted writes what the converter has ready, up to a limit, and returns the count of frames.
static int64_t write_converted(SDL_AudioStream *converter, int64_t limit) {
	enum { FRAMES = 2048 };
	float ready[2 * FRAMES];
	int16_t samples[2 * FRAMES];
	int64_t written = 0;
	while (written < limit) {
		int bytes = SDL_AudioStreamGet(converter, ready, SDL_min(FRAMES, limit - written) * 2 * sizeof *ready);
		if (bytes <= 0) break;
		int count = bytes / sizeof *ready;
		// SDL would scale by 32767, and so change the samples of a 16-bit file.
		for (int i = 0; i < count; i++) samples[i] = lrintf(SDL_min(INT16_MAX, bounded(ready[i]) * 32768));
		write_all(samples, count * sizeof *samples);
		written += count / 2;
	}
	return written;
}

static void write_samples(Reader *reader, float *piece, long frames) {
	const Sound *sound = &reader->sound;
	SDL_AudioStream *converter =
		SDL_NewAudioStream(AUDIO_F32SYS, sound->channels, sound->rate, AUDIO_F32SYS, 2, DECODE_RATE);
	if (!converter) give_verdict(VERDICT_UNSUPPORTED);
	long samples = frames * sound->channels;
	// Once the sound has ended, silence pushes the rest of it through the converter.
	for (int64_t written = 0, total = INT64_MAX; written < total;) {
		long got = total == INT64_MAX ? fill(reader, piece, frames) : 0;
		if (got < frames) total = output_frames(sound, reader->at);
		for (long i = 0; i < samples; i++) piece[i] = i < got * sound->channels ? bounded(piece[i]) : 0;
		if (SDL_AudioStreamPut(converter, piece, samples * sizeof *piece) != 0) give_verdict(VERDICT_UNSUPPORTED);
		written += write_converted(converter, total - written);
	}
}

static void write_counts(Reader *reader, float *piece, long frames) {
	Sound *sound = &reader->sound;
	while (fill(reader, piece, frames) > 0) {
		int64_t count = output_frames(sound, reader->at);
		write_all(&count, sizeof count);
	}
	// A file that cannot go back would stop after one pass.
	if (!sound->seek(sound, sound->loop_start)) give_verdict(VERDICT_DAMAGED);
}

static void confine(void) {
	// The limit counts the program's own variables, which are mapped though never touched.
	enum { MEMORY = 128 << 20, MOST_FILES = 1024 };
	setrlimit(RLIMIT_DATA, &(struct rlimit){MEMORY, MEMORY});
	setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
	prctl(PR_SET_NAME, "bitfall-decode");
	// It ends when its parent does. To end first, as the service stops, would look like a bad file.
	signal(SIGTERM, SIG_IGN);
	signal(SIGINT, SIG_IGN);
	signal(SIGHUP, SIG_IGN);
	// C libraries leave devices open across exec.
	for (int file = STDERR_FILENO + 1; file < MOST_FILES; file++) close(file);
}

__attribute__((constructor)) static void decode_if_asked(void) {
	const char *task = getenv(DECODE_VARIABLE);
	if (!task) return;
	confine();
	Reader reader = {.looping = strcmp(task, DECODE_LOOP) == 0};
	open_sound(&reader.sound);
	long frames = piece_frames(reader.sound.rate);
	float *piece = malloc(frames * reader.sound.channels * sizeof *piece);
	if (!piece) give_verdict(VERDICT_UNSUPPORTED);
	if (strcmp(task, DECODE_COUNT) == 0) {
		write_counts(&reader, piece, frames);
	} else {
		write_samples(&reader, piece, frames);
	}
	give_verdict(VERDICT_WHOLE);
}
