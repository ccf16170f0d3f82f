package background

import (
	"testing"

	"golang.org/x/sys/unix"
)

func TestOnlyTheWorkHasLowPriority(t *testing.T) {
	// The system call gives 20 less the niceness.
	priority := func() int {
		p, err := unix.Getpriority(unix.PRIO_PROCESS, unix.Gettid())
		if err != nil {
			t.Error(err)
		}
		return p
	}
	usual, seen, lowered := priority(), make(chan int), 0
	for range 20 {
		Go(func() { seen <- priority() })
		if <-seen <= 20-niceness {
			lowered++
		}
		go func() { seen <- priority() }()
		if got := <-seen; got != usual {
			t.Fatalf("another goroutine has priority %d, not %d", got, usual)
		}
	}
	// One may have had the main thread.
	if lowered < 19 {
		t.Errorf("%d of 20 had a low priority", lowered)
	}
}
