package players

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/wire"
)

// A NameFault is why a name will not do.
type NameFault uint8

// The faults.
const (
	NameEmpty NameFault = iota
	NameTooLong
	// NameUnprintable has a character that a cabinet could not show, such as an emoji.
	NameUnprintable
	NameBlocked
)

func (f NameFault) Error() string {
	return "the name " + [...]string{"is empty", "is too long", "has a sign that cannot be shown", "is blocked"}[f]
}

// mostMarks is as many accents as any script puts on a letter. More would pile up over other rows.
const mostMarks = 3

// CleanName tidies a name as it was typed, or gives a NameFault.
func CleanName(typed string) (string, error) {
	// Phones curl apostrophes, and what is pasted can hold invisible marks that would reorder a whole line.
	visible := strings.Map(func(r rune) rune {
		switch {
		case r == '’' || r == '‘':
			return '\''
		case unicode.In(r, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector):
			return -1
		default:
			return r
		}
	}, norm.NFKC.String(typed))
	name := strings.Join(strings.Fields(visible), " ")
	switch {
	case !printable(name):
		return "", NameUnprintable
	case !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }):
		return "", NameEmpty
	case utf8.RuneCountInString(name) > wire.MaxPlayerName:
		return "", NameTooLong
	case scores.Obscene(name):
		return "", NameBlocked
	default:
		return name, nil
	}
}

func printable(name string) bool {
	marks := 0
	for _, r := range name {
		if marks++; !unicode.IsMark(r) {
			marks = 0
		}
		sign := ' ' <= r && r <= '~' || r == '·' || r == '・'
		if marks > mostMarks || !sign && !unicode.In(r, unicode.L, unicode.M, unicode.Nd) {
			return false
		}
	}
	return true
}
