package devices

import (
	"runtime"
	"sync/atomic"
	"time"

	"github.com/veandco/go-sdl2/sdl"
)

// A frame waits for the reader in slices, until it has been at work through readerSlices of them.
const (
	readerSlice  = 2 * time.Millisecond
	readerSlices = 2
)

// reader is the thread that reads, opens and closes joysticks.
//
// SDL opens a new device up to three times, twice inside SDL_JoystickUpdate, and holds its joystick lock
// meanwhile. So each frame asks this thread for one round, and goes on without it if that is slow.
// Until the round ends, the frame loop must call nothing that takes the lock.
type reader struct {
	port        func(sdl.JoystickID, string) string
	asked, done *semaphore
	ended       chan struct{}
	hasStarted  atomic.Bool
	// busy is set from when a round is asked for until its end has been seen. Only the frame loop uses it.
	busy bool

	// The rest belongs to the thread while busy is set, and to the frame loop otherwise.
	newest   sdl.JoystickID // the last that it tried to open; SDL's ids only rise
	opened   []*joystick
	failed   []openFailure
	toClose  []*joystick
	stopping bool
}

type openFailure struct {
	name string
	err  error
}

func startReader(port func(sdl.JoystickID, string) string) *reader {
	r := &reader{
		port: port, newest: -1,
		asked: newSemaphore(), done: newSemaphore(), ended: make(chan struct{}),
	}
	go r.run()
	return r
}

func (r *reader) run() {
	// SDL's lock and its error text belong to a thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer close(r.ended)
	for r.asked.wait(); !r.stopping; r.asked.wait() {
		r.hasStarted.Store(true)
		r.closeUnplugged()
		sdl.JoystickUpdate()
		// Another may have arrived while one was opening.
		for r.hasNew() {
			r.openNew()
			sdl.JoystickUpdate()
		}
		r.done.post()
	}
}

func (r *reader) closeUnplugged() {
	for _, j := range r.toClose {
		j.close()
	}
	r.toClose = nil
}

func (r *reader) hasNew() bool {
	for index := range sdl.NumJoysticks() {
		if sdl.JoystickGetDeviceInstanceID(index) > r.newest {
			return true
		}
	}
	return false
}

// openNew opens every joystick that it has not tried yet, in SDL's order.
func (r *reader) openNew() {
	sdl.LockJoysticks() // or the indexes could shift
	tried, first := r.newest, len(r.opened)
	for index := range sdl.NumJoysticks() {
		id := sdl.JoystickGetDeviceInstanceID(index)
		if id <= tried {
			continue
		}
		r.newest = max(r.newest, id)
		if j, err := openJoystick(index); err != nil {
			r.failed = append(r.failed, openFailure{sdl.JoystickNameForIndex(index), err})
		} else {
			r.opened = append(r.opened, j)
		}
	}
	sdl.UnlockJoysticks()
	for _, j := range r.opened[first:] {
		j.found.Port = r.port(j.id, deviceNode(j.id))
	}
}

// ask starts a round.
func (r *reader) ask() {
	r.busy = true
	r.hasStarted.Store(false)
	r.asked.post()
}

// check notes the end of a round, without waiting.
func (r *reader) check() { r.busy = !r.done.waitFor(0) }

// awaitBriefly waits for the round to end, unless a device is holding it up. Time counts only once
// the thread has had the processor, and only if the given clock moves: a simulated frame has no deadline.
func (r *reader) awaitBriefly(millis func() uint32) {
	for spent, began := 0, millis(); spent < readerSlices; {
		if r.done.waitFor(readerSlice) {
			r.busy = false
			return
		}
		if r.hasStarted.Load() && millis() != began {
			spent++
		}
	}
	r.check()
}

// await waits for the round to end, however long that takes.
func (r *reader) await() {
	if r.busy {
		r.done.wait()
		r.busy = false
	}
}

// stop ends the thread, and closes the joysticks that were still its own.
func (r *reader) stop() {
	r.await()
	r.stopping = true
	r.asked.post()
	<-r.ended
	r.asked.free()
	r.done.free()
	r.toClose, r.opened = append(r.toClose, r.opened...), nil
	r.closeUnplugged()
}
