// Package discovery finds hubs on the local network, by a one-shot query of multicast DNS (RFC 6762, section 5.1).
// It listens on no fixed port and joins no group. Anybody can answer, so what it finds proves nothing.
package discovery

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/dns/dnsmessage"

	"bitfall/arcade/internal/wire"
)

const (
	// Wireless networks lose multicast, so the question is asked several times.
	queries, queryInterval = 4, 400 * time.Millisecond
	// MaxHubs bounds what one search finds on each network.
	MaxHubs   = 16
	maxPacket = 9000
	question  = wire.Service + ".local."
)

// A Hub is one that answered.
type Hub struct {
	Name    string
	Venue   wire.Fingerprint
	Address netip.AddrPort
}

// Own gives this machine's IPv4 addresses on networks that carry multicast.
func Own() (own []netip.Addr) {
	interfaces, _ := net.Interfaces() // without them there is nothing to search
	for _, i := range interfaces {
		if i.Flags&(net.FlagRunning|net.FlagMulticast|net.FlagLoopback) != net.FlagRunning|net.FlagMulticast {
			continue
		}
		prefixes, _ := i.Addrs() // it may just have gone
		for _, text := range prefixes {
			if prefix, err := netip.ParsePrefix(text.String()); err == nil && prefix.Addr().Is4() {
				own = append(own, prefix.Addr())
			}
		}
	}
	return own
}

// Search asks on each of this machine's networks, for under two seconds. It returns the hubs by name.
func Search(ctx context.Context) []Hub {
	own := Own()
	found := make([][]Hub, len(own))
	var searching sync.WaitGroup
	for i, from := range own {
		searching.Go(func() { found[i] = searchFrom(ctx, from) })
	}
	searching.Wait()
	hubs := slices.Concat(found...)
	slices.SortFunc(hubs, func(a, b Hub) int { return cmp.Or(cmp.Compare(a.Name, b.Name), a.Address.Compare(b.Address)) })
	return slices.Compact(hubs)
}

// searchFrom relies on Linux sending multicast through the interface that has the socket's address.
func searchFrom(ctx context.Context, own netip.Addr) (hubs []Hub) {
	conn, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(own, 0)))
	if err != nil {
		return nil
	}
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	query, _ := (&dnsmessage.Message{Questions: []dnsmessage.Question{ // it is well formed
		{Name: dnsmessage.MustNewName(question), Type: dnsmessage.TypePTR, Class: dnsmessage.ClassINET},
	}}).Pack()
	packet := make([]byte, maxPacket)
	for range queries {
		if _, err := conn.WriteToUDPAddrPort(query, netip.MustParseAddrPort("224.0.0.251:5353")); err != nil {
			return hubs
		}
		_ = conn.SetReadDeadline(time.Now().Add(queryInterval)) // fails only once closed
		for {
			size, from, err := conn.ReadFromUDPAddrPort(packet)
			if err != nil {
				break
			}
			if hub, ok := read(packet[:size], from.Addr()); ok && !slices.Contains(hubs, hub) && len(hubs) < MaxHubs {
				hubs = append(hubs, hub)
			}
		}
	}
	return hubs
}

// read takes the sender's address for the hub's, so that no answer can point a cabinet at a third machine.
func read(packet []byte, from netip.Addr) (hub Hub, ok bool) {
	var message dnsmessage.Message
	if message.Unpack(packet) != nil || !message.Response {
		return hub, false
	}
	for _, record := range append(message.Answers, message.Additionals...) {
		if !strings.HasSuffix(record.Header.Name.String(), "."+question) {
			continue
		}
		switch body := record.Body.(type) {
		case *dnsmessage.SRVResource:
			hub.Address = netip.AddrPortFrom(from.Unmap(), body.Port)
		case *dnsmessage.TXTResource:
			for _, pair := range body.TXT {
				if name, ok := strings.CutPrefix(pair, wire.ServiceName); ok {
					hub.Name = wire.JoinName(name)
				} else if venue, ok := strings.CutPrefix(pair, wire.ServiceVenue); ok {
					hub.Venue = wire.Fingerprint(venue)
				}
			}
		}
	}
	return hub, hub.Address.Port() != 0 && hub.Venue != ""
}
