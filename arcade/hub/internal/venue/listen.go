package venue

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"syscall"

	"bitfall/arcade/hub/internal/local"
	"bitfall/arcade/hub/internal/reach"
	"bitfall/arcade/internal/wire"
)

// nearPorts are tried from the usual one on, since they are quick to enter with a stick.
const nearPorts = 8

// openFolder takes the data folder and the pages' port, the two things that another hub may hold, before any slow step.
func (h *Hub) openFolder(_ context.Context, options Options) error {
	unlock, err := local.Lock(options.Dir)
	if err != nil {
		return err
	}
	h.onClose(unlock)
	if h.listener, err = net.Listen("tcp", options.Listen); err != nil {
		return fmt.Errorf("serving the pages: %w; choose another address with --listen", err)
	}
	h.onClose(func() { _ = h.listener.Close() })
	h.Pages = h.listener.Addr()
	h.URL = func() string {
		if options.URL != "" {
			return strings.TrimRight(options.URL, "/")
		}
		return "http://" + reach.Addresses(h.Pages)[0].String()
	}
	note, err := local.Prepare(options.Dir)
	h.Key = note.Key
	return err
}

func (h *Hub) openGate(_ context.Context, options Options) error {
	h.onClose(h.Gate.Close)
	var err error
	for _, address := range h.busChoices(options) {
		if err = h.Gate.Open(address, h.Key, h.Roster.Has); !errors.Is(err, syscall.EADDRINUSE) {
			break
		}
	}
	if err != nil {
		return err
	}
	return local.Write(h.Dir, local.Note{Key: h.Key, Bus: reach.Bound(h.Gate.Address()), Pages: reach.Bound(h.Pages)})
}

// busChoices lets several hubs on one machine each find a port, and keep it.
func (h *Hub) busChoices(options Options) []string {
	if options.Bus != "" {
		return []string{options.Bus}
	}
	host, _, _ := net.SplitHostPort(options.Listen) // it has been listened on
	on := func(port uint16) string { return net.JoinHostPort(host, strconv.Itoa(int(port))) }
	var choices []string
	if note, err := local.Read(h.Dir); err == nil && note.Bus.IsValid() {
		choices = append(choices, on(note.Bus.Port()))
	}
	for next := range uint16(nearPorts) {
		choices = append(choices, on(wire.BusPort+next))
	}
	return append(choices, on(0))
}
