package operator

import (
	"slices"
	"strings"
	"time"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/internal/till"
	"bitfall/arcade/text"
)

// commonCurrencies are offered without a search.
const commonCurrencies = "USD EUR GBP JPY CAD AUD"

// coinagePage says what the coins are.
func coinagePage(e editor) *menu.Page {
	return &menu.Page{Title: text.New("coinage.title"), Entries: func() []menu.Entry {
		s, ranges := e.Current(), model.SettingRanges()
		entries := []menu.Entry{
			menu.Link("coinage.currency", "coinage.currency_help", func() *menu.Page { return currencyPage(e) }).
				Showing(currencyName(s.Coins.Currency)),
			coinValueEntry(e),
		}
		show := func(coins int) text.Message { return coinsAndWorth(s, coins) }
		for i := range s.Coins.SlotValues {
			entry := e.number("", "coinage.slot_help", ranges.SlotValue, show,
				func(s *model.Settings) *int { return &s.Coins.SlotValues[i] })
			entry.Label = text.New("coinage.slot", text.Digits("slot", i+1))
			entries = append(entries, entry)
		}
		return append(entries, e.number("coinage.most", "coinage.most_help", ranges.MaxCredits, menu.Number,
			func(s *model.Settings) *int { return &s.Coins.MaxCredits }), coinGapEntry(e))
	}}
}

// coinGapEntry offers the usual gaps, and any other that the config has.
func coinGapEntry(e editor) menu.Entry {
	current := int(e.Current().Controls.CoinDebounce.Milliseconds())
	gaps := slices.Compact(slices.Sorted(slices.Values([]int{10, 20, 50, 100, 200, current})))
	var names []text.Message
	for _, gap := range gaps {
		names = append(names, text.New("coinage.milliseconds", text.Count(gap)))
	}
	return e.oneOf("coinage.gap", "coinage.gap_help", names, slices.Index(gaps, current),
		func(s *model.Settings, chosen int) {
			s.Controls.CoinDebounce = time.Duration(gaps[chosen]) * time.Millisecond
		})
}

func currencyName(code string) text.Message {
	if code == "" {
		return text.New("coinage.none")
	}
	return text.Verbatim(code)
}

func currencyPage(e editor) *menu.Page {
	// depth is how many pages stand between the entry and the coins' page.
	choice := func(code string, depth int) menu.Entry {
		return menu.Entry{Key: code, Label: currencyName(code), Run: func() menu.Outcome {
			e.Edit(func(s *model.Settings) { s.Coins.Currency = code })
			return menu.Outcome{Back: true, Further: depth}
		}}
	}
	others := func() *menu.Page {
		return indexPage("coinage.currency", func() (entries []menu.Entry) {
			for _, code := range text.Currencies() {
				entries = append(entries, choice(code, 2))
			}
			return entries
		})
	}
	return &menu.Page{Title: text.New("coinage.currency"), Entries: func() (entries []menu.Entry) {
		for _, code := range strings.Fields(commonCurrencies) {
			entries = append(entries, choice(code, 0))
		}
		return append(entries, menu.Link("coinage.others", "", others), choice("", 0))
	}}
}

func coinValueEntry(e editor) menu.Entry {
	s, value := e.Current(), text.New("coinage.not_set")
	if s.Coins.HaveValue() {
		value = text.Verbatim(till.Worth(s.Language(), s.Coins, 1))
	}
	entry := e.entry("coinage.value", "coinage.value_help", value, func(s *model.Settings, step int) {
		s.Coins.CoinValue = nextCoinValue(s.Coins.CoinValue, step)
	})
	if s.Coins.Currency == "" {
		entry.Help, entry.Adjust = text.New("coinage.needs_currency"), nil
	}
	return entry
}

// nextCoinValue goes by 1 to 5, by 5 to 200, by 50 to 2,000 and so on, and round at the ends.
func nextCoinValue(value, step int) int {
	limit := model.SettingRanges().CoinValue.High
	switch {
	case step > 0 && value >= limit:
		return 0
	case step < 0 && value <= 0:
		return limit
	case step < 0:
		value--
	}
	stride := 1
	if value >= 5 {
		for stride = 5; value >= 40*stride; {
			stride *= 10
		}
	}
	return (value/stride + max(step, 0)) * stride
}
