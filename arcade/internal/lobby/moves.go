package lobby

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/lobby/stage"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
	"bitfall/arcade/internal/wire"
)

// carryOut moves a player on as a stage has asked. Every way out of every stage is here.
func (l *Lobby) carryOut(seat model.Seat, intent stage.Intent) {
	switch s := l.places[seat].stage.(type) {
	case *stage.Choosing:
		if intent == stage.Leave {
			l.vacate(seat)
		} else {
			l.propose(seat, s.Choice(), intent == stage.Propose)
		}
	case *stage.Calling:
		l.links.cabinet.Hurry()
	case *stage.CalledOff:
		l.vacate(seat)
	case *stage.Playing:
		l.finish(seat, s.Game())
	case *stage.Continuing:
		if intent == stage.Accept {
			s.Game().Continue(l.payment(seat, s.Game().Mode, 1))
			l.sitDownTo(s.Game())
		} else {
			l.conclude(s.Game())
		}
	case *stage.Results:
		l.afterResults(seat, s.Game())
	case *stage.Champion:
		l.afterWaiting(seat, s.Game(), intent == stage.Accept)
	case *stage.Naming:
		l.sign(seat, s)
		l.vacate(seat)
	}
}

func (l *Lobby) sit(seat model.Seat, s stage.Stage) {
	l.dropReview(seat)
	p := &l.places[seat]
	p.stage, p.age, p.offeredFree = s, 0, l.parts.Till.FreeHours()
}

func (l *Lobby) vacate(seat model.Seat) {
	l.dropReview(seat)
	l.places[seat] = place{}
}

// dropReview is for a seat whose stage is about to end.
func (l *Lobby) dropReview(seat model.Seat) {
	if results, ok := l.places[seat].stage.(*stage.Results); ok {
		results.Close()
	}
}

func (l *Lobby) sitDownTo(game *play.Game) {
	l.rememberGame(game)
	for _, seat := range game.Seats() {
		l.sit(seat, stage.NewPlaying(game))
	}
}

// admit seats a player who presses Start at an empty seat.
func (l *Lobby) admit(seat model.Seat) {
	if !controls.AsksToPlay(&l.parts.In.Seats[seat]) || int(seat) >= l.parts.Settings().Cabinet.Players {
		return
	}
	l.forgetIfStale(seat)
	choice, open := l.openToChallenge(seat.Other())
	switch caller := l.calling(seat.Other()); {
	case caller != nil:
		l.joinCall(seat, caller.Choice())
	case l.closing() || !l.canPay() || !open && !l.leavesAChoice(seat.Other()):
		l.parts.Out.Sound(model.SoundRefuse)
	case open:
		l.challenge(seat, choice)
	default:
		l.parts.Out.Sound(model.SoundMenuSelect)
		l.sit(seat, stage.NewChoosing(l.situation(seat), l.parts.Tables, l.previews[seat]))
		l.suggestCall(seat)
	}
}

// hasRoomFor reports whether Start at an empty seat would lead to a game, given a credit.
func (l *Lobby) hasRoomFor(seat model.Seat) bool {
	_, open := l.openToChallenge(seat.Other())
	return open || l.leavesAChoice(seat.Other())
}

// leavesAChoice reports whether a newcomer would have a well, and a mode to play in it, beside a seat.
func (l *Lobby) leavesAChoice(seat model.Seat) bool {
	return !l.needsBothWells(seat) && stage.AnyOnOffer(l.parts.Settings(), l.doing(seat))
}

// start begins a game that so many players pay for. A duel takes the other seat too, and so does a battle that two
// pay for.
func (l *Lobby) start(seat model.Seat, choice play.Choice, format engine.Format, payers int) {
	// The operator may have cleared the credits, or ended free play, meanwhile.
	payment := l.payment(seat, choice.Mode, payers)
	if payment.Credits > l.parts.Till.Credits() {
		l.parts.Out.Sound(model.SoundRefuse)
		l.vacate(seat)
		return
	}
	parts := play.Parts{Ledger: l.parts.Ledger, Tables: l.parts.Tables, Out: l.parts.Out, People: &l.people}
	parts.Preferences, parts.Players = l.preferences(), &l.sittings.players
	l.allowance = newAllowance(model.Ticks(l.parts.Settings().Timers.Pause))
	if format == engine.Battle && payers == model.Seats {
		each := [...]play.Payment{l.payment(model.LeftSeat, choice.Mode, 1), l.payment(model.RightSeat, choice.Mode, 1)}
		for _, game := range play.StartBattleOfTwo(parts, choice, l.parts.Seeds.Next(), each) {
			l.sitDownTo(game)
		}
		return
	}
	seed, partner := l.parts.Seeds.Next(), l.partner(seat, choice.Mode)
	if partner != nil {
		seed = partner.Match.Setup().Seed
	}
	game := play.Start(parts, choice, format, seat, seed, payment)
	if partner != nil {
		play.Pair(partner, game)
	}
	l.sitDownTo(game)
}

func (l *Lobby) finish(seat model.Seat, game *play.Game) {
	game.Save()
	if why, _ := game.CalledOff(); why != wire.InPlay {
		l.sit(seat, stage.NewCalledOff(game))
	} else if game.Terms().Continue && game.Match.CanContinue() && !l.closing() {
		l.sit(seat, stage.NewContinuing(l.situation(seat), game))
	} else {
		l.conclude(game)
	}
}

// conclude moves a saved game's players on to their results.
func (l *Lobby) conclude(game *play.Game) {
	for _, each := range game.Seats() {
		l.sit(each, stage.NewResults(l.situation(each), game, l.parts.Reviewer))
		l.places[each].staysOn, l.places[each].ranked = false, game
	}
	if game.Format() == engine.Duel {
		l.settleDuel(game)
	}
	for _, each := range game.Seats() {
		l.signFor(each)
	}
}

func (l *Lobby) afterResults(seat model.Seat, game *play.Game) {
	switch p := &l.places[seat]; {
	case p.staysOn:
		l.sit(seat, stage.NewChampion(l.situation(seat), game))
	case p.signed:
		l.vacate(seat)
	case p.ranked.Best().Ranked() || p.ranked.PersonalBest(l.RememberedName(seat)).Beaten:
		l.sit(seat, stage.NewNaming(l.situation(seat), p.ranked))
	default:
		l.vacate(seat)
	}
}

func (l *Lobby) sign(seat model.Seat, naming *stage.Naming) {
	l.lastSigned = naming.Game()
	if name := naming.Name(l.parts.Settings()); name != "" {
		l.lastSigned.Sign(name)
		l.memories[seat].last.Name = name
	}
}
