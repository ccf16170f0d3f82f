// Package console is what the operator sees and does at a hub: cabinets, takings, collections, names and settings,
// and the same state for scripts and for Prometheus.
package console

import (
	"context"
	"embed"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"bitfall/arcade/hub/internal/books"
	"bitfall/arcade/hub/internal/cabinets"
	"bitfall/arcade/hub/internal/desk"
	"bitfall/arcade/hub/internal/dispatch"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/joining"
	"bitfall/arcade/hub/internal/matches"
	"bitfall/arcade/hub/internal/roster"
	"bitfall/arcade/hub/internal/site"
)

const (
	// Who is online, and who is asking to join, are no facts, so open pages look again at a steady pace.
	topic           site.Topic = "operator"
	refreshInterval            = 3 * time.Second
	// pageLength is how many cabinets, collections or names one page lists.
	pageLength = 48
)

//go:embed templates console.css
var files embed.FS

// Parts is all that the console may touch.
type Parts struct {
	Site     *site.Site
	Desk     *desk.Desk
	Roster   *roster.Roster
	Joining  *joining.Desk
	Cabinets *cabinets.Cabinets
	Books    *books.Books
	Games    *games.Games
	Dispatch *dispatch.Dispatch
	Matches  *matches.Matches
}

// Console may be used by any goroutine.
type Console struct {
	parts Parts
	house *house.House
}

// New adds the operator's pages, in the order of their tabs.
func New(h *house.House, parts Parts) *Console {
	c := &Console{parts: parts, house: h}
	parts.Site.Assets(files)
	c.addOverview()
	c.addCabinet()
	c.addTakings()
	c.addCollections()
	c.addNames()
	c.addSettings()
	parts.Desk.API("/api/v1/cabinets", parts.Site.Plain(c.serveCabinets))
	parts.Desk.API("/metrics", c.metrics())
	h.Workers = append(h.Workers, func(ctx context.Context) {
		for ctx.Err() == nil {
			parts.Site.Changed(topic)
			site.Pause(ctx, refreshInterval)
		}
	})
	return c
}

func newPage[T any](c *Console, name string) *site.Page[T] {
	return site.NewPage[T](c.parts.Site, files, "templates/shared.html", "templates/"+name+".html")
}

func badForm() error { return site.Refuse(http.StatusBadRequest, "web.error.bad_form") }

// pager has the addresses of the pages on either side, where there are any.
type pager struct{ Previous, Next string }

// pageOf is the part of a list that the visit asks for.
func pageOf[T any](v *site.Visit, all []T) ([]T, pager) {
	start := min(offsetOf(v), max(len(all)-1, 0)/pageLength*pageLength)
	end := min(start+pageLength, len(all))
	return all[start:end], pagerAt(v, start, end < len(all))
}

func offsetOf(v *site.Visit) int {
	number, _ := strconv.ParseUint(v.R.URL.Query().Get("page"), 10, 20) // anything else is the first
	return max(int(number)-1, 0) * pageLength
}

func pagerAt(v *site.Visit, offset int, more bool) (p pager) {
	number := offset/pageLength + 1
	if number > 1 {
		p.Previous = withQuery(v.R.URL.Query(), "page", strconv.Itoa(number-1))
	}
	if more {
		p.Next = withQuery(v.R.URL.Query(), "page", strconv.Itoa(number+1))
	}
	return p
}

func withQuery(query url.Values, key, value string) string {
	query.Set(key, value)
	return "?" + query.Encode()
}
