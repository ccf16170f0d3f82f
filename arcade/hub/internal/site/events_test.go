package site_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"bitfall/arcade/hub/internal/site"
)

func TestOneAddressHasOnlySoManyStreams(t *testing.T) {
	s, opened := newSite(), make(chan struct{})
	s.Get("/stream", func(v *site.Visit) error {
		return v.Events(func(ctx context.Context, stream *site.Stream) {
			stream.Send("name", []byte("A\r\n\nevent: forged"))
			opened <- struct{}{}
			<-ctx.Done()
		})
	})
	ctx, leave := context.WithCancel(t.Context())
	var open sync.WaitGroup
	var last *httptest.ResponseRecorder
	for range site.MaxStreamsEach {
		w := httptest.NewRecorder()
		open.Go(func() { s.ServeHTTP(w, httptest.NewRequestWithContext(ctx, "GET", "/stream", nil)) })
		<-opened
		last = w
	}
	if w := ask(s, "HEAD", "/stream", ""); w.Code != http.StatusServiceUnavailable {
		t.Errorf("one more got %d", w.Code)
	}
	leave()
	open.Wait()
	if w := ask(s, "HEAD", "/stream", ""); w.Code != http.StatusOK {
		t.Errorf("once they had left, another got %d", w.Code)
	}
	if sent := last.Body.String(); !strings.HasSuffix(sent, "event: name\ndata: A\ndata: \ndata: event: forged\n\n") {
		t.Errorf("the lines of one event were sent as %q", sent)
	}
}

func TestAReaderThatTakesNothingIsDropped(t *testing.T) {
	t.Parallel()
	s, dropped := newSite(), make(chan bool, 1)
	s.Get("/stream", func(v *site.Visit) error {
		return v.Events(func(ctx context.Context, stream *site.Stream) {
			// Far more than the sockets hold.
			for i, event := 0, make([]byte, 1<<20); i < 256; i++ {
				stream.Send("filler", event)
			}
			dropped <- ctx.Err() != nil
		})
	})
	server := httptest.NewServer(s)
	defer server.Close()
	conn, err := net.Dial("tcp", server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	if _, err := fmt.Fprint(conn, "GET /stream HTTP/1.1\r\nHost: hub\r\n\r\n"); err != nil {
		t.Fatal(err)
	}
	select {
	case was := <-dropped:
		if !was {
			t.Error("everything was sent to a reader that took none of it")
		}
	case <-time.After(2 * time.Minute):
		t.Error("the stream still waits for it")
	}
}
