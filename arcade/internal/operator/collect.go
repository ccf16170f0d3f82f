package operator

import (
	"slices"
	"time"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// takings is the period so far, in a line: money if all of it was counted as money, and else coins.
func (b books) takings() text.Message {
	period := b.ledger.Books(ledger.Period)
	if len(period.Money) == 0 || period.ValuedCoins != period.Coins {
		return text.New("books.period_coins", text.Count(period.Coins))
	}
	return text.New("collect.this_period", text.Phrase("money", b.sum(period.Money)))
}

// sum keeps each currency apart.
func (b books) sum(amounts []ledger.Money) (sum text.Message) {
	for _, money := range amounts {
		more := text.Verbatim(b.settings().Language().Money(money.Amount, money.Currency, text.WithCode))
		if !sum.IsZero() {
			more = text.New("collect.sum", text.Phrase("money", sum), text.Phrase("more", more))
		}
		sum = more
	}
	return sum
}

// moneyFacts has a line for each currency, and one for any coins that are in none of them.
func (b books) moneyFacts(takings ledger.Takings, coins int) (entries []menu.Entry) {
	for i := range takings.Money {
		entries = append(entries, menu.Fact("collect.money", b.sum(takings.Money[i:i+1])))
	}
	if unvalued := coins - takings.ValuedCoins; unvalued > 0 && len(takings.Money) > 0 {
		entries = append(entries, menu.Fact("collect.unvalued", menu.Number(unvalued)))
	}
	return entries
}

func slotFacts(coinsBySlot [ledger.Slots]int) (entries []menu.Entry) {
	for i, coins := range coinsBySlot {
		label := text.New("books.slot", text.Digits("slot", i+1))
		entries = append(entries, menu.Entry{Label: label, Value: menu.Number(coins)})
	}
	return entries
}

// collectPage shows what should be in the cash box, with the cursor on the way back.
func (b books) collectPage() *menu.Page {
	confirm := menu.Action("collect.yes", "collect.yes_help", func() menu.Outcome {
		return menu.Outcome{Back: true, Open: b.collectionPage(b.ledger.Collect()), Report: text.New("menu.done")}
	})
	return &menu.Page{
		Title: text.New("collect.title"), Cursor: 1,
		Entries: func() []menu.Entry { return []menu.Entry{confirm} },
		Decorate: func(l *text.Language, m *model.Menu) {
			m.Text, m.Warnings = l.Render(b.takings()), clockWarnings(l, b.schedule)
		},
	}
}

func (b books) historyPage() *menu.Page {
	return &menu.Page{Title: text.New("collect.history"), Entries: func() (entries []menu.Entry) {
		for _, kept := range slices.Backward(b.ledger.Collections()) {
			value := text.New("price.coins", text.Count(kept.Coins()))
			if len(kept.Money) > 0 && kept.ValuedCoins == kept.Coins() {
				value = b.sum(kept.Money)
			}
			closed := date(b.local(kept.To))
			entries = append(entries, menu.Entry{
				Label: text.New("collect.row", text.Digits("number", kept.Number), text.Phrase("date", closed)), Value: value,
				Run: menu.Opens(func() *menu.Page { return b.collectionPage(kept) }),
			})
		}
		return entries
	}}
}

func (b books) collectionPage(kept ledger.Collection) *menu.Page {
	title := text.New("collect.numbered", text.Digits("number", kept.Number))
	return &menu.Page{Title: title, Entries: func() []menu.Entry {
		from := text.New("collect.start")
		if !kept.From.IsZero() {
			from = dateAndTime(b.local(kept.From))
		}
		return slices.Concat(b.moneyFacts(kept.Takings, kept.Coins()), slotFacts(kept.CoinsBySlot), []menu.Entry{
			menu.Fact("books.games", menu.Number(kept.Games)),
			menu.Fact("books.service", menu.Number(kept.ServiceCredits)),
			menu.Fact("collect.from", from),
			menu.Fact("collect.to", dateAndTime(b.local(kept.To))),
		})
	}}
}

func (b books) local(t time.Time) time.Time { return t.In(b.ledger.Now().Location()) }
