// Package till is the cabinet's side of the money: coins, prices, the credit line, lamps, meters and the lockout.
package till

import (
	"bitfall/arcade/input"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/settings"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// Slot takes coins. Slots count from 1.
type Slot int

// SlotAt is the slot that is wired with a seat's controls. Its credits serve either seat.
func SlotAt(seat model.Seat) Slot { return Slot(seat) + 1 }

// Till turns pulses into credits.
type Till struct {
	ledger   *ledger.Ledger
	settings settings.Source
	out      *model.Outbox
	// prices are those that the ledger has.
	prices model.CoinSettings
	// meters count each slot's pulses, for life. They are read from the books at the first coin.
	meters     [ledger.Slots]int
	metersRead bool
	fed        bool

	credits, parts text.Line
	outputs        outputs
}

// New returns a till that has no prices until ApplyPrices.
func New(l *ledger.Ledger, s settings.Source, out *model.Outbox) *Till {
	return &Till{ledger: l, settings: s, out: out}
}

// ApplyPrices gives the ledger the prices in the settings.
func (t *Till) ApplyPrices() {
	coins := t.settings().Coins
	if coins == t.prices {
		return
	}
	t.prices = coins
	t.ledger.SetPricing(ledger.Pricing{
		FreePlay: coins.FreePlay, SlotUnits: coins.SlotValues, UnitsPerCredit: coins.CoinsPerCredit,
		MaxCredits: coins.MaxCredits,
	})
}

// TakeCoins runs on every tick, before any screen, so that none can miss a pulse.
func (t *Till) TakeCoins(in *input.Frame) {
	t.fed = false
	for seat := range model.AllSeats {
		for range in.Seats[seat].Coins {
			t.takeCoin(SlotAt(seat))
		}
	}
}

func (t *Till) takeCoin(slot Slot) {
	if !t.metersRead {
		t.meters, t.metersRead = t.ledger.Books(ledger.Lifetime).CoinsBySlot, true
	}
	t.ledger.Coin(int(slot))
	t.meters[slot-1]++
	t.fed = true
	t.out.Emit(model.Event{Kind: model.EventCoin, Slot: int(slot), Credits: t.ledger.Credits()})
	t.out.Emit(model.Event{Kind: model.EventMeter, Slot: int(slot), Count: int64(t.meters[slot-1])})
	t.out.Sound(model.SoundCoin)
}

// TakeService gives a credit for each pulse of the service switch.
func (t *Till) TakeService(in *input.Frame) {
	for range in.Service {
		if !t.ledger.ServiceCredit() {
			t.out.Sound(model.SoundRefuse)
			continue
		}
		t.fed = true
		t.out.Emit(model.Event{Kind: model.EventService, Credits: t.ledger.Credits()})
		t.out.Sound(model.SoundCoin)
	}
}

// Fed reports whether a coin or a service credit arrived in this tick.
func (t *Till) Fed() bool { return t.fed }

// Price is the credits that one player's game costs now.
func (t *Till) Price() int {
	if t.settings().Coins.FreePlay {
		return 0
	}
	return 1
}

// Covers reports whether the credits would pay for so many players.
func (t *Till) Covers(players int) bool { return t.ledger.Credits() >= players*t.Price() }

// CreditLine shows money held back by the credit cap too, so that no coin seems lost.
func (t *Till) CreditLine(l *text.Language) string {
	if t.settings().Coins.FreePlay {
		return l.Say("till.free_play")
	}
	b, id := t.ledger.Balance(), text.ID("till.credits")
	held := b.Units / b.UnitsPerCredit
	if held > 0 {
		id = "till.credits_held"
	}
	line := t.credits.Say(l, id, text.Digits("credits", b.Credits), text.Digits("held", held))
	if b.UnitsPerCredit == 1 {
		return line
	}
	return t.parts.Say(l, "till.part_credit", text.Word("credits", line),
		text.Digits("coins", b.Units%b.UnitsPerCredit), text.Digits("price", b.UnitsPerCredit))
}

// Prompt invites a player, by whether there is a credit for one.
func Prompt(canPay bool) text.ID {
	if canPay {
		return "till.press_start"
	}
	return "till.insert_coin"
}
