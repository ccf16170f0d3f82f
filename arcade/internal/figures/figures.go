// Package figures turns games and modes into the finished figures of a View, so that the renderer knows no rules.
//
// A new goal or ranking is a case in panel.fill, with a gauge in gauges.go if it counts something new.
package figures

import (
	"cmp"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

// Fill works out the figures of every game and every highlighted mode in a View. It allocates nothing.
func Fill(v *model.View) {
	for i := range v.Stations {
		fillStation(&v.Stations[i], cmp.Or(v.Stations[i].Language, v.Language))
	}
	if game := v.HowTo.Game; game != nil {
		v.HowTo.Figures = model.Figures{Filled: true}
		fillGame(&v.HowTo.Figures, game, v.Language)
	}
}

// Complete is Fill for a View that was built by hand, whose banners may be only English words.
func Complete(v *model.View) {
	for i := range v.Stations {
		s := &v.Stations[i]
		for kind := model.NoBanner + 1; kind < model.BannerKinds && s.BannerKind == model.NoBanner; kind++ {
			if s.Banner != "" && s.Banner == kind.In(nil) {
				s.BannerKind = kind
			}
		}
	}
	Fill(v)
}

func fillStation(s *model.Station, l *text.Language) {
	s.Figures = model.Figures{Filled: true}
	if s.Stage == model.StageChoosing && s.Mode != nil {
		fillOutlook(&s.Figures.Outlook, s.Mode, s.Choice.Level, l)
	}
	if s.Match == nil {
		return
	}
	game := s.Match.Game(s.Side)
	fillGame(&s.Figures, game, l)
	beaten, _ := s.Match.Beaten()
	s.Figures.Section += beaten
	panel{Station: s, game: game, language: l}.fill()
}
