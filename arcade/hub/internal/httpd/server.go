// Package httpd serves a hub's pages, as HTTP and HTTPS on one port, within limits that no guest can exceed.
package httpd

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"
)

// Limits bound what clients can take.
type Limits struct {
	// PerAddress and Connections count open connections. This machine has as many as Connections again, for itself.
	PerAddress, Connections int
	HeaderBytes             int
	BodyBytes               int64
	// Header is the time for the first byte, for the handshake and for the headers. Request is that for all of a request.
	Header, Request time.Duration
	// Stall is how long a client may leave an answer unread, and Idle how long it may ask nothing.
	Stall, Idle time.Duration
}

// Standard are the limits that the manual states.
func Standard() Limits {
	return Limits{
		PerAddress: 64, Connections: 1024, HeaderBytes: 16 << 10, BodyBytes: 64 << 10,
		Header: 10 * time.Second, Request: 20 * time.Second, Stall: 30 * time.Second, Idle: time.Minute,
	}
}

// Server is a running server.
type Server struct {
	http     *http.Server
	listener *listener
	stop     func()
	// answering is read-locked by each request under way, and locked for good by Close.
	answering sync.RWMutex
}

// Serve takes over a TCP socket. It speaks only HTTP/1.1, so that a limit on connections is one on requests too.
func Serve(socket net.Listener, pages http.Handler, c *Certificate, limits Limits, logger *slog.Logger) *Server {
	secure := &tls.Config{
		MinVersion: tls.VersionTLS12, NextProtos: []string{"http/1.1"},
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return c.current(), nil },
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Server{listener: newListener(socket, secure, limits), stop: stop}
	s.http = &http.Server{
		Handler: s.limited(pages, limits.BodyBytes), MaxHeaderBytes: limits.HeaderBytes,
		ReadHeaderTimeout: limits.Header, ReadTimeout: limits.Request, IdleTimeout: limits.Idle,
		ErrorLog: log.New(errorLog{logger}, "", 0), BaseContext: func(net.Listener) context.Context { return ctx },
	}
	go func() {
		if err := s.http.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
			logger.Error("the pages have stopped", "error", err)
		}
	}()
	return s
}

// Close cuts every client off, and returns once no handler is running. Call it once.
func (s *Server) Close() {
	s.stop()
	_ = s.http.Close()     // its only error is the listener's
	_ = s.listener.Close() // in case Serve had not taken it yet
	s.answering.Lock()
}

func (s *Server) limited(next http.Handler, bodyBytes int64) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !s.answering.TryRLock() {
			panic(http.ErrAbortHandler)
		}
		defer s.answering.RUnlock()
		w.Header().Set("X-Content-Type-Options", "nosniff")
		// With every length known beforehand, no handler can mistake a body that was cut short for the whole.
		switch {
		case r.ContentLength > bodyBytes:
			w.Header().Set("Connection", "close")
			http.Error(w, fmt.Sprintf("a request may hold %d bytes", bodyBytes), http.StatusRequestEntityTooLarge)
		case r.ContentLength < 0:
			w.Header().Set("Connection", "close")
			http.Error(w, "a request must give its Content-Length", http.StatusLengthRequired)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

type errorLog struct{ log *slog.Logger }

// Write keeps failed handshakes out of the log: every browser fails one before it is told to trust the hub.
func (e errorLog) Write(line []byte) (int, error) {
	if said := strings.TrimSpace(string(line)); strings.Contains(said, "TLS handshake error") {
		e.log.Debug(said)
	} else {
		e.log.Error(said)
	}
	return len(line), nil
}
