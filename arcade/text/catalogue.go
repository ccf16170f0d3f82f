package text

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

//go:embed catalogues
var catalogues embed.FS

// catalogue is the messages of one language.
type catalogue map[ID]forms

// forms is the wordings of one message. plural is nil unless they differ by count.
type forms struct {
	other  string
	plural map[plural.Form]string
}

var english = sync.OnceValue(func() *Language {
	messages, err := readFolder("catalogues/en")
	if err != nil {
		panic(err)
	}
	return &Language{tag: language.English, tagText: "en", messages: messages}
})

// translated reads the catalogues of each language that ships, the first time that they are wanted.
var translated = sync.OnceValue(func() map[string]func() catalogue {
	readers := map[string]func() catalogue{"en": func() catalogue { return English().messages }}
	for _, choice := range shipped()[1:] {
		readers[choice.Tag] = sync.OnceValue(func() catalogue {
			messages, err := readFolder("catalogues/" + choice.Tag)
			if err != nil {
				panic(err)
			}
			// The English is better than a translation that it has outgrown.
			maps.DeleteFunc(messages, func(id ID, message forms) bool {
				return !Known(id) || checkPlaceholders(id, message) != nil
			})
			messages[ownNameID] = forms{other: choice.Name}
			return messages
		})
	}
	return readers
})

// ownNameID is a language's name for itself.
const ownNameID ID = "language.name"

// English is the language that every message is first written in.
func English() *Language { return english() }

// translation makes a language that falls back to English for the messages that it lacks.
func translation(tag language.Tag, messages catalogue) *Language {
	l := &Language{tag: tag, tagText: tag.String(), messages: messages, names: map[string]string{}}
	for id, original := range English().messages {
		if _, ok := messages[id]; !ok {
			messages[id] = original
		}
		if strings.HasPrefix(string(id), "builtin.") {
			l.names[original.other] = messages[id].other
		}
	}
	return l
}

func readFolder(folder string) (catalogue, error) {
	files, err := fs.Glob(catalogues, folder+"/*.toml")
	if err != nil {
		return nil, err
	}
	messages := catalogue{}
	for _, file := range files {
		content, err := catalogues.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if err := messages.read(content); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	return messages, nil
}

func (c catalogue) read(content []byte) error {
	var table map[string]any
	if err := toml.Unmarshal(content, &table); err != nil {
		return err
	}
	return c.addTable("", table)
}

func (c catalogue) addTable(prefix string, table map[string]any) error {
	for key, value := range table {
		id := ID(prefix + key)
		if _, taken := c[id]; taken {
			return fmt.Errorf("%s is defined twice", id)
		}
		switch value := value.(type) {
		case string:
			c[id] = forms{other: value}
		case map[string]any:
			if message, ok := pluralForms(value); ok {
				c[id] = message
			} else if err := c.addTable(string(id)+".", value); err != nil {
				return err
			}
		default:
			return fmt.Errorf("%s is not text", id)
		}
	}
	return nil
}

func categories() map[string]plural.Form {
	return map[string]plural.Form{
		"zero": plural.Zero, "one": plural.One, "two": plural.Two, "few": plural.Few, "many": plural.Many,
		"other": plural.Other,
	}
}

// pluralForms reads a table whose keys are all plural categories, "other" among them.
func pluralForms(table map[string]any) (forms, bool) {
	other, ok := table["other"].(string)
	if !ok {
		return forms{}, false
	}
	message := forms{other: other, plural: map[plural.Form]string{}}
	for key, value := range table {
		form, isCategory := categories()[key]
		wording, isText := value.(string)
		if !isCategory || !isText {
			return forms{}, false
		}
		message.plural[form] = wording
	}
	return message, true
}
