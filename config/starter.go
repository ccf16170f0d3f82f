package config

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"bitfall/arcade/text"
	"bitfall/config/lenient"
)

const starterHead = `# Bitfall's messages in %q.
# Keep this file beside cabinet.toml, and list %[1]q in cabinet.languages.
#
# To change a message, remove the # before it and edit its text. The rest keep their built-in wording, or English.
# Keep each {placeholder} as it is; you may move it. Saving takes effect at once, and "bitfall check" finds mistakes.

`

// StarterMessages is a file from which to reword a language, or to add one. Every message is in it, commented out.
func StarterMessages(tag string) []byte {
	out := bytes.NewBufferString(fmt.Sprintf(starterHead, tag))
	language := text.NewLibrary().Load([]string{tag})[0]
	lastGroup := ""
	ids := text.IDs()
	for i, id := range ids {
		group, _, grouped := strings.Cut(string(id), ".")
		if !grouped {
			continue
		}
		if lastGroup != "" && group != lastGroup {
			out.WriteByte('\n')
		}
		lastGroup = group
		key := string(id)
		// TOML cannot have both a.b and a.b.c unless the first is quoted.
		if i+1 < len(ids) && strings.HasPrefix(string(ids[i+1]), key+".") {
			key = lenient.Quote(key)
		}
		fmt.Fprintf(out, "# %s = %s\n", key, wordingLiteral(language.Wording(id)))
	}
	return out.Bytes()
}

func wordingLiteral(wording text.Wording) string {
	if len(wording) == 1 {
		return lenient.Quote(wording["other"])
	}
	categories := slices.DeleteFunc([]string{"zero", "one", "two", "few", "many", "other"}, func(category string) bool {
		return wording[category] == ""
	})
	pair := func(category string) string { return category + " = " + lenient.Quote(wording[category]) }
	return "{ " + strings.Join(mapped(categories, pair), ", ") + " }"
}

// Beside is the path of a file beside the config, or in the working folder if there is no config.
func (s Source) Beside(name string) string { return filepath.Join(filepath.Dir(s.find()), name) }
