package play

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/ledger"
)

// Place is a game's ranks, and the outcome that won them.
type Place struct {
	scores.Ranks
	Outcome ledger.Game
}

// record is how a game stands in the ledger, once saved.
type record struct {
	// began is the day on which the game did.
	began   ledger.Day
	earlier ledger.Earlier
	latest  Place
	// kept is a place won before the first continue, which paying must not take away.
	kept Place
	// file is the replay that was saved.
	file []byte
}

// Save puts the game on record as it stands, in place of any earlier record of it.
func (g *Game) Save() {
	if g.link != nil && g.link.settled {
		return
	}
	outcome := scores.Outcome(g.Match, g.side, g.parts.Tables.Key(g.Mode))
	outcome.Players = len(g.Seats())
	outcome.Unranked = outcome.Unranked || g.discarded || g.Format() == engine.Battle && !g.outlastedTheCPU()
	r := &g.record
	r.file = g.replay()
	r.latest = Place{g.parts.Tables.Save(g.Mode, r.began, r.earlier, outcome, r.file), outcome}
	if players := g.parts.Players; players != nil && players[g.Seats()[0]] != nil {
		g.parts.Ledger.SetPlayer(r.latest.ID, players[g.Seats()[0]].ID)
	}
	r.earlier = ledger.Earlier{ID: r.latest.ID, Ticks: outcome.Ticks + outcome.Overtime}
	g.report(r.latest.ID)
}

// report adds the result to the events that announced the game's end in this tick, if any did.
func (g *Game) report(id ledger.ID) {
	for _, seat := range g.Seats() {
		over := g.parts.Out.GameOver(seat)
		if over == nil || over.ID != 0 {
			continue
		}
		over.ID = int64(id)
		// The match has no places of its own, since it was cut short.
		if g.quitter != engine.Nobody && over.Place == 0 && g.Match.Sides() > 1 {
			over.Place = int(g.Match.Sides())
			if g.Won(seat) {
				over.Place = 1
			}
		}
	}
}

// Abandon announces the end of a game that has been saved, and will not be played on.
func (g *Game) Abandon() {
	g.hold = hold{}
	g.end()
	g.report(g.record.latest.ID)
}

// PersonalBest compares the game with the best of some initials.
func (g *Game) PersonalBest(name string) scores.PersonalBest {
	return g.parts.Tables.PersonalBest(g.Best().Outcome, name)
}

func (g *Game) keepPlace() {
	if r := &g.record; g.Match.Continues() == 0 && r.latest.Ranked() {
		r.kept, r.earlier.Stays = r.latest, true
	}
}

// SavedReplay is the replay of the game as last saved. Callers must not change it.
func (g *Game) SavedReplay() []byte { return g.record.file }

// Latest is the place of the game as last saved.
func (g *Game) Latest() Place { return g.record.latest }

// Best is the better of the game's places.
func (g *Game) Best() Place {
	if g.record.kept.Ranked() {
		return g.record.kept
	}
	return g.record.latest
}

// Sign puts initials to each of the game's places.
func (g *Game) Sign(name string) {
	g.parts.Tables.SetName(g.record.latest.ID, name)
	if g.record.kept.Ranked() {
		g.parts.Tables.SetName(g.record.kept.ID, name)
	}
	best := g.Best()
	g.parts.Out.Emit(model.Event{
		Kind: model.EventNamed, Seat: int(g.Seats()[0]), ID: int64(best.ID), Name: name,
		Rank: best.AllTime, TodayRank: best.Today,
	})
}
