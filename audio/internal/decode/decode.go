// Package decode turns WAV, Ogg Vorbis, MP3, FLAC and Opus files into 16-bit stereo samples.
//
// Each file is decoded by a process of its own, with limited memory, and this one reads nothing but the
// samples. So no file can crash, hang or swell the game, whatever faults the decoding libraries have.
package decode

// #cgo pkg-config: sdl2 sndfile vorbisfile opusfile ogg libmpg123
// #cgo LDFLAGS: -lm
// #include "child.h"
import "C"

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"time"
	"unsafe"
)

// Rate is the frames a second of all that is decoded.
const Rate = C.DECODE_RATE

const frameBytes = 4

// What can be wrong with a file.
var (
	ErrFormat      = errors.New("unknown format")
	ErrDamaged     = errors.New("damaged")
	ErrCutShort    = errors.New("cut short")
	ErrEmpty       = errors.New("no sound")
	ErrUnsupported = errors.New("unsupported channels or rate")
	ErrTooLong     = errors.New("too long")
)

func framesIn(length time.Duration) int64 { return length.Milliseconds() * Rate / 1000 }

// Whole returns all of a file's samples, interleaved.
func Whole(ctx context.Context, file *os.File, longest time.Duration) ([]int16, error) {
	p, err := start(ctx, file, C.DECODE_ONCE)
	if err != nil {
		return nil, err
	}
	defer p.stop()
	limit := framesIn(longest) * frameBytes
	data, err := io.ReadAll(io.LimitReader(p, limit+1))
	switch {
	case err != nil:
		return nil, err
	case int64(len(data)) > limit:
		return nil, ErrTooLong
	case len(data) < frameBytes:
		return nil, ErrEmpty
	}
	return unsafe.Slice((*int16)(unsafe.Pointer(&data[0])), len(data)/frameBytes*2), nil
}

// Count decodes all of a file, keeps none of it, and returns its length in frames.
func Count(ctx context.Context, file *os.File, longest time.Duration) (int, error) {
	p, err := start(ctx, file, C.DECODE_COUNT)
	if err != nil {
		return 0, err
	}
	defer p.stop()
	counts := bufio.NewReader(p)
	var frames int64
	for frames <= framesIn(longest) {
		err := binary.Read(counts, binary.NativeEndian, &frames)
		switch {
		case err == nil:
		case !errors.Is(err, io.EOF):
			return 0, err
		case frames <= 0:
			return 0, ErrEmpty
		default:
			return int(frames), nil
		}
	}
	return 0, ErrTooLong
}

// Loop is a file that is being decoded over and over, a little ahead of its reader.
type Loop struct{ process *process }

// StartLoop returns once there are samples to read. The file may then be closed.
func StartLoop(ctx context.Context, file *os.File) (*Loop, error) {
	p, err := start(ctx, file, C.DECODE_LOOP)
	if err != nil {
		return nil, err
	}
	if err := p.awaitOutput(); err != nil {
		p.stop()
		return nil, err
	}
	return &Loop{p}, nil
}

// Pipe is the non-blocking descriptor that gives the samples. It ends only if the decoder has failed.
func (l *Loop) Pipe() int { return l.process.descriptor }

// Close ends the decoder and closes the pipe.
func (l *Loop) Close() { l.process.stop() }
