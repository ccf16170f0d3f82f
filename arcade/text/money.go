package text

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/currency"
)

// MoneyStyle says how an amount names its currency.
type MoneyStyle uint8

const (
	// WithSymbol is for players, who know which dollar is theirs. A currency with no symbol in the fonts has its code.
	WithSymbol MoneyStyle = iota
	// WithCode is for books, in which two currencies may meet.
	WithCode
)

// Money writes an amount, given in the smallest unit of an ISO 4217 currency: $1.50, or 1.50 USD.
func (l *Language) Money(amount int64, code string, style MoneyStyle) string {
	whole, fraction, hasFraction := strings.Cut(PlainAmount(amount, code), ".")
	if n, err := strconv.Atoi(whole); err == nil && n != 0 {
		whole = l.Number(n)
	}
	if hasFraction {
		whole += l.Say("number.decimal") + fraction
	}
	if unit, err := currency.ParseISO(code); err == nil && style == WithSymbol {
		symbol := fmt.Sprint(currency.NarrowSymbol(unit))
		if slices.Contains([]string{"$", "€", "£", "¥", "₩", "R$"}, symbol) {
			return l.Say("money.with_symbol", Word("amount", whole), Word("symbol", symbol))
		}
	}
	return l.Say("money.with_code", Word("amount", whole), Word("code", code))
}

// PlainAmount writes an amount for a program or a spreadsheet: 1234.50.
func PlainAmount(amount int64, code string) string {
	decimals, _ := Decimals(code)
	digits, negative := strings.CutPrefix(strconv.FormatInt(amount, 10), "-")
	if decimals > 0 {
		digits = strings.Repeat("0", max(decimals+1-len(digits), 0)) + digits
		digits = digits[:len(digits)-decimals] + "." + digits[len(digits)-decimals:]
	}
	if negative {
		return "-" + digits
	}
	return digits
}

// The currency package has the figures of CLDR 32, from 2017. CLDR drops the decimals that are rare in daily use,
// where ISO 4217 keeps them.
const (
	newerCurrencies = "MRU SLE VED VES XCG ZWG"
	twoDecimals     = "AFN ALL AMD COP GYD IDR IRR KPW LAK LBP MGA MMK MNT MUR PKR RSD SLL SOS SYP TZS UZS YER"
	notMoney        = "XAG XAU XBA XBB XBC XBD XDR XPD XPT XSU XTS XUA XXX"
)

// Decimals returns the decimal places that ISO 4217 gives a currency, if the code, in capitals, is one.
func Decimals(code string) (decimals int, known bool) {
	among := func(codes string) bool { return slices.Contains(strings.Fields(codes), code) }
	unit, err := currency.ParseISO(code)
	switch {
	case among(newerCurrencies) || among(twoDecimals):
		return 2, true
	case code == "IQD":
		return 3, true
	case err != nil || unit.String() != code || among(notMoney):
		return 0, false
	default:
		decimals, _ = currency.Standard.Rounding(unit)
		return decimals, true
	}
}

// Currencies lists the codes of the currencies in use, in order.
func Currencies() []string {
	codes := strings.Fields(newerCurrencies)
	for all := currency.Query(); all.Next(); {
		codes = append(codes, all.Unit().String())
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}
