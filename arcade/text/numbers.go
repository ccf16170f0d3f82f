package text

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Number writes a quantity with its digits grouped: 1,234,567.
func (l *Language) Number(n int) string {
	var room [32]byte
	return string(l.AppendNumber(room[:0], n))
}

// AppendNumber adds Number(n) to dst.
func (l *Language) AppendNumber(dst []byte, n int) []byte {
	var room [20]byte
	digits := strconv.AppendInt(room[:0], int64(n), 10)
	if n < 0 {
		dst, digits = append(dst, '-'), digits[1:]
	}
	separator := l.orEnglish().wording("number.group", nil)
	for i, digit := range digits {
		if i > 0 && (len(digits)-i)%3 == 0 {
			dst = append(dst, separator...)
		}
		dst = append(dst, digit)
	}
	return dst
}

// Decimal writes a measurement to so many places: 2.50.
func (l *Language) Decimal(value float64, places int) string {
	return strings.Replace(strconv.FormatFloat(value, 'f', places, 64), ".", l.Say("number.decimal"), 1)
}

// separators are the signs in a number.
type separators struct{ group, decimal string }

// separatorsOf finds a locale's by having x/text write a number, which allocates too much to do in a frame.
func separatorsOf(tag string) separators {
	sample := message.NewPrinter(language.Make(tag+"-u-nu-latn")).Sprintf("%.1f", 1234567.5)
	signs := strings.FieldsFunc(sample, unicode.IsDigit)
	if len(signs) < 2 {
		return separators{decimal: "."}
	}
	// A narrow space keeps a long score as short as it is with commas.
	group := strings.ReplaceAll(signs[0], "\u00a0", "\u202f")
	return separators{group: group, decimal: signs[len(signs)-1]}
}
