package store

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"bitfall/arcade/internal/spreadsheet"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// A moneyLine is an amount in the smallest unit of its currency, which has so many decimals.
type moneyLine struct {
	Currency string `json:"currency"`
	Amount   int64  `json:"amount"`
	Decimals int    `json:"decimals"`
}

type collectionLine struct {
	Number         int               `json:"number"`
	From           time.Time         `json:"from,omitzero"`
	To             time.Time         `json:"to"`
	Coins          int               `json:"coins"`
	CoinsBySlot    [ledger.Slots]int `json:"coins_by_slot"`
	ValuedCoins    int               `json:"valued_coins"`
	Money          []moneyLine       `json:"money"`
	Games          int               `json:"games"`
	ServiceCredits int               `json:"service_credits"`
}

func moneyLines(amounts []ledger.Money) []moneyLine {
	lines := []moneyLine{}
	for _, money := range amounts {
		decimals, _ := text.Decimals(money.Currency)
		lines = append(lines, moneyLine{money.Currency, money.Amount, decimals})
	}
	return lines
}

func collectionLines(all []ledger.Collection, zone *time.Location) []collectionLine {
	lines := []collectionLine{}
	for _, c := range all {
		lines = append(lines, collectionLine{
			Number: c.Number, From: printable(c.From, zone), To: printable(c.To, zone), Coins: c.Coins(),
			CoinsBySlot: c.CoinsBySlot, ValuedCoins: c.ValuedCoins, Money: moneyLines(c.Money), Games: c.Games,
			ServiceCredits: c.ServiceCredits,
		})
	}
	return lines
}

func (m moneyLine) plain() string { return text.PlainAmount(m.Amount, m.Currency) }

// inCurrency is the line of one currency, which is zero if there is none.
func inCurrency(lines []moneyLine, currency string) moneyLine {
	if i := slices.IndexFunc(lines, func(m moneyLine) bool { return m.Currency == currency }); i >= 0 {
		return lines[i]
	}
	return moneyLine{Currency: currency}
}

// printMoney adds to the table of the books.
func printMoney(w io.Writer, period, lifetime spanBooks) {
	for _, ever := range lifetime.Money {
		fmt.Fprintf(w, "Money, %s\t%10s\t%10s\n",
			plain(ever.Currency), inCurrency(period.Money, ever.Currency).plain(), ever.plain())
	}
	if unvalued := lifetime.Coins - lifetime.ValuedCoins; unvalued > 0 && len(lifetime.Money) > 0 {
		fmt.Fprintf(w, "Coins with no value set\t%10d\t%10d\n", period.Coins-period.ValuedCoins, unvalued)
	}
}

func printCollections(w io.Writer, lines []collectionLine) {
	if len(lines) > 0 {
		fmt.Fprint(w, "\nCollection\tFrom\tTo\tCoins\tGames\tMoney\n")
	}
	for _, c := range slices.Backward(lines) {
		from, sums := "the start", []string{}
		if !c.From.IsZero() {
			from = c.From.Format(minuteLayout)
		}
		for _, money := range c.Money {
			sums = append(sums, money.plain()+" "+plain(money.Currency))
		}
		if unvalued := c.Coins - c.ValuedCoins; unvalued > 0 && len(sums) > 0 {
			sums = append(sums, fmt.Sprintf("%d coin(s) with no value set", unvalued))
		}
		fmt.Fprintf(w, "%10d\t%s\t%s\t%5d\t%5d\t%s\n",
			c.Number, from, c.To.Format(minuteLayout), c.Coins, c.Games, strings.Join(sums, " + "))
	}
}

// moneyRows are the CSV's sums of money, whole and by day.
func moneyRows(period, lifetime spanBooks) (rows []row) {
	add := func(section, subject string, recent, ever []moneyLine) {
		for _, money := range ever {
			rows = append(rows, row{
				"section": section, "subject": subject, "item": "money",
				"currency": spreadsheet.AsText(money.Currency),
				"period":   strconv.FormatInt(inCurrency(recent, money.Currency).Amount, 10),
				"lifetime": strconv.FormatInt(money.Amount, 10), "decimals": strconv.Itoa(money.Decimals),
			})
		}
	}
	add("money", "", period.Money, lifetime.Money)
	recent := map[string][]moneyLine{}
	for _, day := range period.Days {
		recent[day.Date] = day.Money
	}
	for _, day := range lifetime.Days {
		add("money_by_day", day.Date, recent[day.Date], day.Money)
	}
	return rows
}

// collectionRows give each figure a row, so that a sum over one item counts nothing twice.
func collectionRows(lines []collectionLine) (rows []row) {
	for _, c := range lines {
		add := func(item string, value int64) row {
			added := row{
				"section": "collection", "subject": strconv.Itoa(c.Number), "item": item,
				"period": strconv.FormatInt(value, 10), "at": c.To.Format(time.RFC3339),
			}
			if !c.From.IsZero() {
				added["from"] = c.From.Format(time.RFC3339)
			}
			rows = append(rows, added)
			return added
		}
		add("coins", int64(c.Coins))
		add("coins_slot_1", int64(c.CoinsBySlot[0]))
		add("coins_slot_2", int64(c.CoinsBySlot[1]))
		add("valued_coins", int64(c.ValuedCoins))
		add("games", int64(c.Games))
		add("service_credits", int64(c.ServiceCredits))
		for _, money := range c.Money {
			added := add("money", money.Amount)
			added["currency"], added["decimals"] = spreadsheet.AsText(money.Currency), strconv.Itoa(money.Decimals)
		}
	}
	return rows
}
