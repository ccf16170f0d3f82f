package config

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"bitfall/arcade"
	"bitfall/arcade/text"
	"bitfall/config/lenient"
)

const languagesKey = "cabinet.languages"

// languageList is the languages on offer. Two tags for the same messages count once.
func languageList(s *arcade.Settings) field {
	tags := mapped(s.Library.Choices(), func(c text.Choice) string { return c.Tag })
	one := func(n *lenient.Node) (string, problems) {
		tag, ok := s.Library.Find(n.Text)
		if ok && n.Kind == lenient.Scalar {
			return tag, nil
		}
		fix := "use " + oneOf(tags)
		if tag, isTag := text.ParseTag(n.Text); isTag {
			fix += fmt.Sprintf(", or add it with `bitfall messages %s`", tag)
		}
		return "", refuse(n, "unknown language "+n.String(), fix)
	}
	return field{
		read: store(&s.Cabinet.Languages, func(n *lenient.Node) (offered []string, _ problems) {
			listed, bad := each(n.Words(), one)
			if len(listed) == 0 {
				return nil, refuse(n, "there is no language", "list at least one of "+oneOf(tags))
			}
			for _, tag := range listed {
				if !slices.Contains(mapped(offered, s.Library.ChoiceOf), s.Library.ChoiceOf(tag)) {
					offered = append(offered, tag)
				}
			}
			return offered, bad
		}),
		literal: func() string { return listLiteral(s.Cabinet.Languages, lenient.Quote) },
		allowed: "a list of one or more of " + oneOf(mapped(tags, lenient.Quote)) + ", or a language of your own",
		shape:   schema{Type: "array", Items: new(openChoice(tags)), MinItems: 1},
	}
}

// keepLostLanguages lets a file that has passed before do so again, though the messages of a language have gone.
func (r *reader) keepLostLanguages(list *lenient.Node) {
	if list == nil {
		return
	}
	for _, n := range list.Words() {
		if _, found := r.Settings.Library.Find(n.Text); !found {
			tag, isTag := text.ParseTag(n.Text)
			if !isTag { // It was listed by its own name.
				tag, n.Text = "en", "en"
			}
			r.Settings.Library.Add(tag)
			r.messageWarnings = append(r.messageWarnings, text.New("language.gone", text.Word("tag", tag)))
		}
	}
}

// translatable is prose, or a table of it by language. English, or else the first, stands in for the rest.
func translatable(target *string, translations *text.Translations, limit int) field {
	f := prose(target, limit)
	plain := f
	f.read = func(n *lenient.Node) problems {
		if n.Kind != lenient.Table {
			*translations = nil
			return plain.read(n)
		}
		read, bad := readTranslations(n, limit)
		if bad == nil {
			firstTag, _ := text.ParseTag(n.Items[0].Key)
			*target, *translations = read[firstTag], read
			if english, _ := read.In("en"); english != "" {
				*target = english
			}
		}
		return bad
	}
	literal := func(equals string) func() string {
		return func() string {
			if *translations == nil {
				return plain.literal()
			}
			pair := func(tag string) string { return lenient.Quote(tag) + equals + lenient.Quote((*translations)[tag]) }
			return "{" + strings.Join(mapped(slices.Sorted(maps.Keys(*translations)), pair), ", ") + "}"
		}
	}
	f.literal, f.tableLiteral = literal(": "), literal(" = ")
	f.allowed += ", or a table of it by language"
	member, _ := json.Marshal(plain.shape) // a schema always encodes
	f.shape = schema{AnyOf: []schema{plain.shape, {Type: "object", Others: member}}}
	return f
}

func readTranslations(n *lenient.Node, limit int) (read text.Translations, bad problems) {
	const example = `a text for each language, as in { en = "Hello", es = "Hola" }`
	if len(n.Items) == 0 {
		return nil, refuse(n, "the table is empty", "give "+example)
	}
	read = text.Translations{}
	for _, member := range n.Items[:min(len(n.Items), maxDefinitions)] {
		var one string
		tag, isTag := text.ParseTag(member.Key)
		_, taken := read[tag]
		switch {
		case !isTag:
			bad = append(bad, refuse(member, "this is not the tag of a language", "give "+example)...)
		case taken:
			bad = append(bad, refuse(member, "this language has a text already", "keep one of the two")...)
		default:
			bad = append(bad, prose(&one, limit).read(member)...)
			read[tag] = one
		}
	}
	return read, bad
}

// ownText is one of the operator's texts, which may have a form for each language.
type ownText struct {
	key, text    string
	translations text.Translations
}

func ownTexts(s *arcade.Settings) []ownText {
	texts := []ownText{{"attract.message", s.Attract.Message, s.Attract.MessageIn}}
	for _, m := range s.Modes {
		texts = append(texts, ownText{"modes." + m.Name + ".title", m.Title, m.TitleIn},
			ownText{"modes." + m.Name + ".description", m.Description, m.DescriptionIn})
	}
	return texts
}

// finishLibrary adds the texts of the settings to the library, and loads the languages on offer.
func finishLibrary(s *arcade.Settings) {
	for _, own := range ownTexts(s) {
		s.Library.Translate(own.text, own.translations)
	}
	for _, m := range s.Modes {
		if aim := goalMessage(m.Rules.Goal); m.Description == aim.String() {
			s.Library.Derive(aim)
		}
	}
	s.Languages = s.Library.Load(s.Cabinet.Languages)
}

// languageNotes name what is wrong with the operator's messages, and what a language on offer lacks.
func (c *Config) languageNotes() []string {
	s, notes := c.Settings, slices.Clone(c.messageProblems)
	for _, tag := range s.Cabinet.Languages {
		for _, own := range ownTexts(s) {
			if _, ok := own.translations.In(tag); !ok && own.translations != nil {
				notes = append(notes, fmt.Sprintf("%s has no text in %s, so it reads %q there", own.key, tag, own.text))
			}
		}
	}
	offered := mapped(s.Cabinet.Languages, s.Library.ChoiceOf)
	tags := slices.Clone(s.Cabinet.Languages)
	for _, file := range c.messageFiles {
		usedBy := func(tag string) bool { return tag == file.tag || strings.HasPrefix(tag, file.tag+"-") }
		if file.tag != "" && !slices.ContainsFunc(offered, usedBy) {
			notes = append(notes, fmt.Sprintf("%s is not in use; add %q to %s", file.name, file.tag, languagesKey))
			tags = append(tags, file.tag)
		}
	}
	for _, tag := range tags {
		if ids := s.Library.Missing(tag); len(ids) > 0 {
			notes = append(notes, fmt.Sprintf("%s is missing %s, which it shows in English: %s", tag,
				text.Counted(len(ids), "message"), strings.Join(mapped(ids, func(id text.ID) string { return string(id) }), ", ")))
		}
	}
	return notes
}
