package peers

import (
	"io"
	"log"
	"net"
	"net/netip"
	"slices"
	"strings"

	"github.com/hashicorp/mdns"
	"github.com/miekg/dns"
	"golang.org/x/time/rate"

	"bitfall/arcade/internal/wire"
)

// answersASecond keeps the hub from being used to flood somebody else.
const answersASecond, answerBurst = 50, 200

// An advertiser answers cabinets that search for hubs, by multicast DNS. It never speaks unasked.
type advertiser struct {
	addresses []netip.AddrPort
	servers   []*mdns.Server
}

// update follows the addresses as DHCP changes them. A hub that listens only on loopback opens no socket.
func (a *advertiser) update(instance string, venue wire.Fingerprint, addresses []netip.AddrPort) error {
	addresses = slices.DeleteFunc(slices.Clone(addresses), func(a netip.AddrPort) bool { return a.Addr().IsLoopback() })
	if slices.Equal(addresses, a.addresses) {
		return nil
	}
	a.close()
	if a.addresses = addresses; len(addresses) == 0 {
		return nil
	}
	var ips []net.IP
	for _, address := range addresses {
		ips = append(ips, address.Addr().AsSlice())
	}
	instance = "bitfall-" + strings.ToLower(instance)
	service, err := mdns.NewMDNSService(instance, wire.Service, "", instance+".local.", int(addresses[0].Port()), ips,
		[]string{wire.ServiceName + Name(), wire.ServiceVenue + string(venue)})
	if err != nil {
		return err
	}
	zone := limited{service, rate.NewLimiter(answersASecond, answerBurst)}
	for _, i := range interfacesWith(ips) {
		// Its log would have a line for every odd packet on the network.
		server, err := mdns.NewServer(&mdns.Config{Zone: zone, Iface: &i, Logger: log.New(io.Discard, "", 0)})
		if err != nil {
			return err
		}
		a.servers = append(a.servers, server)
	}
	return nil
}

func (a *advertiser) close() {
	for _, server := range a.servers {
		_ = server.Shutdown() // never fails
	}
	a.servers = nil
}

func interfacesWith(ips []net.IP) []net.Interface {
	interfaces, _ := net.Interfaces() // the addresses came from them
	return slices.DeleteFunc(interfaces, func(i net.Interface) bool {
		own, _ := i.Addrs()
		return i.Flags&net.FlagMulticast == 0 || !slices.ContainsFunc(own, func(address net.Addr) bool {
			network, ok := address.(*net.IPNet)
			return ok && slices.ContainsFunc(ips, network.IP.Equal)
		})
	})
}

type limited struct {
	zone  mdns.Zone
	limit *rate.Limiter
}

func (l limited) Records(question dns.Question) []dns.RR {
	if records := l.zone.Records(question); len(records) > 0 && l.limit.Allow() {
		return records
	}
	return nil
}
