package text

import "fmt"

// Date writes a day in figures, in the language's order.
func (l *Language) Date(year, month, day int) string { return l.Render(Date(year, month, day)) }

// Date is a day in figures, in a language that is not yet known.
func Date(year, month, day int) Message {
	padded := func(name string, n int) Arg { return Word(name, fmt.Sprintf("%02d", n)) }
	return New("date.figures", Digits("year", year), padded("month", month), padded("day", day))
}
