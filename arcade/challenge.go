package arcade

import (
	"slices"

	"bitfall/arcade/engine"
)

// openToChallenge is the versus mode in which a seat would meet a newcomer, or nil.
func (v *visit) openToChallenge(c *Cabinet, seat int) *Mode {
	switch s := v.seats[seat].(type) {
	case *play:
		if s.format() == engine.Ladder {
			return c.stillOffered(s.mode)
		}
	case *results:
		if s.staysOn {
			return c.stillOffered(s.mode)
		}
	case *champion:
		return c.stillOffered(s.mode)
	}
	return nil
}

// stillOffered is a mode as the settings now have it, or nil if it has been withdrawn or become another kind of game.
func (c *Cabinet) stillOffered(played *Mode) *Mode {
	mode := c.settings.Mode(played.Name)
	if !slices.Contains(c.settings.Cabinet.Modes, played.Name) || (mode.Rules.Versus == nil) != (played.Rules.Versus == nil) {
		return nil
	}
	return mode
}

// needsBothWells reports whether a seat has the other's well, for the CPU or for a challenger.
func (v *visit) needsBothWells(seat int) bool {
	p := v.playAt(seat)
	return v.interrupted != nil || p != nil && p.format() == engine.Ladder
}

// challenge begins a duel that only the newcomer pays for.
func (v *visit) challenge(c *Cabinet, seat int, mode *Mode) {
	if ladder := v.playAt(other(seat)); ladder != nil {
		// On record now, in case the power goes before it resumes.
		ladder.file(c)
		v.interrupted = ladder
	}
	c.sound(SoundChallenger)
	v.sit(seat, v.startPlay(c, seat, mode, mode.StartLevel, engine.Duel, c.price()))
}

// concludeDuel settles who stays, seats the other player at the results, and returns the given seat's.
func (v *visit) concludeDuel(c *Cabinet, duel *play, seat int) stage {
	var after [Seats]*results
	winner := duel.match.Winner()
	if duel.quitter != engine.Nobody {
		winner = 1 - duel.quitter
	}
	for each := range after {
		after[each] = newResults(duel, each)
		if winner == duel.sideOf(each) {
			v.streaks[each]++
			after[each].staysOn = duel.mode.WinnerStays
		} else {
			v.streaks[each] = 0
		}
	}
	if ladder := v.interrupted; ladder != nil {
		// A ladder that was paid for goes on unless the challenger won.
		owner := after[ladder.seat]
		owner.staysOn = winner != duel.sideOf(other(ladder.seat))
		if !owner.staysOn {
			ladder.announceEnd(c)
			v.interrupted, owner.ranked = nil, ladder
		}
	}
	v.sit(other(seat), after[other(seat)])
	return after[seat]
}

// champion is a duel's winner, who may meet the next challenger or take on the CPU, without paying again.
type champion struct {
	*play
	left int
}

func (ch *champion) update(c *Cabinet, seat int) stage {
	v := c.visit
	// The CPU needs the loser's well.
	if v.seats[other(seat)] != nil {
		return ch
	}
	ch.left--
	accepted := confirms(c.in.Seats[seat].Pressed)
	switch ladder, mode := v.interrupted, c.stillOffered(ch.mode); {
	case !accepted && ch.left > 0:
		return ch
	case ladder != nil:
		v.interrupted, ladder.frozen = nil, engine.ReadyTicks
		return ladder
	case accepted && mode != nil:
		return v.startPlay(c, seat, mode, mode.StartLevel, engine.Ladder, 0)
	default:
		return nil
	}
}

func (ch *champion) show(c *Cabinet, seat int, s *Station) {
	ch.station(c, ch.sideOf(seat), s)
	s.Stage, s.Banner = StageChampion, ""
	if c.visit.seats[other(seat)] == nil {
		s.Countdown, s.Message = secondsLeft(ch.left), "PRESS START TO PLAY THE CPU"
	}
}
