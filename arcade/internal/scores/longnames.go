package scores

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"bitfall/arcade/internal/model"
)

// words splits a player's name into words of capitals and digits, with no accents on Latin letters.
func words(name string) []string {
	const firstAccent, lastAccent = 0x300, 0x36F
	plain := strings.Map(func(r rune) rune {
		if firstAccent <= r && r <= lastAccent {
			return -1
		}
		return unicode.ToUpper(r)
	}, norm.NFD.String(name))
	return strings.FieldsFunc(norm.NFC.String(plain), func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.Nd)
	})
}

// Bare is a name as a list of blocked names holds it: only its letters and digits, in capitals.
func Bare(name string) string { return strings.Join(words(name), "") }

// NameBlocked is Blocked for a player's name, of any length: the whole of it, and each of its words.
// It does not look inside words, which would refuse Cassie, Nigel and Titus.
func NameBlocked(blocked []string, name string) bool {
	each := words(name)
	return slices.ContainsFunc(append(each, strings.Join(each, "")), func(w string) bool { return Blocked(blocked, w) })
}

// Obscene reports whether a word of a name begins with one that no list of initials could hold.
func Obscene(name string) bool {
	stems := []string{
		"ASSHOLE", "BITCH", "CUNT", "FAGGOT", "FUCK", "HITLER", "NIGGA", "NIGGER", "PUSSY", "RAPIST", "SHIT", "SLUT",
		"WHORE",
	}
	each := words(name)
	for from := range each {
		rest := []rune(strings.Join(each[from:], ""))
		begins := func(stem string) bool { return readsAs(string(rest[:min(len(stem), len(rest))]), stem) }
		if slices.ContainsFunc(stems, begins) {
			return true
		}
	}
	return false
}

// Initials stand for a player's name in a cabinet's own tables: its first letters, as many as are not blocked.
func Initials(blocked []string, name string) string {
	letters := []rune(strings.Join(words(name), ""))
	letters = letters[:min(len(letters), model.NameLength)]
	for len(letters) > 0 && Blocked(blocked, string(letters)) {
		letters = letters[:len(letters)-1]
	}
	return string(letters)
}
