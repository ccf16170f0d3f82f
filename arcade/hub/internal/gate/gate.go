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
	"sync/atomic"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"bitfall/arcade/hub/internal/natsd"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
)

// The gate's limits, beside wire.MaxMessage.
const (
	maxConnections   = 4096
	maxSubscriptions = 64
	// maxUnread is how many bytes may wait for one cabinet before it is cut off.
	maxUnread        = 4 << 20
	handshakeSeconds = 5
	pingInterval     = 5 * time.Second
)

// relayed begins the backbone's subjects for what one hub hears and all must, and for what any may have to pass on.
const relayed = "bitfall.relay."

// Gate is set up by Answer and Hear, then opened. After that any goroutine may use it.
type Gate struct {
	backbone *nats.Conn
	log      *slog.Logger
	admitted func(wire.CabinetID) bool
	// front may be used once open is set.
	front *natsd.Server
	open  atomic.Bool
	// token lets the hub's own connection in.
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
		answerers: map[wire.Verb]answerer{}, listeners: map[wire.Verb][]func(wire.CabinetID, []byte){},
	}
}

// Open listens at host:port, where port 0 is any free one. admitted is asked for every message, and must not block.
func (g *Gate) Open(address string, key bus.Key, admitted func(wire.CabinetID) bool) error {
	at, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return err
	}
	certificate, err := key.Certificate()
	if err != nil {
		return err
	}
	options := &server.Options{
		Port: at.Port, CustomClientAuthentication: doorkeeper{g}, NoSystemAccount: true,
		TLSConfig: &tls.Config{
			MinVersion: tls.VersionTLS13, Certificates: []tls.Certificate{certificate}, ClientAuth: tls.RequireAnyClientCert,
		},
		TLSHandshakeFirst: true, TLSTimeout: handshakeSeconds, AuthTimeout: handshakeSeconds, PingInterval: pingInterval,
		MaxConn: maxConnections, MaxSubs: maxSubscriptions, MaxPayload: wire.MaxMessage, MaxPending: maxUnread,
	}
	if at.IP != nil {
		options.Host = at.IP.String()
	}
	if at.Port == 0 {
		options.Port = server.RANDOM_PORT
	}
	g.admitted, g.owner = admitted, key.CabinetID()
	if g.front, err = natsd.Start(options, g.log, nats.Token(g.token)); err != nil {
		return fmt.Errorf("listening for cabinets on %s: %w", address, err)
	}
	g.open.Store(true)
	return g.subscribe()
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
func (g *Gate) Address() net.Addr { return g.front.Addr() }

// Close cuts every cabinet off, and waits for the answers under way.
func (g *Gate) Close() {
	g.mutex.Lock()
	g.stop()
	g.mutex.Unlock()
	for _, relay := range g.relays {
		_ = relay.Unsubscribe() // fails only if the backbone has closed
	}
	if g.front != nil {
		g.front.Close()
	}
	g.answering.Wait()
}
