package play

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/ledger"
)

// Place is a game's ranks, and the outcome that won them.
type Place struct {
	ledger.Placing
	Outcome ledger.Game
}

// record is how a game stands in the ledger, once saved.
type record struct {
	earlier ledger.Earlier
	latest  Place
	// kept is a place won before the first continue, which paying must not take away.
	kept Place
}

// Save puts the game on record as it stands, in place of any earlier record of it.
func (g *Game) Save() {
	outcome := scores.Outcome(g.Match, g.side, g.parts.Tables.Key(g.Mode))
	outcome.Players = len(g.Seats())
	outcome.Unranked = outcome.Unranked || g.discarded || g.Format() == engine.Battle && !g.outlastedTheCPU()
	r := &g.record
	r.latest = Place{g.parts.Tables.Save(r.earlier, outcome, g.replay()), outcome}
	r.earlier = ledger.Earlier{ID: r.latest.ID, Ticks: outcome.Ticks + outcome.Overtime}
}

func (g *Game) keepPlace() {
	if r := &g.record; g.Match.Continues() == 0 && r.latest.Ranked() {
		r.kept, r.earlier.Stays = r.latest, true
	}
}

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
}
