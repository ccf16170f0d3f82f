package camera

import (
	"context"
	"sync"
	"time"

	"bitfall/arcade/internal/wire"
)

// lookInterval is how often a cabinet that is only glanced at looks whether a game has begun or ended.
const lookInterval = 500 * time.Millisecond

// audience is what the hubs have asked for.
type audience struct {
	heard chan struct{}

	mutex             sync.Mutex
	until, closeUntil time.Time
	// newcomer says that the last shot sent may be unknown to whoever is now watching.
	newcomer bool
}

func newAudience() *audience { return &audience{heard: make(chan struct{}, 1)} }

func (a *audience) hear(w wire.Watch) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	now := time.Now()
	isNew := now.After(a.until) || w.Closely && now.After(a.closeUntil)
	a.until = now.Add(wire.WatchLength)
	if w.Closely {
		a.closeUntil = a.until
	}
	if isNew {
		a.newcomer = true
		select {
		case a.heard <- struct{}{}:
		default:
		}
	}
}

func (a *audience) isThere() bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return time.Now().Before(a.until)
}

func (a *audience) isClose() bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return time.Now().Before(a.closeUntil)
}

func (a *audience) takeNewcomer() (was bool) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	was, a.newcomer = a.newcomer, false
	return was
}

// await reports true once somebody is watching, or false once the context has ended.
func (a *audience) await(ctx context.Context) bool {
	for ctx.Err() == nil && !a.isThere() {
		select {
		case <-a.heard:
		case <-ctx.Done():
		}
	}
	return ctx.Err() == nil
}

// rest waits until the next shot is due.
func (a *audience) rest(ctx context.Context) {
	interval := lookInterval
	if a.isClose() {
		interval = wire.CloseInterval
	}
	select {
	case <-time.After(interval):
	case <-a.heard:
	case <-ctx.Done():
	}
}
