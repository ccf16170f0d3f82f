// Package tournaments runs a venue's tournaments, one at a time: it keeps their events, calls matches to cabinets,
// and takes the results. The rules are in package bracket.
package tournaments

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"bitfall/arcade/hub/internal/bracket"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/gate"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
)

const schema = `
CREATE TABLE tournament_events (
  seq        INTEGER PRIMARY KEY,
  tournament TEXT NOT NULL,
  nonce      TEXT NOT NULL UNIQUE,
  follows    TEXT UNIQUE,      -- only in the event that opens a tournament
  at         INTEGER NOT NULL,
  event      TEXT NOT NULL     -- JSON
) STRICT;
CREATE INDEX events_of_tournament ON tournament_events (tournament, seq)`

const idLength = 10

var (
	// ErrUnknown means that there is no such tournament.
	ErrUnknown = errors.New("no such tournament")
	// ErrRunning means that another tournament has yet to end.
	ErrRunning = errors.New("a tournament is running")
)

// Tournaments may be used by any goroutine, once its watchers have been added.
type Tournaments struct {
	house *house.House
	games *games.Games
	// latest is nil until there is one. What it points to never changes.
	latest   atomic.Pointer[bracket.Tournament]
	watchers []func()
	// stirred wakes the caller of matches.
	stirred chan struct{}

	mutex sync.Mutex
	// refusals has a place for each event that this hub is committing, by its nonce.
	refusals map[string]*error
	heard    map[wire.CabinetID]heard
}

// New adds tournaments to a hub, after the players.
func New(h *house.House, g *games.Games) *Tournaments {
	t := &Tournaments{
		house: h, games: g, stirred: make(chan struct{}, 1), refusals: map[string]*error{},
		heard: map[wire.CabinetID]heard{},
	}
	h.View.Define(schema)
	view.On(h.View, t.store)
	gate.Answer(h.Gate, t.orders)
	gate.Answer(h.Gate, t.takeResult)
	gate.Hear(h.Gate, t.hear)
	h.Loaders = append(h.Loaders, t.load)
	h.Workers = append(h.Workers, t.keepCalling)
	return t
}

// Watch adds a function that is called when a tournament or one of its cabinets changes. It must not block.
func (t *Tournaments) Watch(changed func()) { t.watchers = append(t.watchers, changed) }

func (t *Tournaments) changed() {
	for _, watcher := range t.watchers {
		watcher()
	}
	select {
	case t.stirred <- struct{}{}:
	default:
	}
}

// Any reports whether the venue has ever had a tournament.
func (t *Tournaments) Any() bool { return t.latest.Load() != nil }

// Latest is the newest tournament, with everyone named, or ErrUnknown.
func (t *Tournaments) Latest(ctx context.Context) (*bracket.Tournament, error) {
	return t.named(ctx, t.latest.Load())
}

// Find is Latest for any tournament.
func (t *Tournaments) Find(ctx context.Context, id bracket.ID) (*bracket.Tournament, error) {
	found, err := t.fold(ctx, id)
	if err != nil {
		return nil, err
	}
	return t.named(ctx, found)
}

// Summary names a tournament.
type Summary struct {
	ID     bracket.ID
	Title  string
	Opened time.Time
}

// Recent lists some of the latest tournaments, the newest first.
func (t *Tournaments) Recent(ctx context.Context, most int) (recent []Summary, err error) {
	rows, err := t.read(ctx, "follows IS NOT NULL ORDER BY seq DESC LIMIT ?", most)
	for _, r := range rows {
		recent = append(recent, Summary{r.Tournament, r.Open.Format.Title, r.at})
	}
	return recent, err
}

// Open begins sign-up for a new tournament, or gives ErrRunning.
func (t *Tournaments) Open(ctx context.Context, format bracket.Format, cabinets []wire.CabinetID) (bracket.ID, error) {
	open := bracket.Open{Format: format, Cabinets: cabinets, Seed: newSeed()}
	if last := t.latest.Load(); last != nil {
		if open.Follows = last.ID; last.Running() {
			return "", ErrRunning
		}
	}
	id := bracket.ID(rand.Text()[:idLength])
	if err := t.commit(ctx, bracket.Event{Tournament: id, Open: &open}); err != nil {
		return "", err
	} else if t.latest.Load().ID != id {
		return "", ErrRunning
	}
	return id, nil
}

// Do adds an event to the latest tournament, or gives one of bracket's errors. An event with no Nonce gets one.
func (t *Tournaments) Do(ctx context.Context, e bracket.Event) error {
	// What is bound to fail is kept out of the stream.
	trial, err := t.Latest(ctx)
	if errors.Is(err, ErrUnknown) {
		return bracket.ErrStale
	} else if err != nil {
		return err
	}
	if err := trial.Apply(e, t.house.Now()); err != nil {
		return err
	}
	return t.commit(ctx, e)
}

