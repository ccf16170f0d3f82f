// Package gate is where cabinets connect: a NATS server of the hub's own, with no storage, that only cabinets use.
//
// The stream lies behind it on the backbone, which is another server in this process or the operator's cluster.
// So a cabinet never holds a credential for the cluster, and the cluster needs no setting up for cabinets.
package gate

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"bitfall/arcade/hub/internal/natsd"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
)

// The server's limits. Those on connections are in callers.go, and those on rates in connection.go.
const (
	maxSubscriptions = 256
	// A cabinet is cut off when maxUnread bytes wait for it, or it has taken none for the stallTimeout.
	maxUnread    = 4 << 20
	stallTimeout = 10 * time.Second
	pingInterval = 5 * time.Second
)

// relayed begins the backbone's subjects for what one hub hears and all must, and for what any may have to pass on.
const relayed = "bitfall.relay."

// Gate is set up by Answer and Hear, then opened. After that any goroutine may use it.
type Gate struct {
	backbone *nats.Conn
	log      *slog.Logger
	admitted func(wire.CabinetID) bool
	listener net.Listener
	callers  *callers
	// accepting is the listener's goroutine, and serving are the connections'.
	accepting, serving sync.WaitGroup
	front              *natsd.Server
	// token shows the server that a CONNECT is the gate's own.
	token string
	// owner is who the hub's commands connect as.
	owner wire.CabinetID

	answerers map[wire.Verb]answerer
	listeners map[wire.Verb][]func(wire.CabinetID, []byte)
	relays    []*nats.Subscription

	ctx       context.Context
	stop      context.CancelFunc
	mutex     sync.Mutex
	asking    map[wire.CabinetID]int
	answering sync.WaitGroup
}

// New returns a gate that is not open yet.
func New(backbone *nats.Conn, log *slog.Logger) *Gate {
	ctx, stop := context.WithCancel(context.Background())
	return &Gate{
		backbone: backbone, log: log, token: rand.Text(), ctx: ctx, stop: stop, asking: map[wire.CabinetID]int{},
		callers:   newCallers(),
		answerers: map[wire.Verb]answerer{}, listeners: map[wire.Verb][]func(wire.CabinetID, []byte){},
	}
}

// Open listens at host:port, where port 0 is any free one. admitted is asked for every message, and must not block.
func (g *Gate) Open(address string, key bus.Key, admitted func(wire.CabinetID) bool) error {
	certificate, err := key.Certificate()
	if err != nil {
		return err
	}
	if g.listener, err = net.Listen("tcp", address); err != nil {
		return fmt.Errorf("listening for cabinets: %w; choose another address with --bus", err)
	}
	g.admitted, g.owner = admitted, key.CabinetID()
	g.front, err = natsd.Start(&server.Options{
		CustomClientAuthentication: doorkeeper{g}, NoSystemAccount: true, PingInterval: pingInterval,
		AuthTimeout: stallTimeout.Seconds(), WriteDeadline: stallTimeout,
		MaxSubs: maxSubscriptions, MaxPayload: wire.MaxMessage, MaxPending: maxUnread,
	}, g.log, nats.Token(g.token))
	if err != nil {
		return err
	}
	if err := g.subscribe(); err != nil {
		return err
	}
	g.accepting.Go(func() {
		g.accept(&tls.Config{
			MinVersion: tls.VersionTLS13, Certificates: []tls.Certificate{certificate}, ClientAuth: tls.RequireAnyClientCert,
			SessionTicketsDisabled: true,
		})
	})
	return nil
}

func (g *Gate) subscribe() error {
	if _, err := g.front.Conn.Subscribe(wire.Up("*", "*"), g.receive); err != nil {
		return err
	}
	handlers := map[string]nats.MsgHandler{wire.Down("*", "*"): g.passOn, wire.All("*"): g.passOn}
	for verb := range g.listeners {
		handlers[wire.Up("*", verb)] = g.hear
	}
	for subject, handler := range handlers {
		relay, err := g.backbone.Subscribe(relayed+subject, handler)
		if err != nil {
			return err
		}
		g.relays = append(g.relays, relay)
	}
	if err := g.backbone.Flush(); err != nil {
		return err
	}
	return g.front.Conn.Flush()
}

func (g *Gate) passOn(m *nats.Msg) {
	_ = g.front.Conn.Publish(strings.TrimPrefix(m.Subject, relayed), m.Data) // fails only while closing
}

// Address is where the gate listens.
func (g *Gate) Address() net.Addr { return g.listener.Addr() }

// Close cuts every cabinet off, and waits for the answers under way.
func (g *Gate) Close() {
	g.mutex.Lock()
	g.stop()
	g.mutex.Unlock()
	for _, relay := range g.relays {
		_ = relay.Unsubscribe() // fails only if the backbone has closed
	}
	if g.listener != nil {
		_ = g.listener.Close()
	}
	g.accepting.Wait()
	g.callers.closeAll()
	g.serving.Wait()
	if g.front != nil {
		g.front.Close()
	}
	g.answering.Wait()
}
