package text

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/unicode/norm"
)

// ErrLeftOut marks a wording that lacks one of its placeholders. That may be meant, so it is used all the same.
var ErrLeftOut = errors.New("leaves out")

// Wording is a message as a file has it: its text by plural category. Most have only "other".
type Wording map[string]string

// IDs lists every message, in order.
func IDs() []ID { return slices.Sorted(maps.Keys(English().messages)) }

// Known reports whether there is such a message.
func Known(id ID) bool {
	_, known := English().messages[id]
	return known
}

// Add makes a language one of the Choices, if it is not yet.
func (b *Library) Add(tag string) {
	if b.reworded[tag] == nil {
		b.reworded[tag] = catalogue{}
	}
}

// Reword sets a message in one language. Any error but ErrLeftOut means that the message is as it was.
func (b *Library) Reword(tag string, id ID, wording Wording) error {
	table := map[string]any{}
	for category, written := range wording {
		table[category] = tidy(written)
	}
	message, ok := pluralForms(table)
	if !ok {
		return errors.New(`has forms that are not "other" and any of "zero", "one", "two", "few" and "many"`)
	}
	err := checkPlaceholders(id, message)
	if err == nil || errors.Is(err, ErrLeftOut) {
		b.Add(tag)
		b.reworded[tag][id] = message
	}
	return err
}

// tidy mends the placeholders whose meaning is certain: { Count } and ｛count｝ are {count}.
func tidy(written string) string {
	written = strings.NewReplacer("｛", "{", "｝", "}", "\r\n", "\n", "\t", " ").Replace(norm.NFC.String(written))
	written = regexp.MustCompile(`\{ *\w+ *\}`).ReplaceAllStringFunc(written, func(placeholder string) string {
		return strings.ToLower(strings.ReplaceAll(placeholder, " ", ""))
	})
	return strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) {
			return -1
		}
		return r
	}, written)
}

// placeholders lists those of a wording, braces and all, and reports whether its braces are in pairs.
func placeholders(wording string) (found []string, paired bool) {
	for {
		open, shut := strings.IndexByte(wording, '{'), strings.IndexByte(wording, '}')
		if open < 0 || shut < open {
			return found, open < 0 && shut < 0
		}
		found, wording = append(found, wording[open:shut+1]), wording[shut+1:]
	}
}

func (f forms) all() []string {
	wordings := []string{f.other}
	for _, form := range slices.Sorted(maps.Keys(f.plural)) {
		wordings = append(wordings, f.plural[form])
	}
	return wordings
}

// checkPlaceholders compares a message with the English. The error's text is a predicate.
func checkPlaceholders(id ID, message forms) error {
	english := English().messages[id]
	wanted, _ := placeholders(english.other)
	allowed, _ := placeholders(strings.Join(english.all(), ""))
	offer := "it has no placeholders"
	if len(wanted) > 0 {
		offer = "it can have " + strings.Join(wanted, ", ")
	}
	for _, wording := range message.all() {
		found, paired := placeholders(wording)
		if !paired {
			return fmt.Errorf("has a broken placeholder, with a brace missing (%s)", offer)
		}
		for _, placeholder := range found {
			if !slices.Contains(allowed, placeholder) && (placeholder != "{count}" || english.plural == nil) {
				return fmt.Errorf("has the unknown placeholder %s (%s)", placeholder, offer)
			}
		}
	}
	for _, placeholder := range wanted {
		if !strings.Contains(message.other, placeholder) {
			return fmt.Errorf("%w the placeholder %s", ErrLeftOut, placeholder)
		}
	}
	return nil
}

// Wording is a message as this language has it, with the plural categories that the language needs.
func (l *Language) Wording(id ID) Wording {
	l = l.orEnglish()
	message := l.messages[id]
	wording := Wording{"other": message.other}
	if English().messages[id].plural == nil && message.plural == nil {
		return wording
	}
	const everyEnding = 120
	for count := range everyEnding {
		form := plural.Cardinal.MatchPlural(l.tag, count, 0, 0, 0, 0)
		for category, named := range categories() {
			if named == form {
				wording[category] = l.wording(id, []Arg{Count(count)})
			}
		}
	}
	return wording
}

// Characters is every message and name of a language, run together, for finding the fonts that it needs.
func (l *Language) Characters() string {
	l = l.orEnglish()
	var all []string
	for _, id := range IDs() {
		all = append(all, l.messages[id].all()...)
	}
	return strings.Join(append(all, slices.Sorted(maps.Values(l.names))...), " ")
}
