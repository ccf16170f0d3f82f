package site

import (
	"bytes"
	"context"
	"net/http"
	"net/netip"
	"sync"
	"time"
)

const (
	// MaxStreams is how many pages may be listening at once.
	MaxStreams = 1000
	// MaxStreamsEach is how many of them may be at one address.
	MaxStreamsEach = 24
	// The page's script reconnects when it has missed two heartbeats.
	heartbeat = 10 * time.Second
	// writeTimeout is how long a reader may leave an event untaken, before it is dropped.
	writeTimeout = 10 * time.Second
)

// streams counts the open ones.
type streams struct {
	mutex sync.Mutex
	all   int
	from  map[netip.Addr]int
}

func (s *streams) open(from netip.Addr) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.all >= MaxStreams || s.from[from] >= MaxStreamsEach && !from.IsLoopback() {
		return false
	}
	if s.from == nil {
		s.from = map[netip.Addr]int{}
	}
	s.all++
	s.from[from]++
	return true
}

func (s *streams) close(from netip.Addr) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.all--
	if s.from[from]--; s.from[from] == 0 {
		delete(s.from, from)
	}
}

// Stream sends server-sent events to one page. Any goroutine may use it.
type Stream struct {
	ctx   context.Context
	end   context.CancelFunc
	mutex sync.Mutex
	w     http.ResponseWriter
	event []byte
}

// Events answers with a stream, which has heartbeats. feed must return once its context ends, as it does when the
// visitor leaves or is too slow.
func (v *Visit) Events(feed func(context.Context, *Stream)) error {
	if !v.site.streams.open(v.Address()) {
		return Busy()
	}
	defer v.site.streams.close(v.Address())
	v.W.Header().Set("Content-Type", "text/event-stream")
	v.W.Header().Set("X-Accel-Buffering", "no")
	if v.R.Method == http.MethodHead {
		return nil
	}
	_ = http.NewResponseController(v.W).SetReadDeadline(time.Time{}) // a test's recorder has none
	s := &Stream{w: v.W}
	s.ctx, s.end = context.WithCancel(v.Context())
	var beating sync.WaitGroup
	defer beating.Wait()
	defer s.end()
	release := []byte(v.site.assets.release())
	s.Send("beat", release)
	beating.Go(func() {
		for Pause(s.ctx, heartbeat) {
			s.Send("beat", release)
		}
	})
	feed(s.ctx, s)
	return nil
}

// Send sends one event. If that fails, the stream's context ends.
func (s *Stream) Send(name string, data []byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.ctx.Err() != nil {
		return
	}
	s.event = append(append(s.event[:0], "event: "...), name...)
	for line := range bytes.SplitSeq(bytes.ReplaceAll(data, []byte("\r"), nil), []byte("\n")) {
		s.event = append(append(s.event, "\ndata: "...), line...)
	}
	s.event = append(s.event, "\n\n"...)
	control := http.NewResponseController(s.w)
	_ = control.SetWriteDeadline(time.Now().Add(writeTimeout)) // a test's recorder has none
	if _, err := s.w.Write(s.event); err != nil || control.Flush() != nil {
		s.end()
		return
	}
	// HTTP/2 would reset an idle stream at the deadline.
	_ = control.SetWriteDeadline(time.Time{})
}

// Pause waits, and reports whether the context is still alive.
func Pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
