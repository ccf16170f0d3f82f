// Finds the chunks of a WAV file that matter. libsndfile would refuse the whole file for a flaw in
// any other chunk, such as an odd length with no padding, and would play a file that is cut short.
#include <string.h>

#include "formats.h"

enum { RIFF_HEADER = 12, CHUNK_HEADER = 8 };

// Chunk is where a chunk's body lies. at is 0 if there is none.
typedef struct {
	int64_t at, size;
} Chunk;

typedef struct {
	Chunk format, data, sampler;
} Chunks;

static uint32_t get32(const unsigned char *at) { return at[0] | at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24; }

static void put32(unsigned char *at, uint32_t value) {
	for (int i = 0; i < 4; i++) at[i] = value >> 8 * i;
}

static bool chunk_fits(Input *input, int64_t at) {
	unsigned char header[CHUNK_HEADER];
	if (!input_peek(input, at, header, sizeof header)) return false;
	for (int i = 0; i < 4; i++) {
		if (header[i] < ' ' || header[i] > '~') return false;
	}
	return memcmp(header, "data", 4) == 0 || get32(header + 4) <= input->size - at - CHUNK_HEADER;
}

static Chunks find_chunks(Input *input) {
	Chunks found = {0};
	unsigned char header[CHUNK_HEADER];
	for (int64_t at = RIFF_HEADER; input_peek(input, at, header, sizeof header);) {
		Chunk chunk = {at + CHUNK_HEADER, get32(header + 4)};
		if (get32(header) == 0) break;
		if (memcmp(header, "fmt ", 4) == 0 && !found.format.at) found.format = chunk;
		if (memcmp(header, "data", 4) == 0 && !found.data.at) found.data = chunk;
		if (memcmp(header, "smpl", 4) == 0) found.sampler = chunk;
		at = chunk.at + chunk.size;
		// A byte should pad an odd length, but some editors leave it out.
		if (chunk.size % 2 == 1 && !chunk_fits(input, at)) at++;
	}
	return found;
}

// find_loop takes a sampler chunk's first loop, if it runs forward for ever.
static void find_loop(Sound *sound, Chunk sampler) {
	enum { LOOPS_AT = 28, KIND_AT = 40, START_AT = 44, LAST_AT = 48, PLAYS_AT = 56, SIZE = 60 };
	unsigned char body[SIZE];
	if (sampler.size < SIZE || !input_peek(&sound->input, sampler.at, body, SIZE)) return;
	if (get32(body + LOOPS_AT) == 0 || get32(body + KIND_AT) != 0 || get32(body + PLAYS_AT) != 0) return;
	sound->loop_start = get32(body + START_AT);
	sound->loop_end = get32(body + LAST_AT) + 1LL;
}

static int64_t data_size(Input *input, Chunk data) {
	// A program that writes to a pipe cannot go back to the size, and leaves a huge one or 0.
	enum { HUGE_SIZE = 0x7f000000 };
	int64_t rest = input->size - data.at;
	if (data.size >= HUGE_SIZE || (data.size == 0 && !chunk_fits(input, data.at))) return rest;
	if (data.size > rest) give_verdict(VERDICT_CUT_SHORT);
	return data.size;
}

bool trim_wav(Sound *sound) {
	enum { FORMAT_AT = RIFF_HEADER + CHUNK_HEADER, SHORTEST_FORMAT = 16, LONGEST_FORMAT = 256, MP3 = 0x55 };
	Input *input = &sound->input;
	Chunks found = find_chunks(input);
	if (!found.data.at) give_verdict(VERDICT_CUT_SHORT);
	if (found.format.size < SHORTEST_FORMAT) give_verdict(VERDICT_DAMAGED);
	find_loop(sound, found.sampler);

	int format_size = found.format.size < LONGEST_FORMAT ? found.format.size & ~1 : LONGEST_FORMAT;
	int64_t samples_size = data_size(input, found.data);
	Input trimmed = {.header = "RIFF....WAVEfmt ", .start = input->start + found.data.at};
	unsigned char *format = trimmed.header + FORMAT_AT;
	if (!input_peek(input, found.format.at, format, format_size)) give_verdict(VERDICT_CUT_SHORT);
	bool holds_mp3 = format[0] == MP3 && format[1] == 0;
	trimmed.header_size = holds_mp3 ? 0 : FORMAT_AT + format_size + CHUNK_HEADER;
	trimmed.size = trimmed.header_size + samples_size;
	put32(trimmed.header + 4, trimmed.size - CHUNK_HEADER);
	put32(format - 4, format_size);
	memcpy(format + format_size, "data", 4);
	put32(format + format_size + 4, samples_size);
	*input = trimmed;
	return holds_mp3;
}
