package gamepage

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/coach"
)

const (
	// reviewed changes whenever the coach has finished a game.
	reviewed site.Topic = "reviews"
	// A game that finds the queue full is asked for again by its page, when the coach has finished another.
	queuedReviews, keptReviews = 16, 128
	reviewTime                 = time.Minute
	// reviewWait is how long a page waits for the coach, before it goes without.
	reviewWait = 400 * time.Millisecond
	// shownMistakes is how many of the worst a page has.
	shownMistakes = 3
)

// reviews has the coach look at one game at a time, and keeps the latest.
type reviews struct {
	log   *slog.Logger
	site  *site.Site
	games *games.Games
	queue chan *study

	mutex sync.Mutex
	known map[version]*study
	// order has those known, the oldest first.
	order []version
}

// study is what playing a game through has shown. Read its findings only once done is closed.
type study struct {
	game games.Game
	done chan struct{}
	// Both are nil if it failed.
	review *coach.Review
	ending *engine.Match
}

func newReviews(h *house.House, s *site.Site, g *games.Games) *reviews {
	r := &reviews{log: h.Log, site: s, games: g, queue: make(chan *study, queuedReviews), known: map[version]*study{}}
	h.Workers = append(h.Workers, r.work)
	return r
}

// of returns nil if the study is not ready yet.
func (r *reviews) of(ctx context.Context, g games.Game) *study {
	s := r.ask(g)
	if s == nil {
		return nil
	}
	select {
	case <-s.done:
		return s
	case <-ctx.Done():
	case <-time.After(reviewWait):
	}
	return nil
}

func (r *reviews) ask(g games.Game) *study {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if s := r.known[versionOf(g)]; s != nil {
		return s
	}
	s := &study{game: g, done: make(chan struct{})}
	select {
	case r.queue <- s:
	default:
		return nil
	}
	r.known[versionOf(g)], r.order = s, append(r.order, versionOf(g))
	if len(r.order) > keptReviews {
		delete(r.known, r.order[0])
		r.order = r.order[1:]
	}
	return s
}

func (r *reviews) work(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case s := <-r.queue:
			if err := s.make(ctx, r.games); err != nil && ctx.Err() == nil {
				r.log.Warn("a game could not be reviewed", "game", s.game.ID, "error", err)
				// The stream may only have been out of reach.
				time.AfterFunc(reviewTime, func() { r.forget(s) })
			}
			close(s.done)
			r.site.Changed(reviewed)
		}
	}
}

func (r *reviews) forget(s *study) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	delete(r.known, versionOf(s.game))
}

func (s *study) make(ctx context.Context, from *games.Games) error {
	ctx, cancel := context.WithTimeout(ctx, reviewTime)
	defer cancel()
	recorded, err := load(ctx, from, s.game.ID)
	if err != nil {
		return err
	}
	playback := recorded.Play()
	if err := advance(ctx, playback, playback.Length()); err != nil {
		return err
	}
	review, err := coach.Of(ctx, recorded, engine.Side(s.game.Side))
	if err != nil {
		return err
	}
	review.Mistakes = append([]coach.Mistake(nil), review.Mistakes[:min(len(review.Mistakes), shownMistakes)]...)
	s.review, s.ending = review, playback.Match()
	return nil
}
