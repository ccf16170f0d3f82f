package host

import (
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// sleepThread sleeps in the kernel, because Go's timers may wake a millisecond late. It may return early.
func sleepThread(d time.Duration) {
	span := unix.NsecToTimespec(d.Nanoseconds())
	_ = unix.Nanosleep(&span, nil)
}

// reserve fails if the disk has no room for size more bytes, so that half a line is not written.
func reserve(file *os.File, size int) error {
	end, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	err = unix.Fallocate(int(file.Fd()), unix.FALLOC_FL_KEEP_SIZE, end, int64(size))
	if errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EDQUOT) {
		return err
	}
	return nil // Not every file system can reserve.
}

// watchReaders calls left whenever a reader closes the named pipe, until stop is called.
// A failed write tells the same, but misses a reader that is replaced between two events.
func watchReaders(path string, left func()) (stop func()) {
	fd, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	if err != nil {
		return func() {}
	}
	watch := os.NewFile(uintptr(fd), "inotify")
	stop = func() { _ = watch.Close() }
	if _, err := unix.InotifyAddWatch(fd, path, unix.IN_CLOSE); err != nil {
		return stop
	}
	go func() {
		var news [16 * unix.SizeofInotifyEvent]byte
		for {
			if _, err := watch.Read(news[:]); err != nil {
				return
			}
			left()
		}
	}()
	return stop
}
