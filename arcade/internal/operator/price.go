package operator

import (
	"slices"

	"bitfall/arcade/hours"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/internal/till"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// price is what a credit costs.
func price(s *model.Settings) text.Message {
	if s.Coins.FreePlay {
		return text.New("till.free_play")
	}
	return text.Verbatim(till.Worth(s.Language(), s.Coins, s.Coins.CoinsPerCredit))
}

func pricePage(e editor) *menu.Page {
	link := func(label, help text.ID, page func(editor) *menu.Page) menu.Entry {
		return menu.Link(label, help, func() *menu.Page { return page(e) })
	}
	entries := func() []menu.Entry {
		coins := e.Current().Coins
		return []menu.Entry{
			e.toggle("till.free_play", "price.free_play_help", func(s *model.Settings) *bool { return &s.Coins.FreePlay }),
			e.number("price.per_credit", "price.per_credit_help", model.SettingRanges().CoinsPerCredit, menu.Number,
				func(s *model.Settings) *int { return &s.Coins.CoinsPerCredit }),
			e.toggle("price.continue", "price.continue_help", func(s *model.Settings) *bool { return &s.Coins.Continue }),
			link("coinage.title", "coinage.help", coinagePage).Showing(text.Verbatim(coins.Currency)),
			link("bonus.title", "bonus.help", bonusPage).Showing(menu.OnOff(len(coins.Bargains()) > 0)),
			link("mode_prices.title", "mode_prices.help", modePricesPage),
			weekEditor{e, func(s *model.Settings) *hours.Week { return &s.Coins.FreeHours }}.
				link("hours.free", "hours.free_help", nil),
		}
	}
	return &menu.Page{Title: text.New("price.title"), Entries: entries}
}

func bonusPage(e editor) *menu.Page {
	return &menu.Page{Title: text.New("bonus.title"), Entries: func() (entries []menu.Entry) {
		for i, deal := range e.Current().Coins.Bonus {
			entries = append(entries, bonusCoinsEntry(e, i))
			if deal != (ledger.Deal{}) {
				entries = append(entries, bonusCreditsEntry(e, i))
			}
		}
		return entries
	}}
}

// bonusCoinsEntry starts from the price of two credits, and gives a credit more than the coins would buy.
func bonusCoinsEntry(e editor, i int) menu.Entry {
	deal, limit := e.Current().Coins.Bonus[i], model.SettingRanges().Bonus.High
	value := coinsAndWorth(e.Current(), deal.Units)
	if deal.Units == 0 {
		value = menu.OnOff(false)
	}
	entry := e.entry("", "bonus.coins_help", value, func(s *model.Settings, step int) {
		coins := deal.Units + step
		if deal.Units == 0 {
			coins = min(2*s.Coins.CoinsPerCredit, limit)
		}
		s.Coins.Bonus[i] = ledger.Deal{}
		if coins > 0 && coins <= limit {
			s.Coins.Bonus[i] = ledger.Deal{Units: coins, Credits: min(s.Coins.Pricing().CreditsFor(coins)+1, limit)}
		}
	})
	entry.Label = text.New("bonus.coins", text.Digits("number", i+1))
	return entry
}

func bonusCreditsEntry(e editor, i int) menu.Entry {
	coins, help := e.Current().Coins, text.ID("bonus.credits_help")
	if !slices.Contains(coins.Bargains(), coins.Bonus[i]) {
		help = "bonus.no_bargain"
	}
	entry := e.number("", help, model.SettingRanges().Bonus, menu.Number,
		func(s *model.Settings) *int { return &s.Coins.Bonus[i].Credits })
	entry.Label = text.New("bonus.credits", text.Digits("number", i+1))
	return entry
}

func modePricesPage(e editor) *menu.Page {
	return &menu.Page{Title: text.New("mode_prices.title"), Entries: func() (entries []menu.Entry) {
		s := e.Current()
		show := func(credits int) text.Message {
			return withWorth(s, text.New("prices.credits", text.Count(credits)), credits*s.Coins.CoinsPerCredit)
		}
		for _, name := range s.Cabinet.Modes {
			entry := e.number("", "mode_prices.mode_help", model.SettingRanges().ModeCredits, show,
				func(s *model.Settings) *int { return &s.Mode(name).Credits })
			entry.Key, entry.Label = name, modeTitle(s, name)
			entries = append(entries, entry)
		}
		return entries
	}}
}

func coinsAndWorth(s *model.Settings, coins int) text.Message {
	return withWorth(s, text.New("price.coins", text.Count(coins)), coins)
}

// withWorth adds what so many coins come to in money, if they have a value.
func withWorth(s *model.Settings, count text.Message, coins int) text.Message {
	if !s.Coins.HaveValue() {
		return count
	}
	return text.New("coinage.worth",
		text.Phrase("price", count), text.Word("money", till.Worth(s.Language(), s.Coins, coins)))
}
