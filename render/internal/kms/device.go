package kms

import (
	"errors"
	"fmt"
	"time"

	"golang.org/x/sys/unix"
)

// From linux/kd.h and drm/drm.h. The numbers are the same on amd64 and arm.
const (
	getKeyboardMode = 0x4B44     // KDGKBMODE
	setKeyboardMode = 0x4B45     // KDSKBMODE
	keyboardOff     = 4          // K_OFF
	authorise       = 0x40046411 // DRM_IOCTL_AUTH_MAGIC
)

// flipPatience is longer than a refresh at 24 Hz.
const flipPatience = 50 * time.Millisecond

// Free reports whether this process could have a card's screen. SDL skips that check for a card that it is told to use.
func Free(card int) bool {
	fd, err := unix.Open(fmt.Sprint("/dev/dri/card", card), unix.O_RDWR|unix.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	defer func() { _ = unix.Close(fd) }()
	// The first to open a card is its master, and anyone else is refused this request, whatever it holds.
	return !errors.Is(unix.IoctlSetPointerInt(fd, authorise, 0), unix.EACCES)
}

// SwapWaitsForFlip reports whether a version of SDL 2 honours SDL_VIDEO_DOUBLE_BUFFER on KMSDRM. Before 2.30.7
// a swap waits only for the flip of the frame before, so its own frame is shown up to a refresh after it returns.
func SwapWaitsForFlip(minor, patch int) bool { return minor > 30 || minor == 30 && patch >= 7 }

// AwaitFlip waits, for a short time at most, until a card has news of a flip. It leaves the news for SDL to read.
func AwaitFlip(card int) (flipped bool) {
	for {
		ready, err := unix.Poll([]unix.PollFd{{Fd: int32(card), Events: unix.POLLIN}}, int(flipPatience.Milliseconds()))
		if !errors.Is(err, unix.EINTR) {
			return ready > 0
		}
	}
}

// Console is the virtual terminal that the process runs on.
type Console struct{ fd, mode int }

// OpenConsole returns nil if the process has some other terminal, or none.
func OpenConsole() *Console {
	fd, err := unix.Open("/dev/tty", unix.O_RDONLY|unix.O_CLOEXEC|unix.O_NONBLOCK, 0)
	if err != nil {
		return nil
	}
	mode, err := unix.IoctlGetUint32(fd, getKeyboardMode)
	if err != nil {
		_ = unix.Close(fd)
		return nil
	}
	return &Console{fd, int(mode)}
}

// Mute keeps keys from the terminal until Close. SDL does so only while its video runs.
func (c *Console) Mute() error { return unix.IoctlSetInt(c.fd, setKeyboardMode, keyboardOff) }

// Close gives the terminal its keys back.
func (c *Console) Close() {
	_ = unix.IoctlSetInt(c.fd, setKeyboardMode, c.mode) // If that is refused, so was Mute.
	_ = unix.Close(c.fd)
}
