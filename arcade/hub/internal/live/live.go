// Package live shows games in progress. A page that loads wells.css and wells.js may hold
//
//	<bitfall-well cabinet="ID" seat="1" name="ANN">   the well played at a seat; seat and name may be left out
//	<bitfall-game cabinet="ID" game="0">              every well of one of a cabinet's games
//	<bitfall-lead by="score">                         between the two wells of the nearest ancestor that has two;
//	                                                  also by "progress" to the goal, "lines" or "wins"
//
// and the script does the rest. A well is 15 by 24 times the CSS variable --cell, and a game fills its parent.
// An element keeps its picture through a refresh if it has an id and data-keep.
package live

import (
	"cmp"
	"context"
	"embed"
	"slices"
	"sync"
	"time"

	"bitfall/arcade/hub/internal/gate"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/wire"
)

//go:embed wells.css wells.js
var files embed.FS

// Games changes when one begins or ends, while Playing is being called.
const Games site.Topic = "live"

const (
	// A cabinet that has been silent for so long has nothing on show.
	silence = 3 * wire.GlanceInterval
	// interest is how long one call of Playing keeps all the cabinets reporting.
	interest = 30 * time.Second
)

// Feed has the latest picture from each cabinet. Any goroutine may use it.
type Feed struct {
	house *house.House
	site  *site.Site
	// shownName hides one that the operator has blocked.
	shownName func(string) string

	mutex    sync.Mutex
	latest   map[wire.CabinetID]*report
	watchers map[wire.CabinetID]map[*watcher]bool
	// asked is when Playing was last called.
	asked time.Time
}

// report never changes once it is among the latest, so pages share its event.
type report struct {
	wire.Live
	began, heard time.Time
	event        func() []byte
}

// Playing is a game in progress.
type Playing struct {
	Cabinet wire.CabinetID
	// Index tells apart the games of one cabinet.
	Index int
	wire.LiveGame
	began time.Time
}

// New adds the feed to a hub.
func New(h *house.House, s *site.Site, shownName func(string) string) *Feed {
	f := &Feed{
		house: h, site: s, shownName: shownName,
		latest: map[wire.CabinetID]*report{}, watchers: map[wire.CabinetID]map[*watcher]bool{},
	}
	gate.Hear(h.Gate, f.hear)
	s.Assets(files)
	s.Get("/live", f.serve)
	h.Workers = append(h.Workers, f.keepAsking)
	return f
}

// Playing lists the games in progress, by when their cabinets began. Cabinets report only while somebody asks, so
// the first call may find none; Games then changes.
func (f *Feed) Playing() (games []Playing) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if time.Since(f.asked) > interest {
		f.house.Gate.TellAll(wire.Watch{})
	}
	f.asked = time.Now()
	for id, r := range f.latest {
		for i, game := range r.Games {
			games = append(games, Playing{id, i, game, r.began})
		}
	}
	slices.SortFunc(games, func(a, b Playing) int {
		return cmp.Or(a.began.Compare(b.began), cmp.Compare(a.Cabinet, b.Cabinet), a.Index-b.Index)
	})
	return games
}

func (f *Feed) hear(from wire.CabinetID, live wire.Live) {
	for _, game := range live.Games {
		for i := range game.Wells {
			game.Wells[i].Name = f.shownName(game.Wells[i].Name)
		}
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.set(from, live)
}

// set needs the mutex.
func (f *Feed) set(id wire.CabinetID, live wire.Live) {
	now := time.Now()
	r := &report{Live: live, began: now, heard: now, event: sync.OnceValue(func() []byte { return eventOf(id, live) })}
	var before []wire.LiveGame
	if old := f.latest[id]; old != nil {
		r.began, before = old.began, old.Games
	}
	if f.latest[id] = r; len(live.Games) == 0 {
		delete(f.latest, id)
	}
	for w := range f.watchers[id] {
		w.offer(id, r)
	}
	same := func(a, b wire.LiveGame) bool { return a.Title == b.Title && len(a.Wells) == len(b.Wells) }
	if !slices.EqualFunc(before, live.Games, same) {
		f.site.Changed(Games)
	}
}

func (f *Feed) keepAsking(ctx context.Context) {
	for site.Pause(ctx, wire.WatchLength/3) {
		f.mutex.Lock()
		if time.Since(f.asked) <= interest {
			f.house.Gate.TellAll(wire.Watch{})
		}
		for id := range f.watchers {
			f.house.Gate.Tell(id, wire.Watch{Closely: true})
		}
		for id, r := range f.latest {
			if time.Since(r.heard) > silence {
				f.set(id, wire.Live{})
			}
		}
		f.mutex.Unlock()
	}
}
