// Package reach says at which addresses other machines can reach this one. It sends nothing.
package reach

import (
	"cmp"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
)

// Bound is the address of a TCP listener.
func Bound(listener net.Addr) netip.AddrPort {
	bound, _ := netip.ParseAddrPort(listener.String()) // a TCP address always parses
	return netip.AddrPortFrom(bound.Addr().Unmap(), bound.Port())
}

// Addresses are those at which a listener answers now, the likeliest first and loopback last. There is at least one.
func Addresses(listener net.Addr) []netip.AddrPort {
	bound := Bound(listener)
	if !bound.Addr().IsUnspecified() {
		return []netip.AddrPort{bound}
	}
	var addresses []netip.AddrPort
	for _, ip := range append(own(), netip.AddrFrom4([4]byte{127, 0, 0, 1})) {
		addresses = append(addresses, netip.AddrPortFrom(ip, bound.Port()))
	}
	return addresses
}

// own puts the interface of the default route first, since the others are often a container's bridge or a tunnel.
// It gives IPv6 addresses only if there are no others: they are long to type, and many are temporary.
func own() []netip.Addr {
	interfaces, _ := net.Interfaces() // without them there is still loopback
	main := defaultInterface()
	rank := func(i net.Interface) int {
		if i.Name == main {
			return 0
		}
		return i.Index
	}
	slices.SortFunc(interfaces, func(a, b net.Interface) int { return cmp.Compare(rank(a), rank(b)) })
	var four, six []netip.Addr
	for _, i := range interfaces {
		if i.Flags&net.FlagRunning == 0 || i.Flags&net.FlagLoopback != 0 {
			continue
		}
		prefixes, _ := i.Addrs() // it may just have gone
		for _, text := range prefixes {
			if prefix, err := netip.ParsePrefix(text.String()); err == nil && prefix.Addr().Is4() {
				four = append(four, prefix.Addr())
			} else if err == nil && prefix.Addr().IsGlobalUnicast() {
				six = append(six, prefix.Addr())
			}
		}
	}
	if len(four) == 0 {
		return six
	}
	return four
}

func defaultInterface() string {
	routes, _ := os.ReadFile("/proc/net/route") // only Linux has it
	for line := range strings.Lines(string(routes)) {
		if fields := strings.Fields(line); len(fields) > 7 && fields[1] == "00000000" && fields[7] == "00000000" {
			return fields[0]
		}
	}
	return ""
}
