package hubtest

import (
	"testing"

	"github.com/nats-io/nats-server/v2/server"

	"bitfall/arcade/hub/internal/venue"
)

// SharedNATS starts a server, and returns the change to Start that puts a hub on it.
func SharedNATS(tb testing.TB) func(*venue.Options) {
	tb.Helper()
	nats, err := server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, NoSigs: true, JetStream: true, StoreDir: tb.TempDir(),
	})
	if err != nil {
		tb.Fatal(err)
	}
	nats.Start()
	tb.Cleanup(func() {
		nats.Shutdown()
		nats.WaitForShutdown()
	})
	if !nats.ReadyForConnections(Patience) {
		tb.Fatal("NATS did not start")
	}
	return func(o *venue.Options) { o.NATS = nats.ClientURL() }
}
