package players

import (
	"errors"
	"testing"

	"bitfall/arcade/internal/scores"
)

func TestCleanName(t *testing.T) {
	for typed, want := range map[string]string{
		"\u00a0 Ada \t L\n": "Ada L", "O’Neil": "O'Neil", "Zoe\u0308": "Zoë", "ＡＢＣ": "ABC", "A\u202eB\u200bC": "ABC",
		"太郎": "太郎", "अमित": "अमित", "<b>=1+1": "<b>=1+1", "Yoshito": "Yoshito", "ÅÅÅÅÅÅÅÅÅÅÅÅ": "ÅÅÅÅÅÅÅÅÅÅÅÅ",
	} {
		if got, err := CleanName(typed); got != want || err != nil {
			t.Errorf("%q gave %q, %v", typed, got, err)
		}
	}
	for typed, want := range map[string]NameFault{
		"": NameEmpty, "---": NameEmpty, "\u3164": NameEmpty, "thirteen long": NameTooLong, "a\x00b": NameUnprintable,
		"a\xffb": NameUnprintable, "x\u0301\u0301\u0301\u0301": NameUnprintable, "Mr 5hithead": NameBlocked,
		"f.u.c.k": NameBlocked,
	} {
		if got, err := CleanName(typed); !errors.Is(err, want) {
			t.Errorf("%q gave %q, %v, want %v", typed, got, err, want)
		}
	}
}

func TestANameIsBlockedByItsWordsAndItsInitialsNeverAre(t *testing.T) {
	blocked := []string{"ASS", "TIT"}
	for name, want := range map[string]bool{"a s s": true, "Big Ä55": true, "Cassie": false, "Titus": false} {
		if got := scores.NameBlocked(blocked, name); got != want {
			t.Errorf("%q: blocked is %v", name, got)
		}
	}
	for name, want := range map[string]string{"Titus": "TI", "Émile": "EMI", "J. R.": "JR", "김민준이": "김민준"} {
		if got := scores.Initials(blocked, name); got != want {
			t.Errorf("%q has the initials %q, want %q", name, got, want)
		}
	}
}
