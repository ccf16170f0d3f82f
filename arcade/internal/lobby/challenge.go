package lobby

import (
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
)

// openToChallenge is the versus game in which a seat would meet a newcomer.
func (l *Lobby) openToChallenge(seat model.Seat) (play.Choice, bool) {
	p, doing := &l.places[seat], l.doing(seat)
	if l.onLadder(seat) || doing == model.StageChampion || doing == model.StageResults && p.staysOn {
		return l.again(p.stage.Game())
	}
	return play.Choice{}, false
}

// again is a game as the settings now have it, unless its mode has been withdrawn or become another kind of game.
func (l *Lobby) again(played *play.Game) (play.Choice, bool) {
	s := l.parts.Settings()
	mode := s.Mode(played.Mode.Name)
	if !slices.Contains(s.Cabinet.Modes, played.Mode.Name) ||
		mode.Rules.SetupFor(1).Format != played.Mode.Rules.SetupFor(1).Format {
		return play.Choice{}, false
	}
	return play.Choice{Mode: mode, Level: min(max(played.Match.Setup().Level, mode.MinLevel), mode.MaxLevel)}, true
}

func (l *Lobby) onLadder(seat model.Seat) bool {
	game := l.playing(seat)
	return game != nil && game.Format() == engine.Ladder
}

// needsBothWells reports whether a seat has the other's well: for the CPU, until any offer to continue has run out,
// or for a challenger at this cabinet or another.
func (l *Lobby) needsBothWells(seat model.Seat) bool {
	mayContinue := l.doing(seat) == model.StageContinue && l.places[seat].stage.Game().Format() == engine.Ladder
	game := l.playing(seat)
	return l.interrupted != nil || l.onLadder(seat) || mayContinue || game != nil && game.Format() == engine.Duel
}

// challenge begins a duel that only the newcomer pays for.
func (l *Lobby) challenge(seat model.Seat, choice play.Choice) {
	l.displaced = l.playing(seat.Other())
	if l.displaced != nil {
		// On record now, in case the power goes before it resumes.
		l.displaced.Save()
		l.interrupted = l.displaced
	}
	l.parts.Out.Sound(model.SoundChallenger)
	l.start(seat, choice, engine.Duel, 1)
	if duel := l.playing(seat); duel != nil {
		duel.AnnounceChallenger()
	}
}

// settleDuel decides who stays on after the results.
func (l *Lobby) settleDuel(duel *play.Game) {
	for _, seat := range duel.Seating {
		if p := &l.places[seat]; duel.Won(seat) {
			p.streak, p.staysOn = p.streak+1, duel.Mode.WinnerStays
		} else {
			p.streak = 0
		}
	}
	ladder := l.interrupted
	if ladder == nil {
		return
	}
	// A ladder that was paid for goes on unless the challenger won.
	seat := ladder.Seating[0]
	owner := &l.places[seat]
	owner.staysOn = !duel.Won(seat.Other())
	if !owner.staysOn {
		ladder.Abandon()
		l.interrupted, owner.ranked = nil, ladder
	}
}

// afterWaiting takes a champion whom nobody challenged back to the ladder, or on to a new one without paying again.
func (l *Lobby) afterWaiting(seat model.Seat, duel *play.Game, accepted bool) {
	switch choice, offered := l.again(duel); {
	case l.interrupted != nil:
		l.interrupted.CountIn()
		l.sitDownTo(l.interrupted)
		l.interrupted = nil
	case accepted && offered:
		l.start(seat, choice, engine.Ladder, 0)
	default:
		l.vacate(seat)
	}
}
