package config

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/jsonschema-go/jsonschema"
	"github.com/pelletier/go-toml/v2"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/config/lenient"
)

const regenerate = "UPDATE=1 go test ./config"

func schemaText(t *testing.T) string {
	var out strings.Builder
	must(t, WriteSchema(&out, defaults(t)))
	return out.String()
}

func keysPage(c *Config) string {
	var out strings.Builder
	fmt.Fprintf(&out, "# Every key of cabinet.toml\n\n<!-- Generated from package config by `%s`. -->\n\n", regenerate)
	out.WriteString("Every key is optional. [configuration.md](configuration.md) says how the file is found and read. " +
		"A frame is 1/60 s.\n")
	section := func(t table, defaultOf func(key) string) {
		fmt.Fprintf(&out, "\n## [%s]\n\n%s\n\n| Key | Default | Values | Meaning |\n|---|---|---|---|\n", t.path, t.help)
		for _, k := range t.keys {
			fmt.Fprintf(&out, "| `%s` | %s | %s | %s |\n", k.name, defaultOf(k), k.allowed, k.help)
		}
	}
	literal := func(k key) string { return "`" + k.literal() + "`" }
	for _, t := range flatten(settingTables(c.Settings, "")) {
		section(t, literal)
	}
	mode := c.anyMode()
	mode.help += " The defaults shown are those of `marathon`, and of `versus` for its own keys. See [modes.md](modes.md)."
	inherited := map[string]string{"base": "`" + lenient.Quote(c.Settings.Modes[0].Name) + "`"}
	for _, name := range []string{"versus", "marathon"} {
		for _, k := range modeTable(c.Settings.Mode(name), nil).keys {
			inherited[k.name] = literal(k)
		}
	}
	section(mode, func(k key) string { return inherited[k.name] })
	section(c.anyCurve(), literal)
	return out.String()
}

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for path, want := range map[string]string{
		"../docs/keys.md": keysPage(parsed(t, "")), "../docs/cabinet.schema.json": schemaText(t),
	} {
		if os.Getenv("UPDATE") != "" {
			write(t, path, want)
		}
		if diff := cmp.Diff(contents(t, path), want); diff != "" {
			t.Errorf("%s is stale; run `%s`:\n%s", path, regenerate, diff)
		}
	}
}

// examples returns a page's blocks of one language.
func examples(t *testing.T, page, language string) []string {
	blocks := regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(contents(t, "../docs/"+page), -1)
	if len(blocks) == 0 {
		t.Fatalf("%s has no example", page)
	}
	return mapped(blocks, func(match []string) string { return match[1] })
}

// TestShippedFilesAreStrictAndFitTheSchema covers the defaults, the presets and every example.
func TestShippedFilesAreStrictAndFitTheSchema(t *testing.T) {
	var unresolved jsonschema.Schema
	must(t, json.Unmarshal([]byte(schemaText(t)), &unresolved))
	resolved, err := unresolved.Resolve(&jsonschema.ResolveOptions{ValidateDefaults: true})
	must(t, err)
	validate := func(text string) error {
		var document map[string]any
		must(t, toml.Unmarshal([]byte(text), &document))
		return resolved.Validate(document)
	}
	own, _, _ := strings.Cut(string(builtIn), "[new_curve]")
	uncommented := regexp.MustCompile(`(?m)^# (\[|\w+ = )`).ReplaceAllString(string(defaults(t)), "$1")
	files := append(examples(t, "modes.md", "toml"), own, uncommented)
	for _, preset := range append(Presets(), "") {
		path := filepath.Join(t.TempDir(), FileName)
		must(t, Init(path, defaults(t), preset))
		files = append(files, contents(t, path))
	}
	files = slices.Concat(files, examples(t, "money.md", "toml"), examples(t, "collecting.md", "toml"))
	for _, text := range append(files, examples(t, "gravity.md", "toml")...) {
		must(t, validate(text))
		var inEffect map[string]any
		must(t, json.Unmarshal([]byte(asJSON(t, parsed(t, text))), &inEffect))
		must(t, resolved.Validate(inEffect))
	}
	for _, text := range []string{
		"audio.volume = 101", "audio.volum = 1", "modes.m.height = 9", `gravity.g.unit = "mph"`,
	} {
		if validate(text) == nil {
			t.Errorf("the schema allows %s", text)
		}
	}
}

func TestTheManualsErrorsAreReal(t *testing.T) {
	got := refusal(t, "[coins]\nfreeplay = false\nvolume = 50\n[display]\noverscan = 20\n")
	if diff := cmp.Diff(examples(t, "configuration.md", "text")[0], got+"\n"); diff != "" {
		t.Error(diff)
	}
}

func recipe(t *testing.T, name string) (*arcade.Settings, *arcade.Mode) {
	for _, text := range examples(t, "modes.md", "toml") {
		if !strings.Contains(text, "[modes."+name+"]") {
			continue
		}
		c := parsed(t, text)
		if lines := strings.Count(text, "\n"); lines >= 10 || !strings.Contains(valueOf(t, c, "cabinet.modes"), name) {
			t.Fatalf("%s takes %d lines, or is not on the menu", name, lines)
		}
		return c.Settings, c.Settings.Mode(name)
	}
	t.Fatalf("modes.md has no mode %s", name)
	return nil, nil
}

func playedByBot(m *arcade.Mode, skill bot.Skill) *engine.Game {
	game, player := engine.NewGame(&m.Rules, engine.Start{Seed: 1, Level: m.StartLevel}), bot.New(skill, 1)
	for ticks := 0; !game.Over() && ticks < 60_000; ticks++ {
		game.Step(player.Buttons(game))
	}
	return game
}

func TestTheShortPaidGame(t *testing.T) {
	s, m := recipe(t, "quick")
	game := playedByBot(m, 3)
	stats := game.Stats()
	if s.Coins.FreePlay || game.Phase() != engine.Completed || stats.Ticks != 90*engine.TicksPerSecond ||
		stats.Lines < 4 || game.Level() != 5+stats.Lines/4 {
		t.Errorf("free play %v, phase %v, level %d, %+v", s.Coins.FreePlay, game.Phase(), game.Level(), stats)
	}
}

func TestTheChildrensMode(t *testing.T) {
	_, m := recipe(t, "kids")
	idle := engine.NewGame(&m.Rules, engine.Start{Level: m.StartLevel})
	for idle.Stats().Pieces == 0 {
		idle.Step(0)
	}
	if ticks := idle.Stats().Ticks; ticks < 19*90 {
		t.Errorf("a piece that is left alone locks after only %d ticks", ticks)
	}
	if game := playedByBot(m, bot.Beginner); game.Phase() != engine.Completed || game.Stats().Lines < 20 ||
		game.Stats().Lines > 23 {
		t.Errorf("a beginner ends in phase %v, with %+v", game.Phase(), game.Stats())
	}
}

func TestThe20GMode(t *testing.T) {
	_, m := recipe(t, "instant")
	game, player := engine.NewGame(&m.Rules, engine.Start{Seed: 1, Level: m.StartLevel}), bot.New(3, 1)
	for game.Stats().Pieces < 30 && !game.Over() {
		game.Step(player.Buttons(game))
		if piece, falling := game.Piece(); falling && game.Geometry().Dropped(game.Field(), piece) != piece {
			t.Fatalf("a piece is in mid-air on tick %d", game.Stats().Ticks)
		}
	}
	if game.Stats().Lines == 0 {
		t.Error("no line was cleared")
	}
}
