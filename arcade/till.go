package arcade

import (
	"fmt"

	"bitfall/arcade/ledger"
)

// till is the cabinet's side of the money: the credit line, the meters and the lockout.
type till struct {
	// prices are those that the ledger has.
	prices CoinSettings
	// line was made for shown, so that it is not made again on every tick.
	line  string
	shown ledger.Balance
	// meters count each slot's pulses, for life. They are read from the books at the first coin.
	meters     [ledger.Slots]int
	metersRead bool
	lockout    bool
	// fed says that a coin or service credit arrived this tick.
	fed bool
}

// applyPrices waits for the operator menu to close: scrolling through a low price would turn part credits into whole ones.
func (c *Cabinet) applyPrices() {
	if coins := c.settings.Coins; coins != c.till.prices && !c.inOperatorMenu() {
		c.till.prices = coins
		c.ledger.SetPricing(ledger.Pricing{
			FreePlay: coins.FreePlay, SlotUnits: coins.SlotValues, UnitsPerCredit: coins.CoinsPerCredit, MaxCredits: coins.MaxCredits,
		})
	}
}

// takeCoins runs before every state, so that no screen can miss a pulse.
func (c *Cabinet) takeCoins() {
	c.till.fed = false
	for seat := range c.in.Seats {
		for range c.in.Seats[seat].Coins {
			c.takeCoin(seat + 1)
		}
	}
	// In the operator menu the service switch moves the cursor.
	if c.inOperatorMenu() {
		return
	}
	for range c.in.Service {
		if !c.ledger.ServiceCredit() {
			c.sound(SoundRefuse)
			continue
		}
		c.till.fed = true
		c.emit(Event{Kind: EventService, Credits: c.ledger.Credits()})
		c.sound(SoundCoin)
	}
}

func (c *Cabinet) takeCoin(slot int) {
	t := &c.till
	if !t.metersRead {
		t.meters, t.metersRead = c.ledger.Books(ledger.Lifetime).CoinsBySlot, true
	}
	c.ledger.Coin(slot)
	t.meters[slot-1]++
	t.fed = true
	c.emit(Event{Kind: EventCoin, Slot: slot, Credits: c.ledger.Credits()})
	c.emit(Event{Kind: EventMeter, Slot: slot, Count: int64(t.meters[slot-1])})
	c.sound(SoundCoin)
}

// price is the credits that one player's game costs now.
func (c *Cabinet) price() int {
	if c.settings.Coins.FreePlay {
		return 0
	}
	return 1
}

// spareCredits are those not promised to a player who is still choosing.
func (c *Cabinet) spareCredits() int {
	spare := c.ledger.Credits()
	if c.visit != nil {
		spare -= c.visit.promised(c.price())
	}
	return max(spare, 0)
}

func (c *Cabinet) canJoin(seat int) bool {
	return seat < c.settings.Cabinet.Players && c.spareCredits() >= c.price()
}

func (t *till) show(c *Cabinet, v *View) {
	v.Prompt = "PRESS START"
	if !c.canJoin(0) {
		v.Prompt = "INSERT COIN"
	}
	if c.settings.Coins.FreePlay {
		v.Credits = "FREE PLAY"
		return
	}
	if balance := c.ledger.Balance(); t.line == "" || balance != t.shown {
		t.line, t.shown = creditLine(balance), balance
	}
	v.Credits = t.line
}

// creditLine shows money held back by the credit cap too, so that no coin seems lost.
func creditLine(b ledger.Balance) string {
	line := fmt.Sprintf("CREDITS %d", b.Credits)
	if held := b.Units / b.UnitsPerCredit; held > 0 {
		line += fmt.Sprintf(" +%d", held)
	}
	if b.UnitsPerCredit > 1 {
		line += fmt.Sprintf("  COINS %d/%d", b.Units%b.UnitsPerCredit, b.UnitsPerCredit)
	}
	return line
}

func (t *till) signalLockout(c *Cabinet, first bool) {
	if on := c.ledger.Lockout(); first || on != t.lockout {
		t.lockout = on
		c.emit(Event{Kind: EventLockout, On: on})
	}
}
