package pacer

import (
	"slices"
	"time"
)

// frameMemory is how many frames the timing test shows.
const frameMemory = 240

// History is the latest frames, for the operator's timing test.
type History struct {
	// intervals and work are rings, in which count is the next place.
	intervals, work [frameMemory]time.Duration
	count           int
	last            time.Duration
	// Following says that the last frame was paced by the monitor.
	Following bool
}

// Add notes when a frame was shown, and how long it took to make.
func (h *History) Add(shown, work time.Duration, following bool) {
	if h.last > 0 {
		h.intervals[h.count%frameMemory], h.work[h.count%frameMemory] = shown-h.last, work
		h.count++
	}
	h.last, h.Following = shown, following
}

// Intervals returns the times between frames, oldest first.
func (h *History) Intervals() []time.Duration {
	intervals := make([]time.Duration, 0, frameMemory)
	for i := max(h.count-frameMemory, 0); i < h.count; i++ {
		intervals = append(intervals, h.intervals[i%frameMemory])
	}
	return intervals
}

// LongestWork is the most that any of the frames took to make.
func (h *History) LongestWork() time.Duration { return slices.Max(h.work[:]) }
