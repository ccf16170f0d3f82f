package audio

import (
	"log/slog"
	"time"
)

const (
	firstRetry   = 250 * time.Millisecond
	slowestRetry = 4 * time.Second
	// A device that fails again sooner than this is in the same outage, which is not logged twice.
	settleTime = time.Minute
)

// outage paces the attempts to open a device, and keeps them out of the log.
type outage struct {
	log *slog.Logger
	// cause is nil while there is sound.
	cause     error
	retryAt   time.Time
	wait      time.Duration
	endedAt   time.Time
	endLogged bool
}

func (o *outage) failed(cause error, now time.Time) {
	if o.cause == nil && now.Sub(o.endedAt) >= settleTime {
		o.log.Warn("no sound device: running silent until there is one", "cause", cause)
		o.wait, o.endLogged = 0, false
	}
	o.cause = cause
	o.wait = min(max(2*o.wait, firstRetry), slowestRetry)
	o.retryAt = now.Add(o.wait)
}

func (o *outage) opened(now time.Time) {
	if o.cause == nil {
		return
	}
	if !o.endLogged {
		o.log.Info("sound device opened")
	}
	o.cause, o.endedAt, o.endLogged = nil, now, true
}
