// WAV and FLAC, through libsndfile.
#include <sndfile.h>
#include <string.h>

#include "formats.h"

static sf_count_t input_size(void *input) { return ((Input *)input)->size; }
static sf_count_t seek_input(sf_count_t offset, int whence, void *input) { return input_seek(input, offset, whence); }
static sf_count_t read_input(void *out, sf_count_t bytes, void *input) { return input_read(input, out, bytes); }

static long read_sndfile(Sound *sound, float *out, long frames) { return sf_readf_float(sound->library, out, frames); }

static bool seek_sndfile(Sound *sound, int64_t frame) { return sf_seek(sound->library, frame, SEEK_SET) == frame; }

bool open_sndfile(Sound *sound) {
	char head[12];
	if (!input_peek(&sound->input, 0, head, sizeof head)) return false;
	bool flac = memcmp(head, "fLaC", 4) == 0;
	if (!flac && memcmp(head + 8, "WAVE", 4) != 0) return false;
	if (memcmp(head, "RIFF", 4) == 0) {
		bool holds_mp3 = trim_wav(sound);
		if (holds_mp3) return false;
	}

	SF_VIRTUAL_IO io = {.get_filelen = input_size, .seek = seek_input, .read = read_input, .tell = input_tell};
	SF_INFO info = {0};
	sound->input.at = 0;
	SNDFILE *file = sf_open_virtual(&io, SFM_READ, &info, &sound->input);
	if (!file) give_verdict(VERDICT_DAMAGED);
	sound->library = file;
	sound->rate = info.samplerate;
	sound->channels = info.channels;
	sound->read = read_sndfile;
	sound->seek = seek_sndfile;
	if (flac && info.frames != SF_COUNT_MAX) sound->least_frames = info.frames;
	if (sound->loop_start >= sound->loop_end || sound->loop_end > info.frames) sound->loop_start = sound->loop_end = 0;
	return true;
}
