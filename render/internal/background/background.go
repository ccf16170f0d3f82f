// Package background runs work that no frame waits for.
package background

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// niceness leaves such work about a quarter of a core that a frame, or the display server, also wants.
const niceness = 5

// Go runs some work on a thread of low priority.
func Go(work func()) {
	go func() {
		// The thread ends with the goroutine, since its priority cannot be raised again.
		runtime.LockOSThread()
		// The main thread never ends, and the kernel takes its priority for that of the process.
		if thread := unix.Gettid(); thread != unix.Getpid() {
			_ = unix.Setpriority(unix.PRIO_PROCESS, thread, niceness) // If it fails, the work only competes with frames.
		}
		work()
	}()
}
