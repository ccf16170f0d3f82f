// What the decoding process and its parent agree on.
#ifndef BITFALL_DECODE_CHILD_H
#define BITFALL_DECODE_CHILD_H

// A process that starts with this variable decodes its standard input, instead of running the program.
#define DECODE_VARIABLE "BITFALL_DECODE"

// The variable's values. Samples are 16-bit stereo at DECODE_RATE.
#define DECODE_ONCE "once"   // writes the samples
#define DECODE_LOOP "loop"   // writes the samples over and over
#define DECODE_COUNT "count" // writes a running count of frames at DECODE_RATE, each an int64

enum { DECODE_RATE = 48000 };

// Verdict is the process's exit status.
typedef enum {
	VERDICT_WHOLE = 0,
	VERDICT_UNKNOWN_FORMAT = 10,
	VERDICT_DAMAGED,
	VERDICT_CUT_SHORT,
	VERDICT_EMPTY,
	VERDICT_UNSUPPORTED,
} Verdict;

#endif
