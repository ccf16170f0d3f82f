package themes

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"bitfall/assets/art"
	"bitfall/assets/paint"
)

const (
	settingsFile = "theme.toml"
	// maxBrackets keeps a file that is nothing but nesting from exhausting the parser's stack.
	maxBrackets = 2000
)

// table is TOML as the parser hands it over.
type table = map[string]any

// parse reads theme.toml however an editor saved it. It returns nil, with a warning, if that is not TOML.
func (t *Theme) parse(source []byte) table {
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), source); err == nil {
		source = decoded
	}
	if !utf8.Valid(source) {
		source, _ = charmap.Windows1252.NewDecoder().Bytes(source) // Every byte has a meaning there.
	}
	if bytes.Count(source, []byte("["))+bytes.Count(source, []byte("{")) > maxBrackets {
		t.warn("%s has over %d brackets, and is ignored", settingsFile, maxBrackets)
		return nil
	}
	var settings table
	err := toml.Unmarshal([]byte(strings.NewReplacer("“", `"`, "”", `"`).Replace(string(source))), &settings)
	if err == nil {
		return t.lowered(settings, "the top")
	}
	where := settingsFile
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		where = fmt.Sprintf("%s line %d", settingsFile, line)
	}
	t.warn(`%s: %s; the file is ignored. Values need quotes, as in text = "#ffffff"`, where, strings.TrimPrefix(err.Error(), "toml: "))
	return nil
}

// lowered is a table with its keys in lower case.
func (t *Theme) lowered(value any, name string) table {
	entries, ok := value.(table)
	if !ok {
		t.warn("%s: %s should be a table of keys", settingsFile, name)
	}
	lower := table{}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		if _, twice := lower[word(key)]; twice {
			t.warn("%s: %s is set twice; remove one", settingsFile, key)
		}
		lower[word(key)] = entries[key]
	}
	return lower
}

func word(value any) string { return strings.ToLower(strings.TrimSpace(fmt.Sprint(value))) }

func (t *Theme) apply(settings table) {
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		switch value := settings[key]; key {
		case "base":
		case "style":
			t.Style = choose(t, key, value, t.Style, "glossy", "pixel", "flat")
		case "colors", "colours":
			c := &t.Colors
			t.setColors(t.lowered(value, key), key, "text muted accent highlight danger good panel well grid player1 player2",
				&c.Text, &c.Muted, &c.Accent, &c.Highlight, &c.Danger, &c.Good, &c.Panel, &c.Well, &c.Grid, &c.Players[0], &c.Players[1])
		case "pieces":
			p := &t.Pieces
			t.setColors(t.lowered(value, key), key, "i j l o s t z garbage", &p[0], &p[1], &p[2], &p[3], &p[4], &p[5], &p[6], &p[7])
		case "backgrounds":
			t.setBackgrounds(value)
		default:
			t.warn("%s: unknown key %s; use base, style, colors, pieces or backgrounds", settingsFile, key)
		}
	}
}

// choose returns the index of a name, or warns and returns the present choice.
func choose[Choice ~uint8](t *Theme, key string, value any, present Choice, names ...string) Choice {
	if i := slices.Index(names, word(value)); i >= 0 {
		return Choice(i)
	}
	t.warn("%s: %s is %q; use %s", settingsFile, key, word(value), strings.Join(names, ", "))
	return present
}

// setColors stores each entry in the target that stands at its place in the list of names.
func (t *Theme) setColors(entries table, tableName, names string, targets ...*paint.Color) {
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		i := slices.Index(strings.Fields(names), key)
		colour, err := paint.ParseColor(word(entries[key]))
		switch {
		case i < 0:
			t.warn("%s: unknown key %s.%s; use one of: %s", settingsFile, tableName, key, names)
		case err != nil:
			t.warn("%s: %s.%s: %v", settingsFile, tableName, key, err)
		default:
			*targets[i] = colour
		}
	}
}

// setBackgrounds replaces the list. What an entry leaves out comes from the one that it replaces.
func (t *Theme) setBackgrounds(value any) {
	entries, isList := value.([]any)
	if !isList {
		entries = []any{value}
	}
	var backgrounds []Background
	for i, entry := range entries {
		var sky art.Sky
		if len(t.Backgrounds) > 0 {
			sky = t.Backgrounds[i%len(t.Backgrounds)].Sky
		}
		keys := t.lowered(entry, "each of backgrounds")
		if land, set := keys["land"]; set {
			sky.Land = choose(t, "backgrounds.land", land, sky.Land, "city", "drift", "tunnel", "terraces")
			delete(keys, "land")
		}
		// land has been taken out, and is listed only for the warning about an unknown key.
		t.setColors(keys, "backgrounds", "high low sun stone land", &sky.High, &sky.Low, &sky.Sun, &sky.Stone)
		backgrounds = append(backgrounds, Background{Sky: sky})
	}
	if len(backgrounds) > 0 {
		t.Backgrounds = backgrounds
	}
}
