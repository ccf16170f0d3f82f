package lobby

import (
	"bitfall/arcade/internal/lobby/stage"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
)

// Credits are spent only when play begins. Until then, this file keeps one seat from spending what the other needs.

// price is what a seat pays for a mode. An offer made in free-play hours stands when they end.
func (l *Lobby) price(seat model.Seat, mode *model.Mode) int {
	if l.places[seat].offeredFree {
		return 0
	}
	return l.parts.Till.Price(mode)
}

// cheapest is the least that a seat can play for. Versus is not on offer beside a game.
func (l *Lobby) cheapest(seat model.Seat) int {
	if l.places[seat].offeredFree {
		return 0
	}
	return l.parts.Till.Cheapest(l.doing(seat.Other()) == model.StagePlaying)
}

// promised is what a newcomer or a continue must leave for a seat that is choosing: the highlighted mode's price if
// that is on the machine, and else the cheapest.
func (l *Lobby) promised(seat model.Seat) int {
	choosing, ok := l.places[seat].stage.(interface{ Choice() play.Choice })
	if !ok {
		return 0
	}
	if mode := choosing.Choice().Mode; mode != nil && l.price(seat, mode) <= l.parts.Till.Credits() {
		return l.price(seat, mode)
	}
	return l.cheapest(seat)
}

// budget is the credits that a seat may spend. Of two who are choosing, the first to decide must leave the other
// enough for the cheapest game.
func (l *Lobby) budget(seat model.Seat) int {
	credits, other := l.parts.Till.Credits(), seat.Other()
	rival, choosing := l.places[other].stage.(*stage.Choosing)
	if !choosing || l.doing(seat) != model.StageChoosing {
		return max(credits-l.promised(other), 0)
	}
	kept := l.cheapest(other)
	if rival.Decided() {
		kept = l.promised(other)
	}
	// The operator may have taken credits away. What is left goes to whoever is first.
	return max(credits-kept, min(credits, l.cheapest(seat)))
}

// canPay reports whether someone at an empty seat could pay to join: for a challenge if one is open, or for any game.
func (l *Lobby) canPay() bool {
	seat := model.LeftSeat
	if l.Taken(seat) {
		seat = seat.Other()
	}
	if choice, open := l.openToChallenge(seat.Other()); open {
		return l.budget(seat) >= l.price(seat, choice.Mode)
	}
	return l.budget(seat) >= l.cheapest(seat)
}

// payment is what a game costs so many payers: nobody, the seat, or both seats.
func (l *Lobby) payment(seat model.Seat, mode *model.Mode, payers int) play.Payment {
	payment, seats := play.Payment{Terms: l.parts.Settings().Coins}, [...]model.Seat{seat, seat.Other()}
	for _, payer := range seats[:payers] {
		payment.Credits += l.price(payer, mode)
	}
	return payment
}

func (l *Lobby) purse(seat model.Seat) stage.Purse {
	return stage.Purse{Till: l.parts.Till, Credits: l.budget(seat), OfferedFree: l.places[seat].offeredFree}
}
