// Package scoreboard serves the venue's tables: the front page, and the same as JSON.
package scoreboard

import (
	"context"
	"embed"
	"time"

	"bitfall/arcade/hub/internal/cabinets"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/site"
)

//go:embed scores.html sheet.html scores.css
var files embed.FS

// Tables changes when any may look different, as when the day turns.
const Tables site.Topic = "tables"

// changeInterval is the least time between two changes of Tables. A cabinet that catches up brings thousands.
const changeInterval = 250 * time.Millisecond

// Board may be used by any goroutine.
type Board struct {
	house *house.House
	site  *site.Site
	games *games.Games
	menu  menu
	page  *site.Page[front]
	sheet *site.Page[Sheet]
}

// New adds / and /api/v1/scores.
func New(h *house.House, s *site.Site, g *games.Games, c *cabinets.Cabinets) *Board {
	b := &Board{house: h, site: s, games: g, menu: menu{cabinets: c}}
	s.Assets(files)
	b.page, b.sheet = site.NewPage[front](s, files, "*.html"), site.NewPage[Sheet](s, files, "sheet.html")
	s.Get("/{$}", b.serveFront)
	s.Get("/api/v1/scores", b.serveJSON)
	s.AddLink(site.Link{Path: "/", Label: "board.title"})
	h.Workers = append(h.Workers, b.follow)
	return b
}

func (b *Board) follow(ctx context.Context) {
	for ctx.Err() == nil {
		position, _ := b.house.View.Position()
		_, changed := b.games.Watch(position)
		b.site.Changed(Tables)
		site.Pause(ctx, changeInterval)
		select {
		case <-ctx.Done():
		case <-changed:
		case <-time.After(time.Minute):
		}
	}
}
