package gate

import (
	"crypto/subtle"

	"github.com/nats-io/nats-server/v2/server"

	"bitfall/arcade/internal/wire"
)

// doorkeeper gives each connection the subjects of its own key, and no others. Every CONNECT that the server sees is
// the gate's own: its user is the cabinet, or nobody for the hub itself, and its token the gate's.
type doorkeeper struct{ gate *Gate }

// Check implements server.Authentication.
func (d doorkeeper) Check(client server.ClientAuthentication) bool {
	options := client.GetOpts()
	if subtle.ConstantTimeCompare([]byte(options.Token), []byte(d.gate.token)) != 1 {
		return false
	}
	id := wire.CabinetID(options.Username)
	if id == "" {
		return true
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
