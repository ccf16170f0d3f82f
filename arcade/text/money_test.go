package text_test

import (
	"testing"

	"bitfall/arcade/text"
)

func TestMoneyHasItsCurrencysDecimals(t *testing.T) {
	for _, c := range []struct {
		amount                 int64
		code, symbol, withCode string
	}{
		{5, "USD", "$0.05", "0.05 USD"},
		{123456, "EUR", "€1,234.56", "1,234.56 EUR"},
		{100, "JPY", "¥100", "100 JPY"},
		{250, "KWD", "0.250 KWD", "0.250 KWD"},
		{250, "IQD", "0.250 IQD", "0.250 IQD"},
		{100000, "IDR", "1,000.00 IDR", "1,000.00 IDR"},
		{50, "ZWG", "0.50 ZWG", "0.50 ZWG"},
		{0, "GBP", "£0.00", "0.00 GBP"},
	} {
		l := text.English()
		symbol, withCode := l.Money(c.amount, c.code, text.WithSymbol), l.Money(c.amount, c.code, text.WithCode)
		if symbol != c.symbol || withCode != c.withCode {
			t.Errorf("%d %s is %q and %q", c.amount, c.code, symbol, withCode)
		}
	}
}

func TestOnlyMoneyIsACurrency(t *testing.T) {
	for _, code := range []string{"", "XXX", "XAU", "usd", "EURO", "ABC"} {
		if _, known := text.Decimals(code); known {
			t.Errorf("%q is a currency", code)
		}
	}
	for _, code := range text.Currencies() {
		if _, known := text.Decimals(code); !known {
			t.Errorf("%s is on offer, and unknown", code)
		}
	}
}
