package cli

import (
	"os"
	"runtime/debug"
	"time"
)

// keepHeapSmall has the collector run once garbage is a quarter of what is live. A cabinet's heap is a few megabytes
// and play adds nothing to it, so that costs little. It waits until the first frame is past, and yields to GOGC.
func keepHeapSmall() {
	const percent, after = 25, 500 * time.Millisecond
	if os.Getenv("GOGC") == "" {
		time.AfterFunc(after, func() { debug.SetGCPercent(percent) })
	}
}
