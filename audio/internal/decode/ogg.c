// Vorbis and Opus, through libvorbisfile and libopusfile. Both pass over a stream of cover art.
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <opusfile.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <vorbis/vorbisfile.h>

#include "formats.h"

static int seek_input(void *input, ogg_int64_t offset, int whence) {
	return input_seek(input, offset, whence) < 0 ? -1 : 0;
}

// check_pages finds a file that is cut short, of which the decoders would play what there is.
static void check_pages(Input *input) {
	enum { PIECE = 65536 };
	ogg_sync_state pages;
	ogg_sync_init(&pages);
	input->at = 0;
	bool ended = false;
	for (int64_t got = 1; got > 0;) {
		got = input_read(input, ogg_sync_buffer(&pages, PIECE), PIECE);
		ogg_sync_wrote(&pages, got);
		ogg_page page;
		for (int status; (status = ogg_sync_pageout(&pages, &page)) != 0;) {
			// After the last page, what is not a page is some tagger's work.
			if (status < 0 && !ended) give_verdict(VERDICT_DAMAGED);
			if (status > 0) ended = ogg_page_eos(&page);
		}
	}
	if (!ended) give_verdict(VERDICT_CUT_SHORT);
}

// tagged_frame reads a count of frames or a time, as [[HH:]MM:]SS.sss. It is 0 if the tag is absent.
static int64_t tagged_frame(char **tags, int count, const char *name, int rate) {
	const double absurd = 1e15;
	size_t length = strlen(name);
	for (int i = 0; i < count; i++) {
		if (strncasecmp(tags[i], "LOOP", 4) != 0) continue;
		char *text = tags[i] + 4;
		if (*text == '_' || *text == '-') text++;
		if (strncasecmp(text, name, length) != 0 || text[length] != '=') continue;
		text += length + 1;
		bool is_time = strpbrk(text, ":.") != NULL;
		double value = strtod(text, &text);
		while (*text == ':') value = value * 60 + strtod(text + 1, &text);
		if (is_time) value *= rate;
		return value > 0 && value < absurd ? value : 0;
	}
	return 0;
}

// find_loop follows the tags that game music uses: LOOPSTART, with LOOPEND or LOOPLENGTH.
static void find_loop(Sound *sound, char **tags, int count, int64_t frames) {
	int64_t start = tagged_frame(tags, count, "START", sound->rate);
	int64_t length = tagged_frame(tags, count, "LENGTH", sound->rate);
	int64_t end = length > 0 ? start + length : tagged_frame(tags, count, "END", sound->rate);
	if (end > frames || start >= (end > 0 ? end : frames)) return;
	sound->loop_start = start;
	sound->loop_end = end;
}

static size_t read_vorbis_input(void *out, size_t size, size_t count, void *input) {
	return input_read(input, out, size * count) / size;
}

static long tell_vorbis_input(void *input) { return input_tell(input); }

static long read_vorbis(Sound *sound, float *out, long frames) {
	// For each count of channels, where Vorbis keeps those of a WAV file.
	static const char order[MOST_CHANNELS + 1][MOST_CHANNELS] = {
		{0}, {0}, {0, 1}, {0, 2, 1}, {0, 1, 2, 3}, {0, 2, 1, 3, 4},
		{0, 2, 1, 5, 3, 4}, {0, 2, 1, 6, 5, 3, 4}, {0, 2, 1, 7, 5, 6, 3, 4},
	};
	float **channels;
	int link;
	long got = OV_HOLE;
	// The pages are whole, so a hole is only where two files were joined.
	while (got == OV_HOLE) got = ov_read_float(sound->library, &channels, frames, &link);
	if (got < 0) give_verdict(VERDICT_DAMAGED);
	if (got == 0) return 0;
	vorbis_info *info = ov_info(sound->library, link);
	if (info->channels != sound->channels || info->rate != sound->rate) return 0;
	for (long i = 0; i < got; i++) {
		for (int c = 0; c < sound->channels; c++) *out++ = channels[(int)order[sound->channels][c]][i];
	}
	return got;
}

static bool seek_vorbis(Sound *sound, int64_t frame) { return ov_pcm_seek(sound->library, frame) == 0; }

static bool open_vorbis(Sound *sound) {
	OggVorbis_File *file = malloc(sizeof *file);
	ov_callbacks io = {.read_func = read_vorbis_input, .seek_func = seek_input, .tell_func = tell_vorbis_input};
	sound->input.at = 0;
	int status = ov_open_callbacks(&sound->input, file, NULL, 0, io);
	if (status == OV_ENOTVORBIS) return false;
	if (status != 0) give_verdict(VERDICT_DAMAGED);
	// If the sound is one page, and cover art comes before it, opening leaves the file at its end.
	ov_pcm_seek(file, 0);
	sound->library = file;
	sound->rate = ov_info(file, 0)->rate;
	sound->channels = ov_info(file, 0)->channels;
	sound->read = read_vorbis;
	sound->seek = seek_vorbis;
	find_loop(sound, ov_comment(file, 0)->user_comments, ov_comment(file, 0)->comments, ov_pcm_total(file, 0));
	return true;
}

static int read_opus_input(void *input, unsigned char *out, int bytes) { return input_read(input, out, bytes); }
static int seek_opus_input(void *input, opus_int64 offset, int whence) { return seek_input(input, offset, whence); }
static opus_int64 tell_opus_input(void *input) { return input_tell(input); }

static long read_opus(Sound *sound, float *out, long frames) {
	long got = OP_HOLE;
	while (got == OP_HOLE) got = op_read_float_stereo(sound->library, out, 2 * frames);
	if (got < 0) give_verdict(VERDICT_DAMAGED);
	return got;
}

static bool seek_opus(Sound *sound, int64_t frame) { return op_pcm_seek(sound->library, frame) == 0; }

static bool open_opus(Sound *sound) {
	enum { OPUS_RATE = 48000 };
	OpusFileCallbacks io = {.read = read_opus_input, .seek = seek_opus_input, .tell = tell_opus_input};
	int status = 0;
	sound->input.at = 0;
	OggOpusFile *file = op_open_callbacks(&sound->input, &io, NULL, 0, &status);
	if (status == OP_ENOTFORMAT) return false;
	if (!file) give_verdict(VERDICT_DAMAGED);
	sound->library = file;
	sound->rate = OPUS_RATE;
	sound->channels = 2;
	sound->read = read_opus;
	sound->seek = seek_opus;
	find_loop(sound, op_tags(file, 0)->user_comments, op_tags(file, 0)->comments, op_pcm_total(file, 0));
	return true;
}

bool open_ogg(Sound *sound) {
	char head[4];
	if (!input_peek(&sound->input, 0, head, sizeof head) || memcmp(head, "OggS", sizeof head) != 0) return false;
	check_pages(&sound->input);
	if (!open_opus(sound) && !open_vorbis(sound)) give_verdict(VERDICT_UNKNOWN_FORMAT);
	return true;
}
