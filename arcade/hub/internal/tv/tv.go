// Package tv is the show that runs by itself on a venue's screen. The hub decides what is on, and the page only
// fetches itself again, so it holds nothing that could grow or be lost.
package tv

import (
	"context"
	"embed"
	"html/template"
	"maps"
	"slices"
	"sync"
	"time"

	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/live"
	"bitfall/arcade/hub/internal/scoreboard"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/text"
)

//go:embed tv.html tv.css tv.js
var files embed.FS

const (
	topic site.Topic = "tv"
	// turnLength is how long a table stays up.
	turnLength = 12 * time.Second
	// mostNews is how many announcements show at once.
	mostNews = 2
)

// A Panel takes the place of the tables and the live games, for as long as it returns any HTML. It fills a box that
// is a CSS container, in which 1rem is 24 pixels of a 1080-line screen. It may hold the elements of package live.
type Panel func(*site.Visit) (template.HTML, error)

// TV may be used by any goroutine, once its panels have been added.
type TV struct {
	house  *house.House
	site   *site.Site
	feed   *live.Feed
	games  *games.Games
	board  *scoreboard.Board
	page   *site.Page[show]
	panels []Panel
	styles []string

	mutex sync.Mutex
	news  map[string]*announcement
	// records are the latest, the newest first.
	records []heardRecord
}

type announcement struct {
	message text.Message
	expiry  *time.Timer
}

// New adds /tv.
func New(h *house.House, s *site.Site, feed *live.Feed, g *games.Games, board *scoreboard.Board) *TV {
	t := &TV{house: h, site: s, feed: feed, games: g, board: board, news: map[string]*announcement{}}
	s.Assets(files)
	t.page = site.NewPage[show](s, files, "tv.html")
	s.Get("/tv", t.serve)
	s.AddLink(site.Link{Path: "/tv", Label: "tv.title"})
	h.Workers = append(h.Workers, t.keepTurning, t.followRecords)
	return t
}

// AddPanel adds one, with the names of any style sheets that it needs. The first that has something to show is on.
func (t *TV) AddPanel(panel Panel, styles ...string) {
	t.panels, t.styles = append(t.panels, panel), append(t.styles, styles...)
}

// Changed has this hub's screens ask their panels again. It never blocks.
func (t *TV) Changed() { t.site.Changed(topic) }

// Announce puts a line across this hub's screens for a time, in place of any with the same key. Where there are
// several hubs, each must be told.
func (t *TV) Announce(key string, message text.Message, length time.Duration) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if old := t.news[key]; old != nil {
		old.expiry.Stop()
	}
	a := &announcement{message: message}
	a.expiry = time.AfterFunc(length, func() {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		if t.news[key] == a {
			delete(t.news, key)
			t.Changed()
		}
	})
	t.news[key] = a
	t.Changed()
}

// Withdraw ends an announcement early.
func (t *TV) Withdraw(key string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	delete(t.news, key)
	t.Changed()
}

func (t *TV) announcements() (messages []text.Message) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for _, key := range slices.Sorted(maps.Keys(t.news)) {
		messages = append(messages, t.news[key].message)
	}
	return messages[:min(len(messages), mostNews)]
}

// turn counts the changes of table. It goes by the clock, so that all screens agree.
func (t *TV) turn() int { return int(t.house.Now().UnixMilli() / turnLength.Milliseconds()) }

func (t *TV) keepTurning(ctx context.Context) {
	for site.Pause(ctx, turnLength-time.Duration(t.house.Now().UnixNano())%turnLength) {
		t.Changed()
	}
}
