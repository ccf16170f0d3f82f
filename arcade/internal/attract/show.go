// Package attract is the show that runs while nobody plays.
package attract

import (
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/screen"
	"bitfall/arcade/internal/settings"
	"bitfall/arcade/internal/till"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// SoundedCycle is how often an occasional show makes a sound.
const SoundedCycle = 4

// Parts is what the show needs.
type Parts struct {
	In       *input.Frame
	Out      *model.Outbox
	Settings settings.Source
	Till     *till.Till
	Tables   *scores.Tables
	// Venue is nil for a cabinet that cannot join one.
	Venue Venue
	// Replay fetches a stored game.
	Replay func(ledger.ID) ([]byte, ledger.ReplayStatus)
	// Label names the control that a seat has for an action.
	Label controls.Names
	// Idle is the ticks since any control was touched.
	Idle func() int
	// Quiet reports whether these are quiet hours.
	Quiet func() bool
	// Seeds decides every demo.
	Seeds engine.Random
	// Play leads to the lobby, and Wizard to the controls' set-up. That gives nil where players may not go there.
	Play, Wizard screen.Route
}

// page is one part of the show.
type page interface {
	screen() model.Screen
	// advance runs one tick, and reports whether the page has more to show.
	advance(now moment) bool
	show(*model.View)
}

// moment is what a page may know of the show.
type moment struct {
	// age is the ticks on the page.
	age      int
	settings *model.AttractSettings
	sounds   bool
}

// Show is the state of an empty cabinet. It outlasts visits, so that each return shows something new.
type Show struct {
	parts Parts
	page  page
	// index is the page's place in the cycle, or -1 for one outside it.
	index, age int
	cycles     int
	scorePages int
	// turn counts the cycles since the last visit. Each has the next language.
	turn  int
	demos demos
	venue venueState
}

// New returns a show that has no page until it is begun.
func New(parts Parts) *Show {
	return &Show{
		parts: parts,
		demos: demos{out: parts.Out, tables: parts.Tables, fetch: parts.Replay, seeds: parts.Seeds},
	}
}

// Begin starts the show from its first page.
func (s *Show) Begin() screen.State { return s.turnTo(0) }

// BeginWithTitle shows the title before the first page.
func (s *Show) BeginWithTitle() screen.State { return s.open(-1, titlePage{}) }

// BeginWithScore shows a mode's tables before the first page, with one score marked.
func (s *Show) BeginWithScore(mode *model.Mode, fresh ledger.ID) screen.State {
	page := s.scorePageOf(mode, fresh, 0)
	page.then = mode
	return s.open(-1, page)
}

func (s *Show) open(index int, p page) screen.State {
	s.index, s.page, s.age = index, p, 0
	return s
}

func (s *Show) turnTo(index int) screen.State {
	settings := s.parts.Settings()
	switch settings.Attract.Pages[index] {
	case model.ScreenDemo:
		return s.open(index, s.demos.next(settings, s.language()))
	case model.ScreenScores:
		return s.open(index, s.nextScorePage())
	case model.ScreenHowTo:
		return s.open(index, newHowTo(settings, s.language(), s.parts.Label))
	default:
		return s.open(index, titlePage{})
	}
}

// Traits implements screen.State.
func (*Show) Traits() screen.Traits { return screen.Traits{Idle: true} }

// Update implements screen.State.
func (s *Show) Update() screen.State {
	if next := s.answer(); next != nil {
		return next
	}
	settings := s.parts.Settings()
	s.demos.prepareRecord(settings)
	s.age++
	more := s.page.advance(moment{s.age, &settings.Attract, s.sounds()})
	switch venue := s.venuePage(more); {
	case venue != nil:
		return s.open(s.index, venue)
	case more:
		return s
	case s.index+1 < len(settings.Attract.Pages):
		return s.turnTo(s.index + 1)
	default:
		s.cycles++
		s.turn++
		return s.Begin()
	}
}

// answer is where the controls or a coin lead, or nil.
func (s *Show) answer() screen.State {
	for _, seat := range s.parts.In.Seats[:s.parts.Settings().Cabinet.Players] {
		if !controls.AsksToPlay(&seat) {
			continue
		}
		if s.parts.Till.CanPlay() {
			s.turn = 0
			return s.parts.Play()
		}
		s.parts.Out.Sound(model.SoundRefuse)
		return s.answerOnTitle()
	}
	if s.parts.In.WizardRequested {
		if wizard := s.parts.Wizard(); wizard != nil {
			return wizard
		}
	}
	if s.parts.Till.Fed() {
		return s.answerOnTitle()
	}
	return s.browse()
}

// answerOnTitle shows the title, with its prompt, to someone who has put in a coin or needs to.
func (s *Show) answerOnTitle() screen.State {
	if s.page.screen() == model.ScreenTitle {
		return s
	}
	return s.open(slices.Index(s.parts.Settings().Attract.Pages, model.ScreenTitle), titlePage{})
}

// Age is the ticks on the page, which may follow another of its kind.
func (s *Show) Age() int { return s.age }

// Show implements screen.State.
func (s *Show) Show(v *model.View) {
	v.Screen, v.Dimmed = s.page.screen(), s.dimmed()
	v.Language = s.language()
	for half := range v.Stations {
		v.Stations[half].Language = v.Language
	}
	v.Prices = s.parts.Till.PriceList(v.Language)
	s.page.show(v)
	if s.sounds() {
		v.Music.Tune = model.TuneTitle
	}
}

func (s *Show) language() *text.Language {
	settings := s.parts.Settings()
	if len(settings.Languages) == 0 {
		return settings.Language()
	}
	return settings.Languages[s.turn%len(settings.Languages)]
}

func (s *Show) dimmed() bool {
	limit := model.Ticks(s.parts.Settings().Attract.DimAfter)
	return limit > 0 && s.parts.Idle() >= limit
}

func (s *Show) sounds() bool {
	if s.parts.Quiet() {
		return false
	}
	switch s.parts.Settings().Attract.Sound {
	case model.AttractAlways:
		return true
	case model.AttractOccasional:
		return s.cycles%SoundedCycle == 0 && !s.dimmed()
	default:
		return false
	}
}

type titlePage struct{}

func (titlePage) screen() model.Screen    { return model.ScreenTitle }
func (titlePage) advance(now moment) bool { return now.age < model.Ticks(now.settings.Title) }
func (titlePage) show(*model.View)        {}
