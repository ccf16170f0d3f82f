package operator

import (
	"slices"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/text"
)

func languagesPage(e editor) *menu.Page {
	// standIn is a language that is on offer only because it is the default.
	standIn := ""
	return &menu.Page{Title: text.New("language.title"), Entries: func() []menu.Entry {
		s := e.Current()
		choices := s.Library.Choices()
		var names []text.Message
		var offers []menu.Entry
		current := 0
		for i, choice := range choices {
			names = append(names, text.Verbatim(choice.Name))
			offers = append(offers, languageEntry(e, choice, func() { standIn = "" }))
			if offeredAt(s, choice) == 0 {
				current = i
			}
		}
		// Stepping through the languages neither adds those passed over, nor drops any of several that were on offer.
		setDefault := func(s *model.Settings, chosen int) {
			tags, tag := offeredTags(s), choices[chosen].Tag
			at := offeredAt(s, choices[chosen])
			if at >= 0 {
				tag = tags[at]
			}
			dropped := standIn
			if len(tags) == 1 {
				dropped = tags[0]
			}
			standIn = ""
			if at < 0 {
				standIn = tag
			}
			rest := slices.DeleteFunc(tags, func(other string) bool { return other == tag || other == dropped })
			offer(s, slices.Insert(rest, 0, tag))
		}
		return append([]menu.Entry{e.oneOf("language.default", "language.default_help", names, current, setDefault)},
			offers...)
	}}
}

func languageEntry(e editor, choice text.Choice, changed func()) menu.Entry {
	at := offeredAt(e.Current(), choice)
	entry := e.entry("", "language.offer_help", menu.OnOff(at >= 0), func(s *model.Settings, _ int) {
		changed()
		if at >= 0 {
			offer(s, slices.Delete(offeredTags(s), at, at+1))
		} else {
			offer(s, append(offeredTags(s), choice.Tag))
		}
	})
	entry.Key, entry.Label = choice.Tag, text.Verbatim(choice.Name)
	if at == 0 {
		entry.Help, entry.Adjust = text.New("language.is_default"), nil
	}
	return entry
}

// offeredTags is a list to change.
func offeredTags(s *model.Settings) []string {
	if len(s.Cabinet.Languages) == 0 {
		return []string{s.Language().Tag()}
	}
	return slices.Clone(s.Cabinet.Languages)
}

// offeredAt is a language's place among those on offer, or -1.
func offeredAt(s *model.Settings, choice text.Choice) int {
	return slices.IndexFunc(offeredTags(s), func(tag string) bool { return s.Library.ChoiceOf(tag) == choice.Tag })
}

func offer(s *model.Settings, tags []string) {
	s.Cabinet.Languages, s.Languages = tags, s.Library.Load(tags)
}
