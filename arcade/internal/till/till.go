// Package till is the cabinet's side of the money: coins, prices, the credit line, lamps, meters and the lockout.
package till

import (
	"bitfall/arcade/input"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/schedule"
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
	schedule *schedule.Schedule
	prices   tariff
	// applied is the pricing that the ledger has.
	applied ledger.Pricing
	// meters count each slot's pulses, for life. They are read from the books at the first coin.
	meters     [ledger.Slots]int
	metersRead bool
	fed        bool

	credits, parts, free text.Line
	outputs              outputs
}

// New returns a till that has no prices until ApplyPrices.
func New(l *ledger.Ledger, s settings.Source, when *schedule.Schedule, out *model.Outbox) *Till {
	return &Till{ledger: l, settings: s, schedule: when, out: out}
}

// ApplyPrices gives the ledger the prices of the moment.
func (t *Till) ApplyPrices() {
	pricing := t.tariff().pricing
	pricing.FreePlay = t.Free()
	if pricing != t.applied {
		t.applied = pricing
		t.ledger.SetPricing(pricing)
	}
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

// CreditLine shows money held back by the credit cap, and credits that wait out free-play hours, so that no coin
// seems lost.
func (t *Till) CreditLine(l *text.Language) string {
	switch b := t.ledger.Balance(); {
	case !t.Free():
		return t.balanceLine(l)
	case t.FreeHours() && b.Credits+b.Units > 0:
		return t.free.Say(l, "prices.free_with_credits", text.Word("credits", t.balanceLine(l)))
	default:
		return l.Say("till.free_play")
	}
}

func (t *Till) balanceLine(l *text.Language) string {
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
