package text

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// Choice is a language that a cabinet can offer.
type Choice struct {
	// Tag is in BCP 47, and Name is in the language itself.
	Tag, Name string
}

// shipped lists the languages that have a folder of catalogues. Their names are here so that listing them reads none.
func shipped() []Choice {
	return []Choice{
		{"en", "English"}, {"es", "Español"}, {"fr", "Français"}, {"de", "Deutsch"}, {"pt", "Português"},
		{"ja", "日本語"}, {"ko", "한국어"}, {"zh", "简体中文"},
	}
}

func isShipped(tag string) bool {
	return slices.ContainsFunc(shipped(), func(c Choice) bool { return c.Tag == tag })
}

// Translations is one of the operator's own texts, by language tag.
type Translations map[string]string

// Library is the languages that ship, and what an operator has added to them. It never changes once it is shared.
// A nil *Library has only those that ship.
type Library struct {
	// reworded holds the operator's messages, by tag.
	reworded map[string]catalogue
	// own and derived word texts from the settings, by what the settings hold.
	own     map[string]Translations
	derived map[string]Message
}

// NewLibrary returns a library to add to.
func NewLibrary() *Library {
	return &Library{reworded: map[string]catalogue{}, own: map[string]Translations{}, derived: map[string]Message{}}
}

// ParseTag tidies a BCP 47 tag or a POSIX locale: de_DE.UTF-8 becomes de-DE.
func ParseTag(written string) (tag string, ok bool) {
	written = strings.TrimSpace(norm.NFKC.String(written))
	if end := strings.IndexAny(written, ".@"); end >= 0 {
		written = written[:end]
	}
	parsed, err := language.Parse(strings.ReplaceAll(written, "_", "-"))
	base, script, region := parsed.Raw()
	if err != nil || base.String() == "und" {
		return "", false
	}
	parsed, err = language.Compose(base, script, region)
	return parsed.String(), err == nil
}

// lineage is a tag and the shorter ones that it falls back to: zh-Hant-TW, zh-Hant, zh.
func lineage(tag string) []string {
	tags := []string{tag}
	for end := strings.LastIndexByte(tag, '-'); end > 0; end = strings.LastIndexByte(tag, '-') {
		tag = tag[:end]
		tags = append(tags, tag)
	}
	return tags
}

func baseOf(tag string) string {
	base, _, _ := strings.Cut(tag, "-")
	return base
}

// Choices lists the languages that ship, then those that the operator has added.
func (b *Library) Choices() []Choice {
	choices := shipped()
	for _, tag := range slices.Sorted(maps.Keys(b.orEmpty().reworded)) {
		if !isShipped(tag) {
			choices = append(choices, Choice{Tag: tag, Name: tag})
		}
	}
	for i, c := range choices {
		if name, ok := b.orEmpty().reworded[c.Tag][ownNameID]; ok {
			choices[i].Name = name.other
		}
	}
	return choices
}

// Equal reports whether two libraries hold the same.
func (b *Library) Equal(other *Library) bool { return reflect.DeepEqual(b, other) }

func (b *Library) orEmpty() *Library {
	if b == nil {
		return &Library{}
	}
	return b
}

// ChoiceOf is the tag of the Choice that words a language, or "" if there is none.
func (b *Library) ChoiceOf(tag string) string {
	for _, tag := range lineage(tag) {
		if b.orEmpty().reworded[tag] != nil || isShipped(tag) {
			return tag
		}
	}
	for _, c := range b.Choices() {
		if baseOf(c.Tag) == baseOf(tag) {
			return c.Tag
		}
	}
	return ""
}

// Find gives the tidy tag of a language that is written as a tag, a locale or its own name.
// It keeps a region only if that writes numbers differently, or has messages of its own.
func (b *Library) Find(written string) (tag string, ok bool) {
	for _, c := range b.Choices() {
		if strings.EqualFold(c.Name, strings.TrimSpace(written)) {
			return c.Tag, true
		}
	}
	tag, ok = ParseTag(written)
	choice := b.ChoiceOf(tag)
	if !ok || choice == "" {
		return "", false
	}
	if tag == choice || !slices.Contains(lineage(tag), choice) || separatorsOf(tag) == separatorsOf(choice) {
		return choice, true
	}
	return tag, true
}

// Translate has Language.Name give one of the operator's own texts in each language.
func (b *Library) Translate(text string, translations Translations) {
	if len(translations) > 0 {
		b.own[text] = translations
	}
}

// Derive has Language.Name give a message in each language, in place of its English.
func (b *Library) Derive(m Message) { b.derived[m.String()] = m }

// In is the text for a language, or for another region's form of it.
func (t Translations) In(tag string) (string, bool) {
	for _, near := range append(lineage(tag), slices.Sorted(maps.Keys(t))...) {
		if text, ok := t[near]; ok && baseOf(near) == baseOf(tag) {
			return text, true
		}
	}
	return "", false
}

// Load reads the languages of some tags that Find gave. Each takes a few milliseconds the first time.
func (b *Library) Load(tags []string) []*Language {
	languages := make([]*Language, len(tags))
	for i, tag := range tags {
		languages[i] = b.orEmpty().load(tag)
	}
	return languages
}

func (b *Library) load(tag string) *Language {
	if tag == "en" && len(b.reworded)+len(b.own) == 0 {
		return English()
	}
	l := translation(language.Make(tag), b.messagesOf(tag))
	for text, m := range b.derived {
		l.names[text] = l.Render(m)
	}
	for text, translations := range b.own {
		if translated, ok := translations.In(tag); ok {
			l.names[text] = translated
		}
	}
	return l
}

// messagesOf is what a language has of its own, without English to fall back on.
func (b *Library) messagesOf(tag string) catalogue {
	messages := catalogue{"verbatim": English().messages["verbatim"], ownNameID: {other: tag}}
	if read, ok := translated()[baseOf(tag)]; ok {
		maps.Copy(messages, read())
	}
	signs := separatorsOf(tag)
	messages["number.group"], messages["number.decimal"] = forms{other: signs.group}, forms{other: signs.decimal}
	for _, tag := range slices.Backward(lineage(tag)) {
		maps.Copy(messages, b.reworded[tag])
	}
	return messages
}

// Missing lists the messages that a language shows in English.
func (b *Library) Missing(tag string) (ids []ID) {
	messages := b.orEmpty().messagesOf(tag)
	for _, id := range IDs() {
		if _, ok := messages[id]; !ok {
			ids = append(ids, id)
		}
	}
	return ids
}
