package venue

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	leaseBucket, leaseKey = "bitfall-lease", "leader"
	// The leader renews its lease at each interval, and trusts it for a term. Another hub takes a lease that has stood
	// unchanged for longer, so two never lead at once. Each goes by its own monotonic clock.
	leaseInterval, leaseTerm, leaseLapse = time.Second, 6 * time.Second, 7 * time.Second
)

// A lease makes one of a cluster's hubs the leader.
type lease struct {
	bucket jetstream.KeyValue
	log    *slog.Logger
	id     string
	// until is when this hub must stop leading, or nil.
	until atomic.Pointer[time.Time]
	// seen is the latest revision that was read, and since is when it first was.
	seen  uint64
	since time.Time
}

func openLease(ctx context.Context, js jetstream.JetStream, replicas int, log *slog.Logger) (*lease, error) {
	bucket, err := openBucket(ctx, js, leaseBucket, replicas)
	if err != nil {
		return nil, err
	}
	l := &lease{bucket: bucket, log: log, id: rand.Text()}
	l.bid(ctx)
	return l, nil
}

func (l *lease) held() bool {
	until := l.until.Load()
	return until != nil && time.Now().Before(*until)
}

func (l *lease) keep(ctx context.Context) {
	defer l.release()
	for tick := time.Tick(leaseInterval); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			l.bid(ctx)
		}
	}
}

// bid renews the lease, or takes one that is free. After a failure it runs out by itself.
func (l *lease) bid(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, leaseInterval)
	defer cancel()
	var holder string
	var revision uint64
	if entry, err := l.bucket.Get(ctx, leaseKey); err == nil {
		holder, revision = string(entry.Value()), entry.Revision()
	} else if !errors.Is(err, jetstream.ErrKeyNotFound) {
		return
	}
	if revision != l.seen {
		l.seen, l.since = revision, time.Now()
	}
	if holder != "" && holder != l.id && time.Since(l.since) < leaseLapse {
		return
	}
	until := time.Now().Add(leaseTerm)
	if _, err := l.bucket.Update(ctx, leaseKey, []byte(l.id), revision); err == nil {
		if !l.held() {
			l.log.Info("this hub now leads the venue's hubs")
		}
		l.until.Store(&until)
	}
}

// release lets another hub take over at once.
func (l *lease) release() {
	if l.until.Swap(nil) == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), leaseInterval)
	defer cancel()
	if entry, err := l.bucket.Get(ctx, leaseKey); err == nil && string(entry.Value()) == l.id {
		_, _ = l.bucket.Update(ctx, leaseKey, nil, entry.Revision()) // or else it lapses
	}
}
