package lobby

import (
	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

// language is a seat's own. An empty seat has the default.
func (l *Lobby) language(seat model.Seat) *text.Language {
	s := l.parts.Settings()
	for _, offered := range s.Languages {
		if offered.Tag() == l.memories[seat].preferences.Language {
			return offered
		}
	}
	return s.Language()
}

// sharedLanguage words what belongs to neither seat. It is the default if the players' differ.
func (l *Lobby) sharedLanguage() *text.Language {
	left, right := l.language(model.LeftSeat), l.language(model.RightSeat)
	switch {
	case !l.Taken(model.LeftSeat):
		return right
	case !l.Taken(model.RightSeat) || left == right:
		return left
	default:
		return l.parts.Settings().Language()
	}
}
