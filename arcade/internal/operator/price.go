package operator

import (
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/text"
)

func price(coins model.CoinSettings) text.Message {
	if coins.FreePlay {
		return text.New("till.free_play")
	}
	return text.New("price.coins", text.Count(coins.CoinsPerCredit))
}

func pricePage(e editor) *menu.Page {
	return &menu.Page{Title: text.New("price.title"), Entries: func() []menu.Entry {
		return []menu.Entry{
			e.toggle("till.free_play", "price.free_play_help", func(s *model.Settings) *bool { return &s.Coins.FreePlay }),
			e.number("price.per_credit", "price.per_credit_help", model.SettingRanges().CoinsPerCredit, menu.Number,
				func(s *model.Settings) *int { return &s.Coins.CoinsPerCredit }),
			e.toggle("price.continue", "price.continue_help", func(s *model.Settings) *bool { return &s.Coins.Continue }),
		}
	}}
}
