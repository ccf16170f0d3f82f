package venue_test

import (
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/reach"
	"bitfall/arcade/hub/internal/venue"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/status"
)

const clusterPassword = "hunter2"

// startNATS starts an operator's server, and returns its URL.
func startNATS(t *testing.T, options *server.Options) (*server.Server, string) {
	options.Host, options.Port, options.NoSigs, options.StoreDir = "127.0.0.1", server.RANDOM_PORT, true, t.TempDir()
	options.Username, options.Password = "hub", clusterPassword
	s, err := server.NewServer(options)
	must(t, err)
	s.Start()
	t.Cleanup(func() {
		s.Shutdown()
		s.WaitForShutdown()
	})
	if !s.ReadyForConnections(hubtest.Patience) {
		t.Fatal("NATS did not start")
	}
	return s, fmt.Sprintf("nats://hub:%s@%s", clusterPassword, s.Addr())
}

// startThreeServers does not wait for them to choose a leader, since a hub must.
func startThreeServers(t *testing.T) (urls []string) {
	var ports []int
	var routes []string
	var held []net.Listener
	for range 3 {
		free, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		held, routes = append(held, free), append(routes, "nats://"+free.Addr().String())
		ports = append(ports, int(reach.Bound(free.Addr()).Port()))
	}
	for i, port := range ports {
		must(t, held[i].Close())
		_, url := startNATS(t, &server.Options{
			ServerName: fmt.Sprint("n", i), JetStream: true, Routes: server.RoutesFromStr(strings.Join(routes, ",")),
			Cluster: server.ClusterOpts{Name: "venue", Host: "127.0.0.1", Port: port},
		})
		urls = append(urls, url)
	}
	return urls
}

func on(url string) func(*venue.Options) { return func(o *venue.Options) { o.NATS = url } }

func TestHubsOnAClusterAreOneVenue(t *testing.T) {
	t.Parallel()
	urls := startThreeServers(t)
	first, second := hubtest.Start(t, on(urls[0])), hubtest.Start(t, on(urls[1]))
	if _, replicas := second.Stream.JetStream(); replicas != 3 || first.Key != second.Key {
		t.Fatalf("%d copies, or two keys", replicas)
	}
	hubtest.Eventually(t, "a leader", func() bool { return first.Leads() != second.Leads() })

	// The cabinet is at one hub, and the operator at the other.
	c := hubtest.NewCabinet(t)
	code := c.Apply(busOf(first), "Far")
	hubtest.Eventually(t, "the request", func() bool { return len(second.Joining.Requests()) == 1 })
	request, err := second.Joining.Approve(t.Context(), code)
	must(t, err)
	hubtest.Eventually(t, "the other hub's address", func() bool {
		saved, _ := link.Load(c.Dir)
		return slices.Contains(saved.Addresses, busOf(second))
	})

	first.Close()
	hubtest.Eventually(t, "the other hub to take over", func() bool {
		s := c.Status()
		return second.Leads() && s.State == status.Connected && s.Pages == second.URL("")
	})
	first.Restart()
	must(t, first.Roster.Remove(t.Context(), request.Cabinet))
	c.Await(status.Removed)
}

func TestALeaderThatIsCutOffStopsBeforeAnotherBegins(t *testing.T) {
	t.Parallel()
	_, url := startNATS(t, &server.Options{JetStream: true})
	first := hubtest.Start(t, on(url))
	hubtest.Eventually(t, "a leader", first.Leads)
	second := hubtest.Start(t, on(url))
	first.Backbone.Close()
	hubtest.Eventually(t, "the next leader", second.Leads)
	if first.Leads() {
		t.Error("two hubs lead")
	}
}

func TestADatabaseIsCondemnedWhenItsStreamIsDeleted(t *testing.T) {
	t.Parallel()
	_, url := startNATS(t, &server.Options{JetStream: true})
	hub := hubtest.Start(t, on(url))
	gone := hub.Admit("Gone").Key.CabinetID()
	js, _ := hub.Stream.JetStream()
	must(t, js.DeleteStream(t.Context(), "BITFALL"))
	select {
	case <-hub.View.Condemned():
	case <-time.After(hubtest.Patience):
		t.Fatal("the hub did not notice")
	}
	if hub.Restart(); hub.Roster.Has(gone) {
		t.Error("the database has outlived its stream")
	}
}

func TestAClusterThatCannotBeUsedIsExplainedWithoutItsPassword(t *testing.T) {
	s, plain := startNATS(t, &server.Options{})
	for url, want := range map[string]string{
		plain: "needs JetStream",
		fmt.Sprintf("nats://other:%s@%s", clusterPassword, s.Addr()):  "Authorization Violation",
		fmt.Sprintf("nats://hub:%s%%z@%s", clusterPassword, s.Addr()): "its URL is not",
	} {
		err := tryStart(t, t.TempDir(), url)
		if wantError(t, err, want); strings.Contains(fmt.Sprint(err), clusterPassword) {
			t.Errorf("the password is in %q", err)
		}
	}
}
