package e2e

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/internal/cabinettest"
	"bitfall/arcade/internal/link/outbox"
	"bitfall/arcade/ledger"
)

// nodeVariable makes the test's own program a NATS server. It holds the path of the server's config.
const nodeVariable = "BITFALL_TEST_NODE"

func serveNode(t *testing.T, config string) {
	options, err := server.ProcessConfigFile(config)
	check(t, err)
	node, err := server.NewServer(options)
	check(t, err)
	node.Start()
	time.Sleep(10 * time.Minute) // it is killed long before
}

// startNodes starts a cluster of three processes, whose names are their indexes.
func startNodes(t *testing.T) (nodes []*cabinettest.Process, urls string) {
	var addresses []string
	var held []net.Listener
	for range 6 {
		free, err := net.Listen("tcp", "127.0.0.1:0")
		check(t, err)
		held, addresses = append(held, free), append(addresses, free.Addr().String())
	}
	for _, free := range held {
		check(t, free.Close())
	}
	clients, routes := addresses[:3], addresses[3:]
	for i := range clients {
		dir := t.TempDir()
		config := fmt.Sprintf(`server_name: "%d", listen: %q, jetstream {store_dir: %q}
			cluster {name: venue, listen: %q, routes: ["nats://%s"]}`,
			i, clients[i], dir, routes[i], strings.Join(routes, `", "nats://`))
		check(t, os.WriteFile(dir+"/nats.conf", []byte(config), 0o600))
		node := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		node.Env = append(os.Environ(), nodeVariable+"="+dir+"/nats.conf")
		nodes = append(nodes, cabinettest.Start(t, node))
	}
	for _, address := range clients {
		eventually(t, "a node to listen", func() bool {
			conn, err := net.Dial("tcp", address)
			return err == nil && conn.Close() == nil
		})
	}
	return nodes, "nats://" + strings.Join(clients, ",nats://")
}

func connectJetStream(t *testing.T, urls string) jetstream.JetStream {
	conn, err := nats.Connect(urls)
	check(t, err)
	t.Cleanup(conn.Close)
	js, err := jetstream.New(conn)
	check(t, err)
	return js
}

// awaitCopies waits until each node has all of both streams. A cluster cannot spare a node before then.
func awaitCopies(t *testing.T, urls string) {
	js := connectJetStream(t, urls)
	for _, name := range []string{"BITFALL", "BITFALL_REPLAYS"} {
		eventually(t, "three copies of "+name, func() bool {
			stream, err := js.Stream(t.Context(), name)
			if err != nil {
				return false
			}
			followers := stream.CachedInfo().Cluster.Replicas
			behind := func(peer *jetstream.PeerInfo) bool { return !peer.Current || peer.Lag > 0 }
			return len(followers) == 2 && !slices.ContainsFunc(followers, behind)
		})
	}
}

func streamLeader(t *testing.T, urls string) (node int) {
	js := connectJetStream(t, urls)
	eventually(t, "the stream's leader", func() bool {
		stream, err := js.Stream(t.Context(), "BITFALL")
		if err == nil {
			node, err = strconv.Atoi(stream.CachedInfo().Cluster.Leader)
		}
		return err == nil
	})
	return node
}

func TestEveryCoinAndGameArrivesOnceWhenANodeIsKilled(t *testing.T) {
	if config := os.Getenv(nodeVariable); config != "" {
		serveNode(t, config)
		return
	}
	const cabinets, rounds, coinsEach = 10, 30, 3
	nodes, urls := startNodes(t)
	hubs := []*hub{startHub(t, "--nats", urls), startHub(t, "--nats", urls)}
	var boxes []*outbox.Memory
	for _, h := range hubs {
		own, stop := h.outboxes(cabinets / len(hubs))
		t.Cleanup(stop)
		boxes = append(boxes, own...)
	}
	want := hubs[1].takingsByName()
	for name := range want {
		want[name] = takings{Coins: rounds * coinsEach, Games: rounds, StoredGames: rounds}
	}
	if len(want) != cabinets {
		t.Fatalf("%d cabinets have joined", len(want))
	}
	drained := func() bool {
		return !slices.ContainsFunc(boxes, func(box *outbox.Memory) bool { return box.Waiting() > 0 })
	}
	leader, today := streamLeader(t, urls), ledger.DayOf(time.Now())
	var killed time.Time
	for round := range rounds {
		for _, box := range boxes {
			played := hubtest.BotGame(t, hubtest.Play{Seconds: 3})
			for range coinsEach {
				box.Coin(today, ledger.Money{})
			}
			box.Start(today, "marathon", 1)
			box.Finish(played.Game, played.Replay)
		}
		switch round {
		case 0:
			eventually(t, "every cabinet to be sending", drained)
			awaitCopies(t, urls)
		case rounds / 2:
			nodes[leader].Stop(syscall.SIGKILL)
			killed = time.Now()
		default:
			time.Sleep(20 * time.Millisecond)
		}
	}
	eventually(t, "the outboxes to empty", drained)
	t.Logf("everything had arrived %.1f s after the kill", time.Since(killed).Seconds())
	for _, h := range hubs {
		h.awaitTakings(func() map[string]takings { return want })
		eventually(t, "each hub to see the other's cabinets online", func() bool {
			return !slices.ContainsFunc(h.audited(), func(c auditedCabinet) bool { return !c.Online })
		})
	}
}
