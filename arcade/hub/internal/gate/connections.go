package gate

import (
	"github.com/nats-io/nats-server/v2/server"

	"bitfall/arcade/internal/wire"
)

// Connections counts the connections to this hub that hold one cabinet's key, or with "" each cabinet's.
func (g *Gate) Connections(of wire.CabinetID) map[wire.CabinetID]int {
	counts := map[wire.CabinetID]int{}
	if !g.open.Load() {
		return counts
	}
	found, err := g.front.Connz(&server.ConnzOptions{User: string(of), Username: true, Limit: maxConnections})
	if err != nil {
		g.log.Error("the cabinets could not be counted", "error", err)
		return counts
	}
	for _, connection := range found.Conns {
		counts[wire.CabinetID(connection.AuthorizedUser)]++
	}
	return counts
}
