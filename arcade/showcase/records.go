package showcase

import (
	"slices"

	"bitfall/arcade"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/ledger"
)

// Samples says which records in a staged View are made up.
type Samples uint8

// What can be made up.
const (
	NoSamples Samples = iota
	SampleScores
	SampleBooks
	// SampleGame is the visitor's own game, ranked among real scores.
	SampleGame
)

// String is a label for the picture.
func (s Samples) String() string {
	return [...]string{"", "sample scores", "sample books", "sample game"}[s]
}

// The operator's screens that show figures from the books, or scores.
const (
	menuScene  = "operator"
	booksScene = "books"
	namesScene = "names"
)

// hasRecords reports whether a cabinet's own ledger has what a scene would show.
func hasRecords(l *ledger.Ledger, s scene) bool {
	switch {
	case l == nil, s.name == venueScoresScene:
		return false
	case s.name == collectionsScene || s.name == collectionScene:
		return len(l.Collections()) > 0
	case s.screen == arcade.ScreenOperator && s.name != namesScene:
		books := l.Books(ledger.Lifetime)
		return books.Coins > 0 || books.Games > 0 || len(l.Tables()) > 0
	default:
		return len(l.Tables()) > 0
	}
}

// firstWithScores is the first mode on the menu whose table is not empty, or nil.
func firstWithScores(l *ledger.Ledger, settings *arcade.Settings) *arcade.Mode {
	for _, name := range settings.Cabinet.Modes {
		if mode := settings.Mode(name); len(l.Top(scores.KeyOf(mode))) > 0 {
			return mode
		}
	}
	return nil
}

// samplesIn is what a View shows of the made-up ledger.
func samplesIn(v *arcade.View, s scene) Samples {
	hasScores := func(s arcade.Station) bool {
		// A match of several wells leaves no room for records.
		inMatch := s.Stage == arcade.StagePlaying && s.Match != nil && s.Match.Sides() > 1
		return !inMatch && s.Table != nil && len(s.Table.Rows) > 0
	}
	switch {
	case slices.Contains([]string{menuScene, booksScene, collectScene, collectionsScene, collectionScene}, s.name):
		return SampleBooks
	case s.name == namesScene || v.Screen == arcade.ScreenScores || slices.ContainsFunc(v.Stations[:], hasScores):
		return SampleScores
	default:
		return NoSamples
	}
}

// samplesAmongReal is what a View shows that is not in the cabinet's own ledger.
func samplesAmongReal(v *arcade.View) Samples {
	ranked := func(s arcade.Station) bool {
		return s.Stage == arcade.StageNaming || s.Results.Rank > 0 || s.Results.TodayRank > 0
	}
	if slices.ContainsFunc(v.Stations[:], ranked) {
		return SampleGame
	}
	return NoSamples
}
