package showcase

import (
	"time"

	"bitfall/arcade"
	"bitfall/arcade/hours"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/schedule"
	"bitfall/arcade/ledger"
)

// The scenes that show collections from the books.
const (
	collectScene     = "collect"
	collectionsScene = "collections"
	collectionScene  = "collection"
)

// sampleCoin is what a coin is worth in the made-up books.
func sampleCoin(coins arcade.CoinSettings) ledger.Money {
	if !coins.HaveValue() {
		return ledger.Money{Currency: "USD", Amount: 25}
	}
	return coins.Pricing().UnitValue
}

// charging gives a cabinet on free play some prices to show, and leaves a paid one its own.
func charging(s *arcade.Settings) {
	if !s.Coins.FreePlay {
		return
	}
	coin := sampleCoin(s.Coins)
	s.Coins.FreePlay, s.Coins.Currency, s.Coins.CoinValue = false, coin.Currency, int(coin.Amount)
	s.Coins.CoinsPerCredit, s.Coins.Bonus[0] = 2, ledger.Deal{Credits: 3, Units: 4}
}

// menuAt is the page of the operator menu that a path leads to.
func menuAt(name string, prepare func(*arcade.Settings), path ...string) scene {
	return scene{name, arcade.ScreenOperator, false, prepare, func(v *visitor) { v.operate(path...) }}
}

func moneyScenes() []scene {
	title := func(s *arcade.Settings) {
		charging(s)
		s.Attract.Pages = []arcade.Screen{arcade.ScreenTitle}
	}
	happyHour := func(s *arcade.Settings) {
		s.Coins.FreeHours = hours.WeekOf(hours.Range{Days: hours.EveryDay, From: 17 * time.Hour, Until: 19 * time.Hour})
	}
	return []scene{
		{"paidtitle", arcade.ScreenTitle, false, title, func(v *visitor) { v.wait(2 * second) }},
		{"paidselect", arcade.ScreenSelect, false, charging, (*visitor).browse},
		menuAt("price", charging, "price.title"),
		menuAt("coins", charging, "price.title", "coinage.title"),
		menuAt("bonus", charging, "price.title", "bonus.title"),
		menuAt("modeprices", charging, "price.title", "mode_prices.title"),
		menuAt("hours", happyHour, "price.title", "hours.free", "hours"),
		menuAt(collectScene, nil, "books.title", "collect.title"),
		menuAt(collectionsScene, nil, "books.title", "collect.history"),
		menuAt(collectionScene, nil, "books.title", "collect.history", "collect.row"),
		menuAt("clock", nil, "clock.title"),
		menuAt("setclock", nil, "clock.title", "clock.set"),
	}
}

// pay adds the credits for one player's game.
func (v *visitor) pay() {
	if !v.view.Settings.Coins.FreePlay {
		v.tick(input.Frame{Service: max(v.mode.Credits, 1)})
	}
}

// stoppedClock lets the clock's pages be shown. The visitor never sets it.
type stoppedClock struct{}

func (stoppedClock) Check(time.Time) schedule.ClockState { return schedule.ClockState{} }
func (stoppedClock) Set(time.Time)                       {}
func (stoppedClock) Reset()                              {}
func (stoppedClock) Countries() []schedule.Country       { return nil }
