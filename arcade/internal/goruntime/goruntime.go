// Package goruntime sets Go's scheduler and collector up for a frame loop.
package goruntime

import (
	"os"
	"runtime"
	"runtime/debug"
	"time"
)

// Tune yields to GOMAXPROCS and GOGC, where those are set.
func Tune() {
	leaveRoomForFrames()
	keepHeapSmall()
}

// leaveRoomForFrames gives the scheduler a processor each for the frame loop, the joysticks, a painter and the
// collector. With fewer, a frame that wakes waits up to 10 ms for its turn, where the kernel would let it in at once.
func leaveRoomForFrames() {
	const processors = 4
	if os.Getenv("GOMAXPROCS") == "" && runtime.GOMAXPROCS(0) < processors {
		runtime.GOMAXPROCS(processors)
	}
}

// keepHeapSmall has the collector run once garbage is a quarter of what is live. A cabinet's heap is a few megabytes
// and play adds nothing to it, so that costs little. It waits until the first frame is past.
func keepHeapSmall() {
	const percent, after = 25, 500 * time.Millisecond
	if os.Getenv("GOGC") == "" {
		time.AfterFunc(after, func() { debug.SetGCPercent(percent) })
	}
}
