package text

import (
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// Pseudo is English respelled in Cyrillic letters. Any Latin letter on a screen shown in it has missed the catalogue.
func Pseudo() *Language {
	messages := catalogue{}
	for id, original := range English().messages {
		respelled := forms{other: respell(original.other), plural: map[plural.Form]string{}}
		for form, wording := range original.plural {
			respelled.plural[form] = respell(wording)
		}
		messages[id] = respelled
	}
	return translation(language.English, messages)
}

func respell(wording string) string {
	const smallA, capitalA = 'а', 'А'
	inPlaceholder := false
	return strings.Map(func(r rune) rune {
		switch {
		case r == '{' || r == '}':
			inPlaceholder = r == '{'
		case inPlaceholder:
		case 'a' <= r && r <= 'z':
			return smallA + r - 'a'
		case 'A' <= r && r <= 'Z':
			return capitalA + r - 'A'
		}
		return r
	}, wording)
}
