package alloctest

import (
	"fmt"
	"runtime"
	"testing"
	"time"
)

//go:noinline
func allocateAt(depth int) *[64]byte {
	if depth > 0 {
		return allocateAt(depth - 1)
	}
	return new([64]byte)
}

func TestOnlyTheFunctionsOwnSecondRunCounts(t *testing.T) {
	asked, done := make(chan struct{}, 1), make(chan struct{}, 1)
	defer close(asked)
	go func() {
		for range asked {
			allocateAt(0)
			done <- struct{}{}
		}
	}()
	var once *[64]byte
	var tiny *int16
	// The first run is left empty, so that the cache is built in the second.
	var asserted []fmt.Stringer
	for _, c := range []struct {
		name string
		run  func()
		want int
	}{
		{"two", func() { allocateAt(0); allocateAt(1) }, 2},
		{"a tiny one", func() { tiny = new(int16); *tiny++ }, 1},
		{"a deep one", func() { allocateAt(100) }, 1},
		{"one in the first run", func() {
			if once == nil {
				once = allocateAt(0)
			}
		}, 0},
		{"the runtime's cache of assertions", func() {
			for i := 0; i < 100_000 && asserted != nil; i++ {
				if _, isError := asserted[0].(error); isError {
					t.Error("a weekday is an error")
				}
			}
			if asserted == nil {
				asserted = []fmt.Stringer{time.Monday}
			}
		}, 0},
		{"another goroutine's", func() {
			// Polling, as a wait on a channel may allocate.
			for asked <- struct{}{}; len(done) == 0; {
				runtime.Gosched()
			}
			<-done
		}, 0},
	} {
		if got := SecondRun(c.run); got != c.want {
			t.Errorf("%s: counted %d, want %d", c.name, got, c.want)
		}
	}
}
