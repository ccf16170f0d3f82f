package venue

import (
	"fmt"
	"net/http"

	"bitfall/arcade/hub/internal/boards"
	"bitfall/arcade/hub/internal/books"
	"bitfall/arcade/hub/internal/cabinets"
	"bitfall/arcade/hub/internal/console"
	"bitfall/arcade/hub/internal/desk"
	"bitfall/arcade/hub/internal/dispatch"
	"bitfall/arcade/hub/internal/gamepage"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/guard"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/intake"
	"bitfall/arcade/hub/internal/joining"
	"bitfall/arcade/hub/internal/live"
	"bitfall/arcade/hub/internal/matches"
	"bitfall/arcade/hub/internal/peers"
	"bitfall/arcade/hub/internal/playerpages"
	"bitfall/arcade/hub/internal/players"
	"bitfall/arcade/hub/internal/roster"
	"bitfall/arcade/hub/internal/scoreboard"
	"bitfall/arcade/hub/internal/seats"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/hub/internal/tournamentpages"
	"bitfall/arcade/hub/internal/tournaments"
	"bitfall/arcade/hub/internal/tv"
)

// Parts are the hub's jobs.
type Parts struct {
	Roster   *roster.Roster
	Cabinets *cabinets.Cabinets
	Intake   *intake.Intake
	Books    *books.Books
	Joining  *joining.Desk
	Site     *site.Site
	Live     *live.Feed
	TV       *tv.TV
	Matches  *matches.Matches
	Guard    *guard.Guard
	Desk     *desk.Desk
	Players  *players.Players
	Seats    *seats.Seats
	Games    *games.Games
	Dispatch *dispatch.Dispatch
	Console  *console.Console

	Tournaments *tournaments.Tournaments
}

// newParts makes each part after those that it uses.
func newParts(h *house.House) (p Parts) {
	p.Roster = roster.New(h)
	p.Cabinets = cabinets.New(h)
	p.Intake = intake.New(h, p.Cabinets)
	p.Books = books.New(h, p.Cabinets)
	p.Joining = joining.New(h, p.Roster)
	peers.New(h)
	p.Site = site.New(h)
	p.Players = players.New(h)
	p.Games = games.New(h, p.Intake)
	p.Live = live.New(h, p.Site, p.Games.ShownName)
	board := scoreboard.New(h, p.Site, p.Games, p.Cabinets)
	p.TV = tv.New(h, p.Site, p.Live, p.Games, board)
	gamepage.New(h, p.Site, p.Games, board)
	p.Matches = matches.New(h, p.TV, p.Games)
	boards.New(h, p.Games)
	p.Seats = seats.New(h, p.Players)
	playerpages.Add(h, playerpages.Parts{Site: p.Site, Players: p.Players, Seats: p.Seats, Games: p.Games})
	p.Guard = guard.New(h)
	p.Desk = desk.New(p.Site, p.Guard)
	p.Dispatch = dispatch.New(h)
	p.Console = console.New(h, console.Parts{
		Site: p.Site, Desk: p.Desk, Roster: p.Roster, Joining: p.Joining, Cabinets: p.Cabinets, Books: p.Books,
		Games: p.Games, Dispatch: p.Dispatch, Matches: p.Matches,
	})
	p.Tournaments = tournaments.New(h, p.Games)
	tournamentpages.Add(tournamentpages.Parts{
		House: h, Site: p.Site, Desk: p.Desk, TV: p.TV, Tournaments: p.Tournaments, Cabinets: p.Cabinets,
		Players: p.Players, Games: p.Games, Intake: p.Intake,
	})
	return p
}

func (h *Hub) routes() http.Handler {
	mux := h.Site.Mux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if !h.Ready() {
			http.Error(w, "not ready", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	return h.Site
}
