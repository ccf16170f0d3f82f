package guard

import (
	"fmt"
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Each asker has a few tries, and then one a minute. A guest can take many addresses, so strangers also share one
// allowance. A browser that has logged in before is no stranger, and nothing that a guest does holds it up.
const (
	ownTries, ownPause       = 5, time.Minute
	sharedTries, sharedPause = 30, 10 * time.Second
)

// TooManyTries is a login that was not looked at.
type TooManyTries struct{ Wait time.Duration }

func (t *TooManyTries) Error() string { return fmt.Sprintf("too many tries; wait %v", t.Wait) }

// An asker is a known browser, or else an address.
type asker struct {
	name     string
	stranger bool
}

// attempts stays small: only a try that the shared allowance lets through adds a stranger to it.
type attempts struct {
	mutex  sync.Mutex
	own    map[asker]*rate.Limiter
	shared *rate.Limiter
	latest time.Time
}

func newAttempts() *attempts {
	return &attempts{own: map[asker]*rate.Limiter{}, shared: rate.NewLimiter(rate.Every(sharedPause), sharedTries)}
}

// take spends a try, or returns a *TooManyTries and spends nothing.
func (a *attempts) take(from asker, now time.Time) error {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	// Requests read the clock before they queue here, and a limiter that is taken back in time earns that time again.
	if now.After(a.latest) {
		a.latest = now
	}
	now = a.latest
	maps.DeleteFunc(a.own, func(_ asker, l *rate.Limiter) bool { return l.TokensAt(now) >= ownTries })
	own := a.own[from]
	if own == nil {
		own = rate.NewLimiter(rate.Every(ownPause), ownTries)
	}
	limits := []*rate.Limiter{own}
	if from.stranger {
		limits = append(limits, a.shared)
	}
	for _, l := range limits {
		if lacking := 1 - l.TokensAt(now); lacking > 0 {
			return &TooManyTries{Wait: time.Duration(lacking/float64(l.Limit())+1) * time.Second}
		}
	}
	for _, l := range limits {
		l.AllowN(now, 1)
	}
	a.own[from] = own
	return nil
}

// forgive follows the right password.
func (a *attempts) forgive(from asker) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	delete(a.own, from)
}
