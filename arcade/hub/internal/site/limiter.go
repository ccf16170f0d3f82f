package site

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// maxAddresses is how many addresses a Limiter tells apart. Any more share one allowance.
const maxAddresses = 4096

// Limiter rations something by address, in bounded memory. Any goroutine may use it.
type Limiter struct {
	burst    int
	interval time.Duration
	now      func() time.Time

	mutex   sync.Mutex
	buckets map[netip.Addr]*rate.Limiter
	swept   time.Time
}

// NewLimiter allows each address burst turns at once, and one more after each interval.
func NewLimiter(burst int, interval time.Duration, now func() time.Time) *Limiter {
	return &Limiter{burst: burst, interval: interval, now: now, buckets: map[netip.Addr]*rate.Limiter{}}
}

// Take uses one of an address's turns and returns 0, or returns how long it is until there is one.
func (l *Limiter) Take(from netip.Addr) (wait time.Duration) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	now := l.now()
	bucket := l.bucket(from, now)
	if bucket.AllowN(now, 1) {
		return 0
	}
	return max(time.Duration((1-bucket.TokensAt(now))*float64(l.interval)), time.Millisecond)
}

func (l *Limiter) bucket(from netip.Addr, now time.Time) *rate.Limiter {
	if l.buckets[from] == nil && len(l.buckets) >= maxAddresses {
		if now.Sub(l.swept).Abs() >= time.Second {
			l.swept = now
			idle := func(_ netip.Addr, b *rate.Limiter) bool { return b.TokensAt(now) >= float64(l.burst) }
			maps.DeleteFunc(l.buckets, idle)
		}
		if len(l.buckets) >= maxAddresses {
			from = netip.Addr{}
		}
	}
	if l.buckets[from] == nil {
		l.buckets[from] = rate.NewLimiter(rate.Every(l.interval), l.burst)
	}
	return l.buckets[from]
}
