// Package alloctest counts the allocations of one piece of code. testing.AllocsPerRun counts those of the whole
// process, so a single run now and then takes the blame for one of the runtime's own goroutines.
package alloctest

import (
	"runtime"
	"slices"
	"strings"
)

// SecondRun calls a function twice, and counts the allocations that its goroutine makes the second time.
func SecondRun(f func()) int {
	const caller = "bitfall/internal/alloctest.counted"
	f()
	before := Under(caller)
	counted(f)
	return Under(caller) - before
}

//go:noinline
func counted(f func()) {
	rate := runtime.MemProfileRate
	runtime.MemProfileRate = 1
	f()
	runtime.MemProfileRate = rate
}

// Under counts the allocations profiled so far in functions whose names begin with root, or in those that they call.
// It leaves out any made through a function whose name holds one of the spared words. Unless
// runtime.MemProfileRate is 1, only a sample is profiled.
func Under(root string, spared ...string) (count int) {
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 0
	// The runtime builds these once for each place in the code and type, at a moment that it picks at random.
	spared = slices.Concat(spared, []string{"runtime.buildTypeAssertCache", "runtime.buildInterfaceSwitchCache"})
	// The profile is up to two collections old.
	runtime.GC()
	runtime.GC()
	size, _ := runtime.MemProfile(nil, true)
	records := make([]runtime.MemProfileRecord, size+1000)
	size, _ = runtime.MemProfile(records, true)
	for _, record := range records[:size] {
		if isUnder(&record, root, spared) {
			count += int(record.AllocObjects)
		}
	}
	return count
}

func isUnder(record *runtime.MemProfileRecord, root string, spared []string) bool {
	for frames, more := runtime.CallersFrames(record.Stack()), true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if slices.ContainsFunc(spared, func(word string) bool { return strings.Contains(frame.Function, word) }) {
			return false
		}
		if strings.HasPrefix(frame.Function, root) {
			return true
		}
	}
	// A stack that was too deep to keep whole may have lost its root.
	return len(record.Stack()) == len(record.Stack0)
}
