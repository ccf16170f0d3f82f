// Package relay keeps a cabinet running whatever becomes of the readers of its standard output and error.
//
// It puts a pipe of its own behind each descriptor, so that it also covers what SDL, ALSA and the graphics drivers
// print. The pipe is always emptied; lines that the real reader does not take in time are dropped, and counted.
package relay

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// waitingLines is how many lines wait for a stalled reader. A longer line than lineSize counts as several.
	waitingLines = 1024
	lineSize     = 4096
	// stopGrace is how long the last lines may hold up the exit.
	stopGrace = 250 * time.Millisecond
)

// Start takes over descriptors 1 and 2 until stop. A copy of either that was made earlier still leads to the reader.
func Start() (stop func()) {
	signal.Ignore(unix.SIGPIPE)
	var streams []*stream
	for _, fd := range []int{unix.Stdout, unix.Stderr} {
		// One that cannot be taken over, for want of descriptors, works as before.
		if s, err := takeOver(fd); err == nil {
			streams = append(streams, s)
		}
	}
	return func() {
		for _, s := range streams {
			s.giveBack()
		}
		limit := time.After(stopGrace)
		for _, s := range streams {
			select {
			case <-s.finished:
			case <-limit:
				return
			}
		}
	}
}

type stream struct {
	fd int
	// original leads to the real reader.
	original int
	lines    chan string
	dropped  atomic.Int64
	finished chan struct{}
}

func takeOver(fd int) (*stream, error) {
	original, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, unix.Stderr+1)
	if err != nil {
		return nil, err
	}
	out := os.NewFile(uintptr(original), "original")
	in, inlet, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, out.Close())
	}
	// Nobody empties the pipe during a crash, so a write to it must never wait.
	raw := int(inlet.Fd())
	if err := errors.Join(unix.SetNonblock(raw, true), unix.Dup2(raw, fd), inlet.Close()); err != nil {
		return nil, errors.Join(err, in.Close(), out.Close())
	}
	if fd == unix.Stderr {
		_ = debug.SetCrashOutput(out, debug.CrashOptions{}) // it fails only for want of descriptors
	}
	s := &stream{fd: fd, original: original, lines: make(chan string, waitingLines), finished: make(chan struct{})}
	go s.collect(in)
	go s.deliver(out)
	return s, nil
}

// giveBack closes the pipe's inlet, which ends collect and then deliver.
func (s *stream) giveBack() {
	if s.fd == unix.Stderr {
		_ = debug.SetCrashOutput(nil, debug.CrashOptions{}) // cannot fail
	}
	_ = unix.Dup2(s.original, s.fd) // both are open
}

func (s *stream) collect(in io.ReadCloser) {
	defer close(s.lines)
	defer func() { _ = in.Close() }()
	reader := bufio.NewReaderSize(in, lineSize)
	for {
		line, err := reader.ReadSlice('\n')
		if len(line) > 0 {
			select {
			case s.lines <- string(line):
			default:
				s.dropped.Add(1)
			}
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return
		}
	}
}

// deliver writes a line at a time, so that lines stay whole beside events on the same stream.
func (s *stream) deliver(out io.WriteCloser) {
	defer close(s.finished)
	defer func() { _ = out.Close() }()
	for line := range s.lines {
		_, _ = io.WriteString(out, line) // a reader that is gone cannot be told so
		if len(s.lines) == 0 && s.dropped.Load() > 0 {
			fmt.Fprintf(out, "bitfall: %d lines were dropped, as they were not read in time\n", s.dropped.Swap(0))
		}
	}
}
