package lobby

import (
	"strings"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/signin"
)

// sittings is the lobby's side of signing in. It outlasts a visit, so that it sees each seat being left.
type sittings struct {
	last int64
	// players are signed in, and reported is what the phones have been told.
	players  [model.Seats]*signin.Player
	reported [model.Seats]signin.Sitting
}

// followPhones runs at the end of each tick of a visit, and when a visit is cut short.
func (l *Lobby) followPhones() {
	phones := l.parts.Phones
	if phones == nil {
		return
	}
	for seat := range model.AllSeats {
		p := &l.places[seat]
		if p.stage != nil && p.sitting == 0 {
			l.sittings.last++
			p.sitting = l.sittings.last
		}
		p.news = signin.News{}
		if news := phones.News(seat); news != nil && p.stage != nil && news.Sitting == p.sitting {
			p.news = *news
		}
		if p.news.Player != l.sittings.players[seat] {
			l.changePlayer(seat, p.news.Player)
		}
		if now := l.sitting(seat); now != l.sittings.reported[seat] && phones.Report(seat, now) {
			l.sittings.reported[seat] = now
		}
	}
}

func (l *Lobby) sitting(seat model.Seat) signin.Sitting {
	p := &l.places[seat]
	if p.stage == nil {
		return signin.Sitting{}
	}
	now := signin.Sitting{
		Number: p.sitting, Choosing: l.doing(seat) == model.StageChoosing, Player: l.sittings.players[seat],
		Preferences: l.memories[seat].preferences, Settings: l.parts.Settings(),
	}
	if game := p.stage.Game(); game != nil && l.doing(seat) == model.StageResults {
		now.Results = game.Latest().ID
	}
	return now
}

// changePlayer signs a seat in or, with nil, out. Nothing that a player brought stays for the next.
func (l *Lobby) changePlayer(seat model.Seat, player *signin.Player) {
	l.sittings.players[seat] = player
	m, choosing := &l.memories[seat], l.doing(seat) == model.StageChoosing
	m.last.Name = ""
	switch {
	case player == nil && (choosing || !l.Taken(seat)):
		m.preferences = model.Preferences{Handicap: m.preferences.Handicap}
	case player != nil && choosing:
		// A game that has begun, as the phone's answer was on its way, keeps its controls.
		bringPreferences(player, l.parts.Settings(), &m.preferences)
		l.places[seat].news.Awaited = true // for a tick, which gives select its whole time again
		l.parts.Out.Sound(model.SoundMenuSelect)
	}
}

// bringPreferences leaves as it is whatever the player has never chosen, and a language that is not on offer here.
func bringPreferences(player *signin.Player, s *model.Settings, seat *model.Preferences) {
	if player.Chosen.Handling {
		seat.Handling = player.Preferences.Handling
	}
	if player.Chosen.UpDrop {
		seat.UpDrop = player.Preferences.UpDrop
	}
	if !player.Chosen.Language {
		return
	}
	wanted := player.Preferences.Language
	seat.Language = wanted
	for _, offered := range s.Languages {
		if tag := offered.Tag(); tag == wanted {
			seat.Language = tag
			return
		} else if withoutRegion(tag) == withoutRegion(wanted) {
			seat.Language = tag
		}
	}
}

func withoutRegion(tag string) string {
	language, _, _ := strings.Cut(tag, "-")
	return language
}

// signFor stands in for the initials that a player who is signed in need not enter.
func (l *Lobby) signFor(seat model.Seat) {
	p, player := &l.places[seat], l.sittings.players[seat]
	if p.signed = player != nil; !p.signed || !p.ranked.Best().Outcome.Ranked() {
		return
	}
	player.Played(p.ranked.Best().Outcome)
	if player.Initials != "" {
		p.ranked.Sign(player.Initials)
	}
	if p.ranked.Best().Ranked() {
		l.lastSigned = p.ranked
	}
}

func (l *Lobby) showSignIn(seat model.Seat, s *model.Station) {
	p, player := &l.places[seat], l.sittings.players[seat]
	switch {
	case player != nil:
		s.SignIn.Player = player.Name
		// Select has room for the whole name. A handicap's tag matters more than initials.
		if s.Stage != model.StageChoosing && player.Initials != "" && s.Name == s.Language.Say(seat.Name()) {
			s.Name = player.Initials
		}
	case s.Stage == model.StageChoosing:
		s.SignIn.Code, s.SignIn.Waiting = p.news.Code, p.news.Awaited
	}
}