func (t *Tournaments) commit(ctx context.Context, e bracket.Event) error {
	e.Nonce = cmp.Or(e.Nonce, rand.Text())
	var refusal error
	t.mutex.Lock()
	t.refusals[e.Nonce] = &refusal
	t.mutex.Unlock()
	err := t.house.View.Commit(ctx, e)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	delete(t.refusals, e.Nonce)
	return cmp.Or(err, refusal)
}

func (t *Tournaments) store(tx *view.Tx, e bracket.Event) error {
	var follows *bracket.ID
	if e.Open != nil {
		follows = &e.Open.Follows
	}
	at := time.Unix(tx.Entry.At.Unix(), 0)
	added, err := tx.Exec("INSERT OR IGNORE INTO tournament_events VALUES (?, ?, ?, ?, ?, ?)",
		tx.Entry.Seq, e.Tournament, e.Nonce, follows, at.Unix(), string(tx.Entry.Data))
	if added > 0 {
		tx.After(func() { t.apply(e, at) })
	}
	return err
}

// apply runs on the view's goroutine alone.
func (t *Tournaments) apply(e bracket.Event, at time.Time) {
	var next *bracket.Tournament
	var told []wire.CabinetID
	err := bracket.ErrStale
	if before := t.latest.Load(); before != nil {
		next, told = before.Clone(), before.Cabinets
		err = next.Apply(e, at)
	}
	if e.Open != nil {
		next, err = bracket.New(e.Tournament, *e.Open, at), nil
	}
	if err != nil {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		if refusal := t.refusals[e.Nonce]; refusal != nil {
			*refusal = err
		}
		return
	}
	t.latest.Store(next)
	// Every hub tells them, since the one that a cabinet asks may be the last to know.
	for _, cabinet := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(told, next.Cabinets)))) {
		t.house.Gate.Tell(cabinet, wire.TournamentChanged{})
	}
	t.changed()
}

type stored struct {
	bracket.Event
	at time.Time
}

func (t *Tournaments) read(ctx context.Context, where string, args ...any) ([]stored, error) {
	type row struct {
		at    int64
		event []byte
	}
	rows, err := view.Rows(ctx, t.house.View.DB, func(r *row) []any { return []any{&r.at, &r.event} },
		"SELECT at, event FROM tournament_events WHERE "+where, args...)
	events := make([]stored, len(rows))
	for i, r := range rows {
		events[i].at = time.Unix(r.at, 0)
		if err := json.Unmarshal(r.event, &events[i].Event); err != nil {
			return nil, err
		}
	}
	return events, err
}

// fold gives nil if there is no such tournament. It leaves out what came after the next was opened, as apply does.
func (t *Tournaments) fold(ctx context.Context, id bracket.ID) (*bracket.Tournament, error) {
	events, err := t.read(ctx, `tournament = ?1
		AND seq < coalesce((SELECT seq FROM tournament_events WHERE follows = ?1), seq + 1) ORDER BY seq`, id)
	if len(events) == 0 || events[0].Open == nil {
		return nil, err
	}
	folded := bracket.New(id, *events[0].Open, events[0].at)
	for _, e := range events[1:] {
		_ = folded.Apply(e.Event, e.at) // one that is refused changed nothing at the time either
	}
	return folded, nil
}

func (t *Tournaments) load(ctx context.Context) error {
	recent, err := t.Recent(ctx, 1)
	if len(recent) == 0 {
		return err
	}
	latest, err := t.fold(ctx, recent[0].ID)
	t.latest.Store(latest)
	return err
}

// named looks up the names of those who signed up by phone. One that is deleted or blocked is left out.
func (t *Tournaments) named(ctx context.Context, of *bracket.Tournament) (*bracket.Tournament, error) {
	if of == nil {
		return nil, ErrUnknown
	}
	var ids []wire.PlayerID
	for _, e := range of.Entrants {
		ids = append(ids, e.Player)
	}
	list, _ := json.Marshal(ids) // strings never fail
	found, err := view.Rows(ctx, t.house.View.DB, func(p *wire.Profile) []any { return []any{&p.ID, &p.Name} },
		"SELECT id, name FROM players WHERE id IN (SELECT value FROM json_each(?))", string(list))
	names := map[wire.PlayerID]string{}
	for _, player := range found {
		if !t.games.IsBlocked(player.Name) {
			names[player.ID] = player.Name
		}
	}
	return of.Named(names), err
}
