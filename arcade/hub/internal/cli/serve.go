package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/coreos/go-systemd/v22/daemon"
	"github.com/spf13/cobra"

	"bitfall/arcade/hub/internal/reach"
	"bitfall/arcade/hub/internal/venue"
	"bitfall/arcade/internal/wire"
)

const (
	defaultListen = ":7420"
	// natsVariable keeps a cluster's password out of the list of processes.
	natsVariable = "BITFALL_NATS"
)

func (a *app) serveCommand() *cobra.Command {
	var options venue.Options
	cmd := &cobra.Command{
		Use: "bitfall-hub", Short: "The hub of a Bitfall venue: one scoreboard, players' phones, and the books",
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Listen, "listen", defaultListen, "serve the pages on `ADDR`")
	flags.StringVar(&options.Bus, "bus", "",
		fmt.Sprintf("serve cabinets on `ADDR` (default: the host of --listen, and port %d or a free one)", wire.BusPort))
	flags.StringVar(&options.NATS, "nats", "",
		"keep the stream in the NATS cluster at `URL`, or $"+natsVariable+" (default: in the data folder)")
	flags.StringVar(&options.URL, "url", "", "send phones to `URL` (default: this machine's address)")
	flags.StringVar(&options.TLSCert, "tls-cert", "",
		"serve HTTPS with the certificate chain in the PEM `FILE` (default: one that the hub makes)")
	flags.StringVar(&options.TLSKey, "tls-key", "", "find its key in the PEM `FILE` (default: that of --tls-cert)")
	flags.IntVar(&a.simulated, "simulate", 0, "also run `N` simulated cabinets, as the simulate command does")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if !flags.Changed("nats") {
			options.NATS = os.Getenv(natsVariable)
		}
		if err := errors.Join(tidy(&options), checkSimulated("--simulate", a.simulated, 0)); err != nil {
			return err
		}
		return a.serve(cmd.Context(), options)
	}
	return cmd
}

// tidy checks the addresses, and takes a bare port to mean that port on every interface.
func tidy(options *venue.Options) error {
	listen, err := hostPort("--listen", options.Listen)
	if options.Listen = listen; err == nil && options.Bus != "" {
		options.Bus, err = hostPort("--bus", options.Bus)
	}
	if err != nil || options.URL == "" {
		return err
	}
	u, err := url.Parse(options.URL)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || len(options.URL) > 200 ||
		strings.TrimRight(options.URL, "/") != u.Scheme+"://"+u.Host {
		return usageErrorf("--url is a scheme and a host, such as https://scores.example.org, with no path")
	}
	return nil
}

func hostPort(flag, address string) (string, error) {
	if _, err := strconv.Atoi(address); err == nil {
		address = ":" + address
	}
	_, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return "", usageErrorf("%s %q is not HOST:PORT or :PORT, with a port up to 65535", flag, address)
	}
	return address, nil
}

func (a *app) serve(ctx context.Context, options venue.Options) error {
	if a.dir == serviceDir && os.Geteuid() == 0 && !ownedByRoot(a.dir) {
		return usageErrorf("%s is the service's, which could not use root's files; run 'systemctl start bitfall-hub', "+
			"or give another --data-dir", a.dir)
	}
	options.Dir, options.Log, options.Now = a.dir, a.log, time.Now
	for ctx.Err() == nil {
		if err := a.serveOnce(ctx, &options); err != nil {
			return err
		}
	}
	return nil
}

func ownedByRoot(path string) bool {
	var info syscall.Stat_t
	return syscall.Stat(path, &info) != nil || info.Uid == 0
}

// serveOnce also returns when the database must be rebuilt. It leaves in options the ports that it was given.
func (a *app) serveOnce(ctx context.Context, options *venue.Options) error {
	// Most of the heap is tables and connections, which last. Go's default would leave as much again unused.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
	hub, err := venue.Start(ctx, *options)
	if errors.Is(err, context.Canceled) {
		return nil
	} else if err != nil {
		return err
	}
	defer hub.Close()
	options.Listen, options.Bus = hub.Pages.String(), hub.Gate.Address().String()
	if err := a.printWayIn(ctx, hub); err != nil && ctx.Err() == nil {
		return err
	}
	fmt.Fprintf(a.out, "Scores:   %s/\nTV:       %[1]s/tv\nCabinets: %s, by VENUE in the operator menu\n",
		hub.URL(), reach.Addresses(hub.Gate.Address())[0])
	_, _ = daemon.SdNotify(false, daemon.SdNotifyReady) // only systemd listens
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		select {
		case <-ctx.Done():
		case <-hub.View.Condemned():
			stop()
		}
	}()
	if a.simulated > 0 {
		return a.simulate(ctx, a.simulated)
	}
	<-ctx.Done()
	return nil
}
