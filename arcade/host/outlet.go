package host

import (
	"errors"
	"io/fs"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// errNotRead says that a pipe has no reader, or a slow one. Neither is a fault.
var errNotRead = errors.New("the pipe is not being read")

// outlet is where events are written.
type outlet interface {
	// Write may take only a part of the text. It may block, unless the outlet is a named pipe.
	Write(text []byte) (int, error)
	Close() error
}

// openOutlet opens path without waiting for a reader. A named pipe calls readerLeft, from any goroutine.
func openOutlet(path string, readerLeft func()) (outlet, error) {
	info, err := os.Stat(path)
	if err != nil {
		return openDiskFile(path)
	}
	if info.Mode()&fs.ModeNamedPipe == 0 || path == "/dev/stdout" || path == "/dev/stderr" {
		for _, stream := range []*os.File{os.Stdout, os.Stderr} {
			if own, err := stream.Stat(); err == nil && os.SameFile(info, own) {
				return duplicate(stream)
			}
		}
	}
	switch {
	case info.Mode().IsRegular():
		return openDiskFile(path)
	case info.Mode()&fs.ModeNamedPipe != 0:
		return openPipe(path, readerLeft)
	}
	// Without O_NONBLOCK, opening a serial port waits for a carrier.
	return os.OpenFile(path, os.O_WRONLY|unix.O_NONBLOCK|unix.O_NOCTTY, 0)
}

// duplicate shares one of the program's own streams. Under systemd that is a socket, which cannot be
// opened by name; and Go ends the program when descriptor 1 or 2 is a broken pipe, but not for a copy.
func duplicate(stream *os.File) (outlet, error) {
	fd, err := unix.FcntlInt(stream.Fd(), unix.F_DUPFD_CLOEXEC, unix.Stderr+1)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), stream.Name()), nil
}

// diskFile is a regular file, appended to.
type diskFile struct {
	file *os.File
	// torn says that the file ends in half a line, as a power cut can leave it.
	torn bool
}

func openDiskFile(path string) (outlet, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return nil, err
	}
	return &diskFile{file: file, torn: endsMidLine(path)}, nil
}

func endsMidLine(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return false
	}
	var last [1]byte
	_, err = file.ReadAt(last[:], info.Size()-1)
	return err == nil && last[0] != '\n'
}

func (d *diskFile) Write(text []byte) (int, error) {
	if d.torn {
		if _, err := d.file.WriteString("\n"); err != nil {
			return 0, err
		}
		d.torn = false
	}
	if err := reserve(d.file, len(text)); err != nil {
		return 0, err
	}
	return d.file.Write(text)
}

func (d *diskFile) Close() error { return d.file.Close() }

// pipe is a named pipe. It is open only while it has a reader, so that a new reader starts at a whole
// line, and so that the reader may delete the pipe and make it again.
type pipe struct {
	path         string
	readerLeft   func()
	file         *os.File
	stopWatching func()
}

func openPipe(path string, readerLeft func()) (outlet, error) {
	p := &pipe{path: path, readerLeft: readerLeft}
	if err := p.connect(); err != nil && !errors.Is(err, errNotRead) {
		return nil, err
	}
	return p, nil
}

func (p *pipe) connect() error {
	file, err := os.OpenFile(p.path, os.O_WRONLY|os.O_APPEND|unix.O_NONBLOCK, 0)
	if errors.Is(err, unix.ENXIO) || errors.Is(err, fs.ErrNotExist) {
		return errNotRead
	}
	if err != nil {
		return err
	}
	p.file, p.stopWatching = file, watchReaders(p.path, p.readerLeft)
	return nil
}

func (p *pipe) Write(text []byte) (int, error) {
	if p.file == nil {
		if err := p.connect(); err != nil {
			return 0, err
		}
	}
	_ = p.file.SetWriteDeadline(time.Now().Add(retryInterval))
	written, err := p.file.Write(text)
	switch {
	case errors.Is(err, unix.EPIPE):
		p.readerLeft()
		return 0, errors.Join(errNotRead, p.Close())
	case errors.Is(err, os.ErrDeadlineExceeded), errors.Is(err, unix.EAGAIN):
		return written, errNotRead
	}
	return written, err
}

func (p *pipe) Close() error {
	if p.file == nil {
		return nil
	}
	p.stopWatching()
	file := p.file
	p.file = nil
	return file.Close()
}
