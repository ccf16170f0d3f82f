package camera

import (
	"cmp"
	"strings"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/wells"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

// shot is a wire.Live that needs no memory but its own.
type shot struct {
	games [wire.MaxLiveGames]game
	count int
}

type game struct {
	title   string
	ranking ledger.Ranking
	wells   [engine.MaxSides]wire.Well
	sides   int
}

// inVisit is false in the attract show, whose games nobody plays, and in the operator's menu.
func inVisit(screen model.Screen) bool {
	return model.ScreenSelect <= screen && screen <= model.ScreenName
}

func (s *shot) take(v *model.View) {
	s.count = 0
	if !inVisit(v.Screen) {
		return
	}
	for half := range v.Stations {
		station := &v.Stations[half]
		if station.Match != nil && station.Mode != nil && (half == 0 || station.Match != v.Stations[0].Match) {
			s.add(station.Mode, station.Match).dress(v, station.Match)
		}
	}
}

func (s *shot) add(mode *model.Mode, match *engine.Match) *game {
	g := &s.games[s.count]
	s.count++
	g.title, g.ranking, g.sides = cmp.Or(mode.Title, mode.Name), mode.Ranking, int(match.Sides())
	for side := range match.Sides() {
		wells.Take(&g.wells[side], match, side)
	}
	return g
}

// dress adds what only the View knows of a match: who plays it, and whether it may be seen.
func (g *game) dress(v *model.View, match *engine.Match) {
	if v.Battle.Match == match {
		for side := range g.sides {
			g.wells[side].Name = v.Battle.Wells[side].Name
		}
	}
	for half := range v.Stations {
		station := &v.Stations[half]
		if station.Match != match {
			continue
		}
		w := &g.wells[station.Side]
		w.Name = station.Name
		if !station.ByCPU && station.Stage != model.StageVacant {
			w.Seat = half + 1
		}
		if v.Screen == model.ScreenPause {
			w.Banner = wells.Paused
		} else if station.BannerKind != model.NoBanner {
			w.Banner = wells.BannerOf(station.BannerKind)
		}
		for side := 0; station.Hidden && side < g.sides; side++ {
			wells.Hide(&g.wells[side])
		}
	}
}

// resembles reports whether two shots are of the same games and, if closely, of the same moment too.
func (s *shot) resembles(other *shot, closely bool) bool {
	if s.count != other.count {
		return false
	}
	for i := range s.count {
		a, b := &s.games[i], &other.games[i]
		if a.title != b.title || a.sides != b.sides {
			return false
		}
		for side := 0; closely && side < a.sides; side++ {
			if !a.wells[side].LooksLike(&b.wells[side]) {
				return false
			}
		}
	}
	return true
}

func (s *shot) message() (live wire.Live) {
	for i := range s.count {
		g := &s.games[i]
		sent := wire.LiveGame{Title: clip(g.title), Ranking: g.ranking.String()}
		for _, well := range g.wells[:g.sides] {
			well.Name = clip(well.Name)
			sent.Wells = append(sent.Wells, well)
		}
		live.Games = append(live.Games, sent)
	}
	return live
}

func clip(words string) string {
	return strings.ToValidUTF8(words[:min(len(words), wire.MaxLiveText)], "")
}
