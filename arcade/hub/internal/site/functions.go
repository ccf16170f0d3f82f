package site

import (
	"fmt"
	"html/template"
	"reflect"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/text"
)

// functions are what a template may call:
//
//	say "id" "name" .Name "count" 3   a message, with its placeholders in pairs; the ID may also be a text.ID
//	render .Message                   a text.Message
//	name .Title                       a built-in name, such as a mode's title, translated
//	number 1234                       1,234
//	decimal 2.5 2                     2.50
//	money .Amount .Currency           an amount in the currency's smallest unit
//	clock .Ticks                      1:23.45
//	date .Time                        the day in figures
//	asset "tv.js"                     the address of a file given to Assets
//	qr .Address "its label"           a QR code, as SVG
//	add 1 2                           3
func (s *Site) functions(l *text.Language) template.FuncMap {
	return template.FuncMap{
		"say":     func(id text.ID, pairs ...reflect.Value) (string, error) { return say(l, id, pairs) },
		"render":  l.Render,
		"name":    l.Name,
		"number":  func(n reflect.Value) string { return l.Number(whole(n)) },
		"decimal": l.Decimal,
		"money":   func(n reflect.Value, code string) string { return l.Money(n.Int(), code, text.WithCode) },
		"clock":   func(ticks int) string { return Clock(l, ticks) },
		"date":    func(t time.Time) string { return l.Date(t.Year(), int(t.Month()), t.Day()) },
		"asset":   s.assets.address,
		"qr":      QR,
		"add":     func(a, b int) int { return a + b },
	}
}

func whole(n reflect.Value) int { return int(n.Convert(reflect.TypeFor[int]()).Int()) }

func say(l *text.Language, id text.ID, pairs []reflect.Value) (string, error) {
	if len(pairs)%2 != 0 {
		return "", fmt.Errorf("%s: a placeholder has no value", id)
	}
	var args []text.Arg
	for i := 0; i < len(pairs); i += 2 {
		name, value := pairs[i].String(), pairs[i+1]
		if message, ok := reflect.TypeAssert[text.Message](value); ok {
			args = append(args, text.Phrase(name, message))
		} else if value.CanInt() || value.CanUint() {
			args = append(args, text.Number(name, whole(value)))
		} else {
			args = append(args, text.Word(name, fmt.Sprint(value)))
		}
	}
	return l.Say(id, args...), nil
}

// Clock writes a length of play, such as 1:23.45.
func Clock(l *text.Language, ticks int) string {
	const second = engine.TicksPerSecond
	hundredths := ticks % second * 100 / second
	return fmt.Sprintf("%d:%02d%s%02d", ticks/second/60, ticks/second%60, l.Say("number.decimal"), hundredths)
}
