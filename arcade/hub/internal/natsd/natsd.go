// Package natsd runs a NATS server inside the hub's process.
package natsd

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// Reading a large stream after a power cut takes a while.
const startTimeout = 5 * time.Minute

// Server is a running server, and the hub's own connection to it.
type Server struct {
	*server.Server
	Conn *nats.Conn
}

// Start returns once the server is ready. It listens on no socket.
// The hub's connection has the given options.
func Start(options *server.Options, log *slog.Logger, connection ...nats.Option) (*Server, error) {
	options.NoSigs, options.DontListen = true, true
	running, err := server.NewServer(options)
	if err != nil {
		return nil, err
	}
	heard := &logger{log: log, level: slog.LevelDebug}
	if options.JetStream {
		heard.level = slog.LevelWarn
	}
	running.SetLogger(heard, false, false)
	running.Start()
	s := &Server{Server: running}
	if fatal := heard.fatal.Load(); fatal != nil {
		err = errors.New(*fatal)
	} else if !running.ReadyForConnections(startTimeout) {
		err = errors.New("the NATS server did not start")
	} else {
		s.Conn, err = nats.Connect("", append(connection, nats.InProcessServer(running), LogErrors(log))...)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// LogErrors sends a connection's complaints to the log, in place of standard error.
func LogErrors(log *slog.Logger) nats.Option {
	return nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("NATS", "error", err) })
}

// Close stops the server.
func (s *Server) Close() {
	if s.Conn != nil {
		s.Conn.Close()
	}
	s.Shutdown()
	s.WaitForShutdown()
}

// logger keeps the reason for a failed start. The errors of a server with storage are about the disk. Those of the
// gate's are provoked by strangers, who must not be able to fill a log.
type logger struct {
	log   *slog.Logger
	level slog.Level
	fatal atomic.Pointer[string]
}

func (l *logger) Fatalf(format string, args ...any) {
	l.fatal.CompareAndSwap(nil, new(fmt.Sprintf(format, args...)))
}

func (l *logger) Errorf(format string, args ...any) {
	l.log.Log(context.Background(), l.level, "NATS", "error", fmt.Sprintf(format, args...))
}

func (l *logger) Warnf(format string, args ...any) { l.Errorf(format, args...) }
func (*logger) Noticef(string, ...any)             {}
func (*logger) Debugf(string, ...any)              {}
func (*logger) Tracef(string, ...any)              {}
