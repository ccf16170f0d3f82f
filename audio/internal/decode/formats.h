// One interface to the libraries that decode. It is for the decoding process alone, which
// reads one file and exits: so a fault ends the process, and nothing is freed.
#ifndef BITFALL_DECODE_FORMATS_H
#define BITFALL_DECODE_FORMATS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "child.h"

enum { MOST_CHANNELS = 8 };

// Input is what a library is shown: a header of our making, if any, and then the file from start.
typedef struct {
	unsigned char header[512];
	// size and at count the header too.
	int64_t header_size, start, size, at;
} Input;

typedef struct Sound Sound;
struct Sound {
	Input input;
	void *library;
	int rate, channels;
	// The file is cut short if it ends before this many frames.
	int64_t least_frames;
	// A pass after the first runs from loop_start. Every pass ends at loop_end, unless that is 0.
	int64_t loop_start, loop_end;
	// read gives interleaved frames in a WAV file's order of channels, and 0 at the end.
	long (*read)(Sound *sound, float *out, long frames);
	bool (*seek)(Sound *sound, int64_t frame);
};

// open_sound knows standard input's format by its content.
void open_sound(Sound *sound);

// Each of these says whether the file is of its kind.
bool open_ogg(Sound *sound);
bool open_sndfile(Sound *sound);
bool open_mp3(Sound *sound);

// trim_wav leaves only a WAV's format and samples in the input, and says whether those are MP3.
bool trim_wav(Sound *sound);

// input_peek says whether there were that many bytes at the offset.
bool input_peek(Input *input, int64_t offset, void *out, int64_t bytes);
// These take an Input, and behave as read, lseek and ftell do.
int64_t input_read(void *input, void *out, int64_t bytes);
int64_t input_seek(void *input, int64_t offset, int whence);
int64_t input_tell(void *input);

_Noreturn void give_verdict(Verdict verdict);

#endif
