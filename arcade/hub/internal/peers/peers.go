// Package peers knows where the venue's hubs are, and tells the cabinets, so that each can find another when its own
// has gone. It also answers those that search for a hub.
package peers

import (
	"context"
	"crypto/rand"
	"maps"
	"net/netip"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"bitfall/arcade/hub/internal/gate"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/reach"
	"bitfall/arcade/internal/wire"
)

const (
	subject = "bitfall.hubs.here"
	// A hub says where it is at each interval, and is forgotten after a silence.
	interval, silence = 2 * time.Second, 30 * time.Second
)

// here is what a hub says of itself.
type here struct {
	Hub       string           `json:"hub"`
	Addresses []netip.AddrPort `json:"addresses"`
	Pages     string           `json:"pages"`
	heard     time.Time
}

// Peers may be used by any goroutine.
type Peers struct {
	house *house.House
	id    string
	mutex sync.Mutex
	hubs  map[string]here
}

// New adds the directions for cabinets to a hub.
func New(h *house.House) *Peers {
	p := &Peers{house: h, id: rand.Text(), hubs: map[string]here{}}
	gate.Answer(h.Gate, p.locate)
	h.Loaders = append(h.Loaders, func(context.Context) error {
		_, err := h.Backbone.Subscribe(subject, p.hear)
		return err
	})
	h.Workers = append(h.Workers, func(ctx context.Context) {
		var a advertiser
		defer a.close()
		for tick := time.Tick(interval); ctx.Err() == nil; {
			addresses := reach.Addresses(h.Gate.Address())
			p.announce(addresses)
			if err := a.update(p.id[:8], h.Key.Fingerprint(), addresses); err != nil {
				h.Log.Warn("cabinets cannot find this hub by themselves; enter its address, or use invite", "error", err)
			}
			select {
			case <-ctx.Done():
			case <-tick:
			}
		}
	})
	return p
}

// Name is what a cabinet calls this hub: the name of its machine.
func Name() string {
	name, _ := os.Hostname() // the address tells hubs apart too
	name, _, _ = strings.Cut(name, ".")
	return wire.JoinName(name)
}

func (p *Peers) announce(addresses []netip.AddrPort) {
	own := here{Hub: p.id, Addresses: addresses, Pages: p.house.URL()}
	if data, err := wire.Encode(own); err == nil {
		_ = p.house.Backbone.Publish(subject, data) // it is repeated
	}
}

func (p *Peers) hear(m *nats.Msg) {
	news, err := wire.Decode[here](m.Data)
	if err != nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	before := p.hubs[news.Hub]
	news.heard = time.Now()
	p.hubs[news.Hub] = news
	maps.DeleteFunc(p.hubs, func(_ string, h here) bool { return time.Since(h.heard) > silence })
	if !slices.Equal(before.Addresses, news.Addresses) || before.Pages != news.Pages {
		p.house.Gate.TellAll(wire.Moved{})
	}
}

func (p *Peers) locate(_ context.Context, _ wire.CabinetID, l wire.Locate) (wire.Directions, error) {
	dialed, _ := netip.ParseAddrPort(l.Dialed) // a name gives the zero address, which matches none
	addresses := reach.Addresses(p.house.Gate.Address())
	d := wire.Directions{Name: Name(), Pages: p.house.URL()}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, id := range slices.Sorted(maps.Keys(p.hubs)) {
		addresses = append(addresses, p.hubs[id].Addresses...)
	}
	for _, address := range addresses {
		useless := address.Addr().IsLoopback() && !dialed.Addr().IsLoopback()
		if !useless && !slices.Contains(d.Addresses, address.String()) && len(d.Addresses) < wire.MaxAddresses {
			d.Addresses = append(d.Addresses, address.String())
		}
	}
	return d, nil
}
