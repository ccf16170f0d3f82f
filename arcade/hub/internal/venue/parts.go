package venue

import (
	"fmt"
	"net/http"

	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/roster"
)

// Parts are the hub's jobs.
type Parts struct {
	Roster *roster.Roster
}

// newParts makes each part after those that it uses.
func newParts(h *house.House) (p Parts) {
	p.Roster = roster.New(h)
	return p
}

func (h *Hub) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if h.View.Fault() != nil || !h.Backbone.IsConnected() {
			http.Error(w, "not ready", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	return mux
}
