package devices

// #cgo pkg-config: sdl2
// #include <SDL_mutex.h>
import "C"

import (
	"sync/atomic"
	"time"
)

// semaphore passes turns between two threads. A channel would allocate now and then, whenever its
// waiter wakes on another processor than the one it slept on.
type semaphore struct {
	c *C.SDL_sem
	// posts orders memory as Go's model asks, which knows nothing of C's locks.
	posts atomic.Uint32
}

func newSemaphore() *semaphore { return &semaphore{c: C.SDL_CreateSemaphore(0)} }

func (s *semaphore) free() { C.SDL_DestroySemaphore(s.c) }

func (s *semaphore) post() {
	s.posts.Add(1)
	C.SDL_SemPost(s.c)
}

func (s *semaphore) wait() {
	C.SDL_SemWait(s.c)
	s.posts.Load()
}

// waitFor reports whether a post came in time.
func (s *semaphore) waitFor(limit time.Duration) bool {
	defer s.posts.Load()
	return C.SDL_SemWaitTimeout(s.c, C.Uint32(limit.Milliseconds())) == 0
}
