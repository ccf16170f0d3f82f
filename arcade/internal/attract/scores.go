package attract

import (
	"bitfall/arcade/internal/model"
	"bitfall/arcade/ledger"
)

// scorePage shows one mode's tables in turn.
type scorePage struct {
	tables []model.ScoreTable
	shown  int
}

// nextScorePage rotates through the enabled modes, passing over empty tables while any has a score.
func (s *Show) nextScorePage() *scorePage {
	settings := s.parts.Settings()
	modes := settings.Cabinet.Modes
	for range modes {
		mode := settings.Mode(modes[s.scorePages%len(modes)])
		s.scorePages++
		if len(s.parts.Tables.Top(mode)) > 0 {
			return s.scorePageOf(mode, 0)
		}
	}
	return s.scorePageOf(settings.Mode(modes[0]), 0)
}

func (s *Show) scorePageOf(mode *model.Mode, fresh ledger.ID) *scorePage {
	return &scorePage{tables: s.parts.Tables.Pages(s.language(), mode, fresh)}
}

func (*scorePage) screen() model.Screen { return model.ScreenScores }

func (p *scorePage) advance(now moment) bool {
	p.shown = now.age * len(p.tables) / model.Ticks(now.settings.Scores)
	return p.shown < len(p.tables)
}

func (p *scorePage) show(v *model.View) { v.Scores = p.tables[p.shown] }
