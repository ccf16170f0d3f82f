package decode

// #include "child.h"
import "C"

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// stallLimit is how long a decoder may go without giving anything.
	stallLimit = 10 * time.Second
	// pipeBytes holds 2.7 s of sound, to ride out a slow disk.
	pipeBytes = 512 << 10
)

// process is a running decoder. Reading it gives its output, and then its verdict in place of io.EOF.
type process struct {
	ctx        context.Context
	command    *exec.Cmd
	output     *os.File
	descriptor int
	stallLimit time.Duration
}

func start(ctx context.Context, file *os.File, task string) (*process, error) {
	var pipe [2]int
	if err := unix.Pipe2(pipe[:], unix.O_CLOEXEC); err != nil {
		return nil, fmt.Errorf("start a decoder: %w", err)
	}
	_, _ = unix.FcntlInt(uintptr(pipe[0]), unix.F_SETPIPE_SZ, pipeBytes) // A smaller pipe works too.
	err := unix.SetNonblock(pipe[0], true)
	output, input := os.NewFile(uintptr(pipe[0]), "samples"), os.NewFile(uintptr(pipe[1]), "samples")
	defer func() { _ = input.Close() }()

	// This path is the running program even after an upgrade has replaced its file.
	command := exec.CommandContext(ctx, "/proc/self/exe")
	command.Args[0] = "bitfall-decode"
	command.Env = append(os.Environ(), C.DECODE_VARIABLE+"="+task)
	command.Stdin, command.Stdout = file, input
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		_ = output.Close()
		return nil, fmt.Errorf("start a decoder: %w", err)
	}
	return &process{ctx, command, output, pipe[0], stallLimit}, nil
}

func (p *process) Read(buffer []byte) (int, error) {
	if err := p.output.SetReadDeadline(time.Now().Add(p.stallLimit)); err != nil {
		return 0, err
	}
	n, err := p.output.Read(buffer)
	switch {
	case errors.Is(err, io.EOF):
		err = cmp.Or(p.verdict(), io.EOF)
	case errors.Is(err, os.ErrDeadlineExceeded):
		err = ErrDamaged
	}
	return n, err
}

// awaitOutput waits until there is something to read, and leaves it there.
func (p *process) awaitOutput() error {
	waiting := []unix.PollFd{{Fd: int32(p.descriptor), Events: unix.POLLIN}}
	err := error(unix.EINTR)
	for deadline := time.Now().Add(p.stallLimit); errors.Is(err, unix.EINTR); {
		_, err = unix.Poll(waiting, int(max(0, time.Until(deadline).Milliseconds())))
	}
	switch {
	case err != nil:
		return err
	case waiting[0].Revents&unix.POLLIN != 0:
		return nil
	case waiting[0].Revents&unix.POLLHUP != 0:
		return cmp.Or(p.verdict(), ErrEmpty)
	}
	return ErrDamaged
}

// verdict waits for a decoder whose output has ended.
func (p *process) verdict() error {
	_ = p.command.Wait() // The exit code says more.
	if err := p.ctx.Err(); err != nil {
		return err
	}
	switch p.command.ProcessState.ExitCode() {
	case C.VERDICT_WHOLE:
		return nil
	case C.VERDICT_UNKNOWN_FORMAT:
		return ErrFormat
	case C.VERDICT_CUT_SHORT:
		return ErrCutShort
	case C.VERDICT_EMPTY:
		return ErrEmpty
	case C.VERDICT_UNSUPPORTED:
		return ErrUnsupported
	}
	return ErrDamaged // A crash comes here too.
}

func (p *process) stop() {
	_ = p.output.Close()
	if p.command.ProcessState == nil {
		_ = p.command.Process.Kill()
		// A process that is stuck on a failing disk does not die at once.
		go func() { _ = p.command.Wait() }()
	}
}
