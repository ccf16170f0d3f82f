package config

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bitfall/arcade"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
	"bitfall/config/lenient"
)

func coinsTable(c *arcade.CoinSettings) table {
	ranges := arcade.SettingRanges()
	return table{path: "coins", help: "The price of play.", keys: []key{
		{"free_play", toggle(&c.FreePlay), "Whether games start without credits."},
		{"coins_per_credit", wholeIn(&c.CoinsPerCredit, ranges.CoinsPerCredit),
			"A game costs each player one credit, unless its mode says otherwise."},
		{"slot_values", row(c.SlotValues[:], ranges.SlotValue.Low, ranges.SlotValue.High),
			"The coins that one pulse of each slot counts for."},
		{"max_credits", wholeIn(&c.MaxCredits, ranges.MaxCredits),
			"The coin lockout closes here. A coin that gets past it still counts."},
		{"continue", toggle(&c.Continue), "Offer to carry on a lost game, for its price again."},
		{"currency", currencyCode(&c.Currency), "With coin_value, shows prices and keeps the books in money."},
		{"coin_value", coinValue(&c.CoinValue), "What one coin is worth, in the currency's smallest unit: 25 for a quarter."},
		{"bonus", deals(&c.Bonus), "Credits for coins that go in with no game paid for between them."},
		{"free_hours", week(&c.FreeHours), "When a paid cabinet gives free play."},
	}}
}

func modeCredits(m *arcade.Mode) field {
	return wholeIn(&m.Credits, arcade.SettingRanges().ModeCredits)
}

func currencyCode(target *string) field {
	const allowed = `an ISO 4217 code such as "USD" or "EUR", or "" for none`
	return field{
		read: store(target, func(n *lenient.Node) (string, problems) {
			code := strings.ToUpper(strings.TrimSpace(n.Text))
			if _, known := text.Decimals(code); n.Kind != lenient.Scalar || !known && code != "" {
				return "", refuseValue(n, "is no currency", allowed)
			}
			return code, nil
		}),
		literal: func() string { return lenient.Quote(*target) },
		allowed: allowed,
		shape:   schema{Type: "string", Pattern: "^([A-Za-z]{3})?$"},
	}
}

// coinValue refuses 1.00 too: it is a whole number, but whoever wrote it meant 100.
func coinValue(target *int) field {
	f := wholeIn(target, arcade.SettingRanges().CoinValue)
	readWhole := f.read
	f.read = func(n *lenient.Node) problems {
		if strings.ContainsAny(n.Text, ".,") {
			return refuseValue(n, "is not in the smallest unit", "a whole number of cents, pence or yen, such as 100 for 1.00")
		}
		return readWhole(n)
	}
	return f
}

func dealLiteral(deal ledger.Deal) string {
	return lenient.Quote(fmt.Sprintf("%d for %d", deal.Credits, deal.Units))
}

func deals(target *[ledger.MaxDeals]ledger.Deal) field {
	limit := arcade.SettingRanges().Bonus.High
	allowed := fmt.Sprintf(`a list of up to %d prices such as "3 for 2", which is 3 credits for 2 coins`, len(target))
	one := func(n *lenient.Node) (deal ledger.Deal, bad problems) {
		parts := regexp.MustCompile(`(?i)^\s*(\d+)\s*(?:credits?|games?|plays?)?\s*for\s*(\d+)\s*(?:coins?)?\s*$`).
			FindStringSubmatch(n.Text)
		if parts == nil {
			return deal, refuseValue(n, "is no bonus price", allowed)
		}
		deal.Credits, _ = strconv.Atoi(parts[1]) // too many digits give the largest int
		deal.Units, _ = strconv.Atoi(parts[2])
		if min(deal.Credits, deal.Units) < 1 || max(deal.Credits, deal.Units) > limit {
			return deal, refuseValue(n, "is out of range", fmt.Sprintf("numbers from 1 to %d", limit))
		}
		return deal, nil
	}
	return field{
		read: store(target, func(n *lenient.Node) (all [ledger.MaxDeals]ledger.Deal, bad problems) {
			list, bad := eachUpTo(len(all), n, n.Words(), allowed, one)
			copy(all[:], list)
			return all, bad
		}),
		literal: func() string { return listLiteral(dealsInUse(*target), dealLiteral) },
		allowed: allowed,
		shape:   schema{Type: "array", Items: &schema{Type: "string"}, MaxItems: len(target)},
	}
}

func dealsInUse(all [ledger.MaxDeals]ledger.Deal) []ledger.Deal {
	return slices.DeleteFunc(all[:], func(deal ledger.Deal) bool { return deal == ledger.Deal{} })
}

// eachUpTo is each, for the items of a list that may be no longer than limit.
func eachUpTo[T any](
	limit int, list *lenient.Node, items []*lenient.Node, allowed string, parse func(*lenient.Node) (T, problems),
) ([]T, problems) {
	if len(items) > limit {
		return nil, refuse(list, fmt.Sprintf("the list's length is %d", len(items)), "use "+allowed)
	}
	return each(items, parse)
}

// moneyNotes names the keys that do nothing as they stand.
func moneyNotes(c arcade.CoinSettings) (notes []string) {
	if !c.HaveValue() && (c.Currency != "" || c.CoinValue > 0) {
		notes = append(notes, "no money is counted until both currency and coin_value are set under [coins]")
	}
	for _, deal := range dealsInUse(c.Bonus) {
		if !slices.Contains(c.Bargains(), deal) {
			notes = append(notes, fmt.Sprintf("bonus %s does nothing: %d coin(s) buy as many credits without it",
				dealLiteral(deal), deal.Units))
		}
	}
	if c.FreePlay && len(c.FreeHours.Ranges()) > 0 {
		notes = append(notes, "free_hours does nothing while play is always free; set free_play = false under [coins]")
	}
	return notes
}
