// Package bus is a cabinet's connection to a hub: NATS over TLS, with each end known by its key.
// Its calls can block, so the frame loop makes none of them.
package bus

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"bitfall/arcade/internal/wire"
)

const (
	dialTimeout = 5 * time.Second
	// closeGrace is how long the last messages may take to leave.
	closeGrace = 250 * time.Millisecond
	// AskTimeout bounds every question.
	AskTimeout = 15 * time.Second
	// A hub that answers none of so many pings is taken to be gone.
	pingInterval, pingsMissed = 5 * time.Second, 2
	// backlog is how many messages of one kind may wait for their listener. Any more are dropped.
	backlog, backlogBytes = 4096, 4 * wire.MaxMessage
)

// ErrWrongHub means that whatever answered at the address holds another key than the hub's.
var ErrWrongHub = errors.New("another hub answers at this address")

// ErrLost means that a connection has ended.
var ErrLost = errors.New("the connection was lost")

// Conn is one connection. It never reconnects: once it is Lost, dial again.
type Conn struct {
	nats    *nats.Conn
	id      wire.CabinetID
	hub     wire.Fingerprint
	address string
	lost    chan struct{}
	// socket is closed to end a write that a stalled hub holds up.
	socket net.Conn
}

// Dial connects to the hub at host:port, whose fingerprint must begin with hub.
// An empty one accepts any, for a cabinet that has yet to join.
func Dial(address string, key Key, hub wire.Fingerprint) (*Conn, error) {
	return DialContext(context.Background(), address, key, hub)
}

// DialContext is Dial, and gives up when ctx ends.
func DialContext(ctx context.Context, address string, key Key, hub wire.Fingerprint) (*Conn, error) {
	certificate, err := key.Certificate()
	if err != nil {
		return nil, err
	}
	c := &Conn{id: key.CabinetID(), address: address, lost: make(chan struct{})}
	secure := &tls.Config{
		MinVersion: tls.VersionTLS13, Certificates: []tls.Certificate{certificate},
		InsecureSkipVerify: true, // the key is checked below, and there is no authority to ask
		VerifyConnection: func(state tls.ConnectionState) error {
			if c.hub = PeerOf(&state); c.hub == "" || !strings.HasPrefix(string(c.hub), string(hub)) {
				return ErrWrongHub
			}
			return nil
		},
	}
	if c.socket, err = (&net.Dialer{Timeout: dialTimeout}).DialContext(ctx, "tcp", address); err != nil {
		return nil, fmt.Errorf("the hub at %s: %w", address, err)
	}
	defer context.AfterFunc(ctx, c.closeSocket)()
	c.nats, err = nats.Connect("tls://"+address,
		nats.Secure(secure), nats.TLSHandshakeFirst(), nats.NoReconnect(), nats.Timeout(dialTimeout),
		nats.PingInterval(pingInterval), nats.MaxPingsOutstanding(pingsMissed), nats.FlusherTimeout(dialTimeout),
		nats.CustomInboxPrefix(wire.Inbox(c.id)), nats.ClosedHandler(func(*nats.Conn) { close(c.lost) }),
		nats.ErrorHandler(closeIfBarred), nats.SetCustomDialer(dialed{c.socket}), nats.SkipHostLookup(),
	)
	if err != nil {
		c.closeSocket()
		return nil, fmt.Errorf("the hub at %s: %w", address, err)
	}
	return c, nil
}

// dialed hands the NATS client a socket that is open already.
type dialed struct{ socket net.Conn }

func (d dialed) Dial(string, string) (net.Conn, error) { return d.socket, nil }

func (c *Conn) closeSocket() { _ = c.socket.Close() }

// closeIfBarred ends a connection that was made before the hub knew the cabinet, and so may not listen.
func closeIfBarred(conn *nats.Conn, _ *nats.Subscription, err error) {
	if errors.Is(err, nats.ErrPermissionViolation) {
		conn.Close()
	}
}

// Address is the one that was dialed.
func (c *Conn) Address() string { return c.address }

// ID is the cabinet's.
func (c *Conn) ID() wire.CabinetID { return c.id }

// Hub is the hub's whole fingerprint.
func (c *Conn) Hub() wire.Fingerprint { return c.hub }

// Lost is closed when the connection has ended, for whatever reason.
func (c *Conn) Lost() <-chan struct{} { return c.lost }

// Close ends the connection, and all its listening.
func (c *Conn) Close() {
	defer time.AfterFunc(closeGrace, c.closeSocket).Stop()
	c.nats.Close()
}

// Tell sends a message that gets no answer, and may be lost with the connection.
func (c *Conn) Tell(message wire.Message) error {
	data, err := wire.Encode(message)
	if err != nil {
		return err
	}
	return c.nats.Publish(wire.Up(c.id, message.Verb()), data)
}

// Ask sends a question and waits for its answer. The hub's no is a *wire.Refusal.
// After any other error, the hub may or may not have acted on the question.
func Ask[A any](ctx context.Context, c *Conn, question wire.Message) (answer A, err error) {
	data, err := wire.Encode(question)
	if err != nil {
		return answer, err
	}
	ctx, cancel := context.WithTimeout(ctx, AskTimeout)
	defer cancel()
	reply, err := c.nats.RequestWithContext(ctx, wire.Up(c.id, question.Verb()), data)
	if errors.Is(err, nats.ErrConnectionClosed) {
		err = ErrLost
	}
	if err != nil {
		return answer, fmt.Errorf("asking the hub: %s: %w", question.Verb(), err)
	}
	if reason := reply.Header.Get(wire.RefusalHeader); reason != "" {
		return answer, &wire.Refusal{Reason: wire.Reason(reason), Detail: string(reply.Data)}
	}
	return wire.Decode[A](reply.Data)
}

// Hear passes on each message of a kind that the hub sends to this cabinet or to all, until the connection ends.
// Those to this cabinet come in order, as do those to all, but on two goroutines. One that is malformed is dropped.
func Hear[M wire.Message](c *Conn, listen func(M)) error {
	var kind M
	for _, subject := range []string{wire.Down(c.id, kind.Verb()), wire.All(kind.Verb())} {
		subscription, err := c.nats.Subscribe(subject, func(m *nats.Msg) {
			if message, err := wire.Decode[M](m.Data); err == nil {
				listen(message)
			}
		})
		if err != nil {
			return err
		}
		if err := subscription.SetPendingLimits(backlog, backlogBytes); err != nil {
			return err
		}
	}
	return c.nats.FlushTimeout(dialTimeout)
}
