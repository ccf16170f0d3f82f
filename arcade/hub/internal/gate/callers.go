package gate

import (
	"net"
	"net/netip"
	"slices"
	"sync"

	"golang.org/x/time/rate"

	"bitfall/arcade/internal/wire"
)

// The limits on connections. A stranger is whoever has not shown a member's key, or not yet.
const (
	maxConnections = 4096
	// Copies of one card share a key.
	maxPerCabinet          = 32
	maxStrangers           = 256
	maxStrangersPerAddress = 8
	// An address may connect as a stranger so often.
	strangersASecond, strangerBurst = 2, 32
	// maxAddresses bounds how many addresses' rates are remembered.
	maxAddresses = 4096
)

// A caller is one connection.
type caller struct {
	conn    net.Conn
	address netip.Addr
	// id is set by the handshake.
	id wire.CabinetID
}

// isLocal exempts the hub's own commands and simulated cabinets from the limits on strangers.
func (c *caller) isLocal() bool {
	return c.address == netip.AddrFrom4([4]byte{127, 0, 0, 1}) || c.address == netip.IPv6Loopback()
}

// callers counts connections, so that strangers cannot use up the room that members need.
type callers struct {
	mutex sync.Mutex
	all   map[*caller]bool
	byID  map[wire.CabinetID][]*caller
	// strangers are oldest first.
	strangers []*caller
	rates     map[netip.Addr]*rate.Limiter
}

func newCallers() *callers {
	return &callers{
		all: map[*caller]bool{}, byID: map[wire.CabinetID][]*caller{}, rates: map[netip.Addr]*rate.Limiter{},
	}
}

// add reports whether there is room for a new connection.
func (cs *callers) add(c *caller) bool {
	cs.mutex.Lock()
	defer cs.mutex.Unlock()
	if len(cs.all) >= maxConnections || !c.isLocal() && !cs.addStranger(c) {
		return false
	}
	cs.all[c] = true
	return true
}

func (cs *callers) addStranger(c *caller) bool {
	neighbors := 0
	for _, other := range cs.strangers {
		if other.address == c.address {
			neighbors++
		}
	}
	if limit := cs.rates[c.address]; neighbors >= maxStrangersPerAddress || limit != nil && limit.Tokens() < 1 {
		return false
	}
	// A member is a stranger only for a moment, so it is the oldest who makes room.
	if len(cs.strangers) >= maxStrangers {
		_ = cs.strangers[0].conn.Close()
		cs.strangers = slices.Delete(cs.strangers, 0, 1)
	}
	cs.strangers = append(cs.strangers, c)
	return true
}

// identify reports whether there is room for another connection with the caller's key.
func (cs *callers) identify(c *caller, id wire.CabinetID) bool {
	cs.mutex.Lock()
	defer cs.mutex.Unlock()
	if len(cs.byID[id]) >= maxPerCabinet {
		return false
	}
	c.id, cs.byID[id] = id, append(cs.byID[id], c)
	return true
}

// trust takes a member off the strangers' count.
func (cs *callers) trust(c *caller) {
	cs.mutex.Lock()
	defer cs.mutex.Unlock()
	cs.strangers = without(cs.strangers, c)
}

// remove charges a stranger's connection to its address.
func (cs *callers) remove(c *caller) {
	cs.mutex.Lock()
	defer cs.mutex.Unlock()
	delete(cs.all, c)
	if cs.byID[c.id] = without(cs.byID[c.id], c); len(cs.byID[c.id]) == 0 {
		delete(cs.byID, c.id)
	}
	if !slices.Contains(cs.strangers, c) {
		return
	}
	cs.strangers = without(cs.strangers, c)
	if cs.rates[c.address] == nil {
		if len(cs.rates) >= maxAddresses {
			clear(cs.rates)
		}
		cs.rates[c.address] = rate.NewLimiter(strangersASecond, strangerBurst)
	}
	cs.rates[c.address].Reserve()
}

func without(callers []*caller, c *caller) []*caller {
	return slices.DeleteFunc(callers, func(other *caller) bool { return other == c })
}

func (cs *callers) closeAll() {
	cs.mutex.Lock()
	defer cs.mutex.Unlock()
	for c := range cs.all {
		_ = c.conn.Close()
	}
}

// Disconnect cuts off a cabinet's connections to this hub.
func (g *Gate) Disconnect(id wire.CabinetID) {
	g.callers.mutex.Lock()
	defer g.callers.mutex.Unlock()
	for _, c := range g.callers.byID[id] {
		_ = c.conn.Close()
	}
}

// Connections counts the connections to this hub that hold one cabinet's key, or with "" each cabinet's.
func (g *Gate) Connections(of wire.CabinetID) map[wire.CabinetID]int {
	g.callers.mutex.Lock()
	defer g.callers.mutex.Unlock()
	if of != "" {
		return map[wire.CabinetID]int{of: len(g.callers.byID[of])}
	}
	counts := map[wire.CabinetID]int{}
	for id, connections := range g.callers.byID {
		counts[id] = len(connections)
	}
	return counts
}
