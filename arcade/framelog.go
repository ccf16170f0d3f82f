package arcade

import "time"

// frameMemory is how many frames the timing test shows.
const frameMemory = 240

// frameLog is the latest frames, for the operator's timing test.
type frameLog struct {
	// intervals and work are rings, in which count is the next place.
	intervals, work [frameMemory]time.Duration
	count           int
	last            time.Duration
	following       bool
}

func (f *frameLog) add(shown, work time.Duration, following bool) {
	if f.last > 0 {
		f.intervals[f.count%frameMemory], f.work[f.count%frameMemory] = shown-f.last, work
		f.count++
	}
	f.last, f.following = shown, following
}

// recent returns the intervals, oldest first.
func (f *frameLog) recent() []time.Duration {
	intervals := make([]time.Duration, 0, frameMemory)
	for i := max(f.count-frameMemory, 0); i < f.count; i++ {
		intervals = append(intervals, f.intervals[i%frameMemory])
	}
	return intervals
}
