// MP3, through libmpg123. libsndfile would stop at its estimate of the length, which can be too short.
#include <mpg123.h>
#include <stdio.h>

#include "formats.h"

static ssize_t read_input(void *input, void *out, size_t bytes) { return input_read(input, out, bytes); }
static off_t seek_input(void *input, off_t offset, int whence) { return input_seek(input, offset, whence); }

static long read_mp3(Sound *sound, float *out, long frames) {
	size_t frame_size = sound->channels * sizeof *out, bytes = 0;
	int status = MPG123_NEW_FORMAT;
	while (status == MPG123_NEW_FORMAT && bytes == 0) {
		status = mpg123_read(sound->library, (void *)out, frames * frame_size, &bytes);
	}
	// An error is the end, since files end in all sorts of tags. least_frames tells if that is too soon.
	return bytes / frame_size;
}

static bool seek_mp3(Sound *sound, int64_t frame) { return mpg123_seek(sound->library, frame, SEEK_SET) >= 0; }

static mpg123_handle *open_handle(Input *input, long rate) {
	enum { MOST_JUNK = 256 << 10 };
	mpg123_handle *handle = mpg123_new(NULL, NULL);
	if (!handle) give_verdict(VERDICT_DAMAGED);
	mpg123_param(handle, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_GAPLESS | MPG123_FORCE_FLOAT | MPG123_FORCE_STEREO, 0);
	mpg123_param(handle, MPG123_RESYNC_LIMIT, MOST_JUNK, 0);
	// Files that were joined end to end may differ in rate.
	mpg123_param(handle, MPG123_FORCE_RATE, rate, 0);
	mpg123_replace_reader_handle(handle, read_input, seek_input, NULL);
	input->at = 0;
	if (mpg123_open_handle(handle, input) != MPG123_OK) give_verdict(VERDICT_UNKNOWN_FORMAT);
	return handle;
}

// rate_of is 0 unless the first frames follow one another. Any large file has bytes that look like one or two.
static long rate_of(Input *input) {
	enum { ENOUGH = 8, SMALL_FILE = 16384 };
	mpg123_handle *handle = open_handle(input, 0);
	struct mpg123_frameinfo frame = {0};
	int in_a_row = 0, found = 0;
	for (off_t expected = -1; in_a_row < ENOUGH && found < 2 * ENOUGH; found++) {
		int status = mpg123_framebyframe_next(handle);
		if ((status != MPG123_OK && status != MPG123_NEW_FORMAT) || mpg123_info(handle, &frame) != MPG123_OK) break;
		in_a_row = mpg123_framepos(handle) == expected ? in_a_row + 1 : 1;
		expected = mpg123_framepos(handle) + frame.framesize;
	}
	bool short_effect = in_a_row == found && found >= 2 && input->size < SMALL_FILE;
	return in_a_row == ENOUGH || short_effect ? frame.rate : 0;
}

bool open_mp3(Sound *sound) {
	mpg123_init();
	sound->rate = rate_of(&sound->input);
	if (sound->rate == 0) return false;
	sound->loop_start = sound->loop_end = 0;
	sound->library = open_handle(&sound->input, sound->rate);
	sound->channels = 2;
	sound->read = read_mp3;
	sound->seek = seek_mp3;
	// Only a file with an encoder's header states its length. Editors that trim a little leave that as it was.
	off_t length = mpg123_length(sound->library);
	long delay = -1;
	mpg123_getstate(sound->library, MPG123_ENC_DELAY, &delay, NULL);
	if (delay >= 0) sound->least_frames = 0.9 * length;
	return true;
}
