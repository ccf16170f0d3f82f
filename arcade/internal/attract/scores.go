package attract

import (
	"slices"

	"bitfall/arcade/input"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/screen"
	"bitfall/arcade/ledger"
)

// scorePage shows some of one mode's tables in turn.
type scorePage struct {
	mode   *model.Mode
	tables []model.ScoreTable
	shown  int
	// more says that the stick has other tables to show.
	more bool
	// then is the mode whose venue's tables follow, or nil.
	then *model.Mode
	// periods are those of the tables, if they are the venue's.
	periods []scores.VenuePeriod
}

// scoredModes are the modes on offer that have a score, or else the first.
func (s *Show) scoredModes() (modes []*model.Mode) {
	settings := s.parts.Settings()
	for _, name := range settings.Cabinet.Modes {
		if mode := settings.Mode(name); len(s.parts.Tables.Top(mode)) > 0 {
			modes = append(modes, mode)
		}
	}
	if len(modes) == 0 {
		return []*model.Mode{settings.Mode(settings.Cabinet.Modes[0])}
	}
	return modes
}

func (s *Show) nextScorePage() *scorePage {
	modes := s.scoredModes()
	page := s.scorePageOf(modes[s.scorePages%len(modes)], 0, s.scorePages/len(modes))
	s.scorePages++
	page.then = s.nextVenueMode()
	return page
}

// scorePageOf has the table to beat and one other, so that each can be read. The others take it in turns.
func (s *Show) scorePageOf(mode *model.Mode, fresh ledger.ID, turn int) *scorePage {
	tables := s.parts.Tables.Pages(s.language(), mode, fresh)
	page := &scorePage{mode: mode, tables: tables, more: len(tables) > 1 || len(s.scoredModes()) > 1}
	if others := tables[1:]; len(others) > 0 {
		page.tables = []model.ScoreTable{tables[0], others[turn%len(others)]}
	}
	return page
}

// browse is the table that the stick asks for, or nil. Sideways changes the mode, and up and down the period.
// Only sideways leaves another page, since down is part of the operator's chord.
func (s *Show) browse() screen.State {
	_, pressed := controls.Merged(s.parts.In)
	across, down := controls.Axis(pressed, input.Left, input.Right), controls.Axis(pressed, input.Up, input.Down)
	current, onScores := s.page.(*scorePage)
	if across == 0 && (down == 0 || !onScores) {
		return nil
	}
	modes := s.browsedModes()
	page := &scorePage{mode: modes[0]}
	if onScores {
		at := slices.IndexFunc(modes, func(m *model.Mode) bool { return m.Name == current.mode.Name })
		page.mode = modes[controls.Wrap(max(at, 0)+across, len(modes))]
	}
	tables, period := s.parts.Tables.Pages(s.language(), page.mode, 0), 0
	own, periods := len(tables), s.venuePeriods(page.mode)
	tables = append(tables, s.wordVenue(page.mode, periods)...)
	if across == 0 {
		shown := &current.tables[current.shown]
		same := func(t model.ScoreTable) bool { return t.Period == shown.Period && t.Venue == shown.Venue }
		period = controls.Wrap(slices.IndexFunc(tables, same)+down, len(tables))
	} else if len(periods) > 0 && (len(tables[0].Rows) == 0 || onScores && current.periods != nil) {
		period = own
	}
	if period >= own {
		page.periods = periods[period-own:][:1]
	}
	page.tables, page.more = tables[period:period+1], len(tables) > 1 || len(modes) > 1
	s.parts.Out.Sound(model.SoundMenuMove)
	return s.open(s.index, page)
}

func (*scorePage) screen() model.Screen { return model.ScreenScores }

func (p *scorePage) advance(now moment) bool {
	p.shown = now.age * len(p.tables) / model.Ticks(now.settings.Scores)
	return p.shown < len(p.tables)
}

func (p *scorePage) show(v *model.View) {
	v.Scores = p.tables[p.shown]
	if p.more {
		v.Tip = v.Language.Say("scores.browse")
	}
}
