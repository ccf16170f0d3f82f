package till

import (
	"cmp"
	"slices"
	"time"

	"bitfall/arcade/hours"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// Free reports whether a game costs nothing now.
func (t *Till) Free() bool { return t.settings().Coins.FreePlay || t.FreeHours() }

// FreeHours reports whether that is only for the hour.
func (t *Till) FreeHours() bool { return t.schedule.Free() }

// Credits are those on the machine.
func (t *Till) Credits() int { return t.ledger.Credits() }

// Price is the credits that one player's game or continue costs now. The mode may be from earlier settings.
func (t *Till) Price(mode *model.Mode) int {
	if t.Free() {
		return 0
	}
	return creditsFor(cmp.Or(t.settings().Mode(mode.Name), mode))
}

func creditsFor(mode *model.Mode) int { return max(mode.Credits, 1) }

// Cheapest is the least that a game costs now. With soloFirst, versus modes count only if there are no others.
func (t *Till) Cheapest(soloFirst bool) int {
	if t.Free() {
		return 0
	}
	if prices := t.tariff(); soloFirst && prices.cheapestSolo > 0 {
		return prices.cheapestSolo
	}
	return t.tariff().cheapest
}

// CanPlay reports whether the credits would pay for some game.
func (t *Till) CanPlay() bool { return t.Credits() >= t.Cheapest(false) }

// A tariff is what one set of settings says about prices. Its wording is made once, as a frame may not allocate.
type tariff struct {
	settings *model.Settings
	// These are the credits of the modes on offer. cheapestSolo is 0 if all are versus modes.
	cheapest, cheapestSolo, dearest int
	pricing                         ledger.Pricing

	tags  map[tagKey]string
	lists map[listKey][]string
}

type tagKey struct {
	language *text.Language
	credits  int
}

type listKey struct {
	language *text.Language
	free     bool
	until    time.Duration
}

func (t *Till) tariff() *tariff {
	if s := t.settings(); s != t.prices.settings {
		t.prices = newTariff(s)
	}
	return &t.prices
}

func newTariff(s *model.Settings) tariff {
	t := tariff{settings: s, tags: map[tagKey]string{}, lists: map[listKey][]string{}}
	for i := range s.Modes {
		mode := &s.Modes[i]
		if !slices.Contains(s.Cabinet.Modes, mode.Name) {
			continue
		}
		credits := creditsFor(mode)
		t.cheapest, t.dearest = min(cmp.Or(t.cheapest, credits), credits), max(t.dearest, credits)
		if mode.Rules.Versus == nil {
			t.cheapestSolo = min(cmp.Or(t.cheapestSolo, credits), credits)
		}
	}
	t.pricing = s.Coins.Pricing()
	if t.pricing.MaxCredits > 0 { // or the lockout would close before the dearest game was paid for
		t.pricing.MaxCredits = max(t.pricing.MaxCredits, t.dearest)
	}
	return t
}

// Tag words a price in credits, to stand beside a mode: in money, if coins have a value.
func (t *Till) Tag(l *text.Language, credits int) string {
	prices, key := t.tariff(), tagKey{l, credits}
	tag, made := prices.tags[key]
	if made {
		return tag
	}
	switch coins := prices.settings.Coins; {
	case credits == 0:
		tag = l.Say("prices.free")
	case coins.HaveValue():
		tag = Worth(l, coins, credits*coins.CoinsPerCredit)
	default:
		tag = l.Say("prices.credits", text.Count(credits))
	}
	prices.tags[key] = tag
	return tag
}

// PriceList is what the attract show says of the price, a line each, read-only. In free play it is empty.
func (t *Till) PriceList(l *text.Language) []string {
	prices, key := t.tariff(), listKey{language: l, free: t.FreeHours()}
	if prices.settings.Coins.FreePlay {
		return nil
	}
	if key.free {
		var soon bool
		if key.until, soon = t.schedule.FreeUntil(); !soon {
			return nil
		}
	}
	list, made := prices.lists[key]
	switch {
	case made:
		return list
	case key.free:
		list = []string{l.Say("prices.free_until", text.Word("time", hours.FormatTime(key.until)))}
	default:
		list = prices.offers(l)
	}
	prices.lists[key] = list
	return list
}

// offers words the plain price and then each bonus price. It speaks of games while every game costs one credit.
func (t *tariff) offers(l *text.Language) (lines []string) {
	coins, id := t.settings.Coins, text.ID("prices.games_for")
	if t.dearest > 1 {
		id = "prices.credits_for"
	}
	deals := append([]ledger.Deal{{Credits: 1, Units: coins.CoinsPerCredit}}, coins.Bargains()...)
	for _, deal := range deals {
		lines = append(lines, l.Say(id, text.Count(deal.Credits), text.Word("price", Worth(l, coins, deal.Units))))
	}
	return lines
}

// Worth words so many coins: as money, if they have a value.
func Worth(l *text.Language, settings model.CoinSettings, coins int) string {
	if !settings.HaveValue() {
		return l.Say("price.coins", text.Count(coins))
	}
	return l.Money(int64(coins)*int64(settings.CoinValue), settings.Currency, text.WithSymbol)
}
