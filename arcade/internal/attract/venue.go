package attract

import (
	"slices"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/scores"
)

// Venue has the tables of all the venue's cabinets. Its calls never wait or allocate.
type Venue interface {
	// Follow says which tables are wanted: those of the modes on offer.
	Follow(*model.Settings)
	// Scores is nil while there are none. New scores are a new pointer.
	Scores() *scores.Venue
}

// venueState is what the show knows of the venue.
type venueState struct {
	scores *scores.Venue
	// announced is the last record that has had its page.
	announced scores.VenueRecord
	// turns counts the pages that the venue has had in the cycle.
	turns int
}

// Apply takes new settings.
func (s *Show) Apply(settings *model.Settings) {
	if s.parts.Venue != nil {
		s.parts.Venue.Follow(settings)
	}
}

// venuePage is the page of the venue's tables to turn to in this tick, or nil. One follows each of the cabinet's own
// pages of scores. A new record waits for the end of the page, unless that is only a demo.
func (s *Show) venuePage(pageHasMore bool) *scorePage {
	if s.parts.Venue == nil {
		return nil
	}
	current, onScores := s.page.(*scorePage)
	if latest := s.parts.Venue.Scores(); latest != s.venue.scores {
		s.venue.scores = latest
		if onScores && current.periods != nil && latest != nil {
			current.tables = s.wordVenue(current.mode, current.periods)
		}
	}
	if s.venue.scores == nil {
		return nil
	}
	if record := s.venue.scores.Record; record != s.venue.announced &&
		(!pageHasMore || s.page.screen() == model.ScreenDemo) {
		s.venue.announced = record
		if page := s.recordPage(record); page != nil {
			return page
		}
	}
	if pageHasMore || !onScores || current.then == nil {
		return nil
	}
	periods := s.venuePeriods(current.then)
	if len(periods) > 2 {
		// As on the cabinet's own page: the table to beat, and the others in turn.
		periods = []scores.VenuePeriod{periods[0], periods[1+s.venue.turns/len(s.venueModes())%(len(periods)-1)]}
	}
	return s.venuePageOf(current.then, periods)
}

// recordPage is nil if the operator has taken the scores out of the show, or the mode off the menu.
func (s *Show) recordPage(record scores.VenueRecord) *scorePage {
	mode := s.parts.Settings().Mode(record.Table.Mode)
	if !slices.Contains(s.parts.Settings().Attract.Pages, model.ScreenScores) || !slices.Contains(s.venueModes(), mode) {
		return nil
	}
	return s.venuePageOf(mode, s.venuePeriods(mode)[:1])
}

func (s *Show) venuePageOf(mode *model.Mode, periods []scores.VenuePeriod) *scorePage {
	if len(periods) == 0 {
		return nil
	}
	return &scorePage{mode: mode, tables: s.wordVenue(mode, periods), periods: periods, more: true}
}

// venuePeriods is empty for a mode that is no longer on offer.
func (s *Show) venuePeriods(mode *model.Mode) []scores.VenuePeriod {
	if s.venue.scores == nil || !slices.Contains(s.venueModes(), s.parts.Settings().Mode(mode.Name)) {
		return nil
	}
	return s.parts.Tables.VenuePeriods(s.venue.scores, mode)
}

func (s *Show) wordVenue(mode *model.Mode, periods []scores.VenuePeriod) (tables []model.ScoreTable) {
	for _, period := range periods {
		tables = append(tables, s.parts.Tables.VenuePage(s.language(), s.venue.scores, mode, period))
	}
	return tables
}

// venueModes are the modes on offer that have a score in the venue.
func (s *Show) venueModes() (modes []*model.Mode) {
	settings := s.parts.Settings()
	for _, name := range settings.Cabinet.Modes {
		if mode := settings.Mode(name); len(s.parts.Tables.VenuePeriods(s.venue.scores, mode)) > 0 {
			modes = append(modes, mode)
		}
	}
	return modes
}

// nextVenueMode gives each of the venueModes its turn, or nil.
func (s *Show) nextVenueMode() *model.Mode {
	modes := s.venueModes()
	if len(modes) == 0 {
		return nil
	}
	s.venue.turns++
	return modes[(s.venue.turns-1)%len(modes)]
}

// browsedModes are those that have a score here or in the venue, in the menu's order.
func (s *Show) browsedModes() (modes []*model.Mode) {
	settings, scored := s.parts.Settings(), append(s.scoredModes(), s.venueModes()...)
	for _, name := range settings.Cabinet.Modes {
		if mode := settings.Mode(name); slices.Contains(scored, mode) {
			modes = append(modes, mode)
		}
	}
	return modes
}
