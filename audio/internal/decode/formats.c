#include "formats.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

void give_verdict(Verdict verdict) { _exit(verdict); }

int64_t input_read(void *data, void *out, int64_t bytes) {
	Input *input = data;
	if (bytes > input->size - input->at) bytes = input->size - input->at;
	int64_t got = 0;
	while (got < bytes && input->at < input->header_size) ((char *)out)[got++] = input->header[input->at++];
	if (got >= bytes) return got;
	// The C library's buffer serves the decoders that read a byte at a time.
	int64_t offset = input->start + input->at - input->header_size;
	if (ftello(stdin) != offset) fseeko(stdin, offset, SEEK_SET);
	if (fread((char *)out + got, bytes - got, 1, stdin) != 1) give_verdict(VERDICT_CUT_SHORT);
	input->at += bytes - got;
	return bytes;
}

bool input_peek(Input *input, int64_t offset, void *out, int64_t bytes) {
	input->at = offset;
	return input_read(input, out, bytes) == bytes;
}

int64_t input_seek(void *data, int64_t offset, int whence) {
	Input *input = data;
	int64_t from = whence == SEEK_CUR ? input->at : whence == SEEK_END ? input->size : 0;
	if (offset < -from || offset > UINT32_MAX * 2LL) return -1;
	input->at = from + offset;
	return input->at;
}

int64_t input_tell(void *data) { return ((Input *)data)->at; }

// after_tags skips ID3v2 tags, which some taggers put in front of any kind of file.
static int64_t after_tags(void) {
	enum { HEADER = 10, FLAGS_AT = 5, SIZE_AT = 6, HAS_FOOTER = 0x10, NEWEST = 4 };
	unsigned char header[HEADER];
	int64_t at = 0;
	while (pread(STDIN_FILENO, header, HEADER, at) == HEADER && memcmp(header, "ID3", 3) == 0 && header[3] <= NEWEST) {
		int64_t size = 0;
		for (int i = SIZE_AT; i < HEADER; i++) {
			if (header[i] & 0x80) return at; // A size has seven bits to a byte, so this is no tag.
			size = size << 7 | header[i];
		}
		at += HEADER + size + (header[FLAGS_AT] & HAS_FOOTER ? HEADER : 0);
	}
	return at;
}

void open_sound(Sound *sound) {
	enum { LOWEST_RATE = 1000, HIGHEST_RATE = 768000 };
	fseeko(stdin, 0, SEEK_END);
	int64_t start = after_tags(), size = ftello(stdin) - start;
	if (size < 0) give_verdict(VERDICT_CUT_SHORT);
	*sound = (Sound){.input = {.start = start, .size = size}};
	// MP3 is last, as it has no signature.
	if (!open_ogg(sound) && !open_sndfile(sound) && !open_mp3(sound)) give_verdict(VERDICT_UNKNOWN_FORMAT);
	if (sound->channels < 1 || sound->channels > MOST_CHANNELS) give_verdict(VERDICT_UNSUPPORTED);
	if (sound->rate < LOWEST_RATE || sound->rate > HIGHEST_RATE) give_verdict(VERDICT_UNSUPPORTED);
}
