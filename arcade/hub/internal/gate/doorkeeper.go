package gate

import (
	"crypto/subtle"

	"github.com/nats-io/nats-server/v2/server"

	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
)

// doorkeeper gives each connection the subjects of its own key, and no others.
type doorkeeper struct{ gate *Gate }

// Check implements server.Authentication.
func (d doorkeeper) Check(client server.ClientAuthentication) bool {
	id := wire.CabinetID(bus.PeerOf(client.GetTLSConnectionState()))
	if id == "" {
		return subtle.ConstantTimeCompare([]byte(client.GetOpts().Token), []byte(d.gate.token)) == 1
	}
	hears := []string{wire.Inbox(id) + ".>"}
	if d.gate.admitted(id) {
		hears = append(hears, wire.Down(id, "*"), wire.All("*"))
	}
	client.RegisterUser(&server.User{Username: string(id), Permissions: &server.Permissions{
		Publish:   &server.SubjectPermission{Allow: []string{wire.Up(id, "*")}},
		Subscribe: &server.SubjectPermission{Allow: hears},
	}})
	return true
}

// Disconnect cuts off a cabinet's connections to this hub.
func (g *Gate) Disconnect(id wire.CabinetID) {
	if !g.open.Load() {
		return
	}
	found, err := g.front.Connz(&server.ConnzOptions{User: string(id), Limit: maxConnections})
	if err != nil {
		g.log.Error("a cabinet could not be disconnected", "cabinet", id, "error", err)
		return
	}
	for _, connection := range found.Conns {
		_ = g.front.DisconnectClientByID(connection.Cid) // fails only if it has gone already
	}
}
