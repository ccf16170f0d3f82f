package config

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"bitfall/arcade"
	"bitfall/arcade/text"
	"bitfall/config/lenient"
)

// withMessages loads a config that has some files beside it, given as names and contents.
func withMessages(t *testing.T, config string, files ...string) *Config {
	t.Helper()
	dir := t.TempDir()
	write(t, filepath.Join(dir, FileName), config)
	for i := 0; i < len(files); i += 2 {
		write(t, filepath.Join(dir, files[i]), files[i+1])
	}
	c, err := Load(Source{Defaults: defaults(t), File: filepath.Join(dir, FileName)})
	must(t, err)
	return c
}

func TestTagsFindTheirLanguage(t *testing.T) {
	for written, want := range map[string]string{
		`["pt-BR", "de_DE.UTF-8", "zh-Hans-CN", "JA", "fr_FR@euro"]`: "pt de zh ja fr",
		`"en-US, en, Español"`: "en es", `["es-MX", "es"]`: "es-MX",
	} {
		s := parsed(t, "cabinet.languages = "+written).Settings
		if got := strings.Join(mapped(s.Languages, (*text.Language).Tag), " "); got != want {
			t.Errorf("%s: got %s, want %s", written, got, want)
		}
	}
	wantParts(t, refusal(t, `cabinet.languages = ["it"]`), `"it"`, "en, es, fr, de, pt, ja, ko or zh", "messages it")
	wantParts(t, refusal(t, `cabinet.languages = ["klingon!"]`), "unknown language", "ko or zh")
	wantParts(t, refusal(t, `cabinet.languages = []`), "no language")
}

func TestNumbersFollowTheLocale(t *testing.T) {
	for tag, want := range map[string]string{
		"en": "1,234,567 2.50", "de": "1.234.567 2,50", "de-CH": "1’234’567 2.50", "fr": "1\u202f234\u202f567 2,50",
	} {
		l := parsed(t, "cabinet.languages = "+lenient.Quote(tag)).Settings.Language()
		if got := l.Number(1234567) + " " + l.Decimal(2.5, 2); got != want {
			t.Errorf("%s: got %q, want %q", tag, got, want)
		}
	}
}

func TestTheOperatorsTextsHaveAFormForEachLanguage(t *testing.T) {
	c := withMessages(t, `cabinet.languages = ["en", "es-MX", "it"]
attract.message = { es = "Hola", en = "Hello" }
[modes.race]
goal = "25 lines"
[modes.race.title]
it_IT = "Corsa"
es = "Carrera"`, "messages.it.toml", `aim.lines = { one = "Una riga.", other = "Fai {count} righe." }`)
	s, race := c.Settings, c.Settings.Mode("race")
	say := func(l *text.Language) string { return l.Name(s.Attract.Message) + " " + l.Name(race.Title) }
	if got, want := strings.Join(mapped(s.Languages, say), ", "), "Hello Corsa, Hola Carrera, Hello Corsa"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	describe := func(l *text.Language) string { return l.Name(race.Description) }
	wantParts(t, strings.Join(mapped(s.Languages, describe), " "), "Clear 25 lines. Haz 25 líneas. Fai 25 righe.")
	wantParts(t, report(t, c), `message = {"en" = "Hello", "es" = "Hola"}`, "attract.message has no text in it")
	wantParts(t, asJSON(t, c), `"message": {"en": "Hello", "es": "Hola"}`)
	wantParts(t, refusal(t, `attract.message = { english = "Hi" }`), "not the tag of a language")
}

func TestMessagesAreReadHoweverTheyWereSaved(t *testing.T) {
	const tidy = "[pause]\nresume = \"GO ON é\"\nrestart = \"AGAIN\"\n"
	wide := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(tidy + "a slip = [\n")) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, content := range map[string]string{
		"messages.en.toml":     tidy,
		"Messages.EN.toml.txt": "\ufeff" + strings.ReplaceAll(tidy, "\n", "\r\n"),
		"messages_en.toml":     string(wide),
		"messages-en.toml":     "\"Pause.Resume\" = “GO ON e\u0301”\npause.title = \"never closed\npause.restart = 'AGAIN'",
	} {
		l := withMessages(t, "", name, content).Settings.Language()
		if got := l.Say("pause.resume") + "/" + l.Say("pause.restart"); got != "GO ON é/AGAIN" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestCheckNamesWhatIsWrongWithMessages(t *testing.T) {
	c := withMessages(t, `cabinet.languages = ["pl"]`, "messages.pl.toml", `pause.resum = "DALEJ"
viewer.speed = "TEMPO {sped}"
handicap.tag = "{seat} +{steps"
aim.level = "Graj."
price.coins = { one = "{count} MONETA", few = "{ Count } MONETY", other = "{count} MONET" }`,
		"messages.toml", "", "messages.fr.toml", "")
	wantParts(t, report(t, c), `messages.pl.toml:1: pause.resum: unknown message; did you mean "pause.resume"?`,
		":2: viewer.speed: the message has the unknown placeholder {sped} (it can have {speed})",
		":3: handicap.tag: the message has a broken placeholder", ":4: aim.level: the message leaves out the placeholder",
		"pl is missing", "pause.restart, ", "messages.toml: the name has no", "messages.fr.toml is not in use")
	l := c.Settings.Language()
	got := l.Say("price.coins", text.Count(22)) + "/" + l.Say("viewer.speed", text.Word("speed", "2"))
	if got != "22 MONETY/SPEED 2" {
		t.Errorf("got %q", got)
	}
}

func TestTheStarterHasEveryMessage(t *testing.T) {
	for _, tag := range []string{"en", "ru", "ja"} {
		uncommented := regexp.MustCompile(`(?m)^# (\S+ = )`).ReplaceAllString(string(StarterMessages(tag)), "$1")
		c := withMessages(t, "cabinet.languages = "+lenient.Quote(tag), MessageFileName(tag), uncommented)
		if notes := c.languageNotes(); len(notes) > 0 {
			t.Errorf("%s: %q", tag, notes)
		}
	}
}

func TestMessagesAreReloadedAndTheirLossIsSurvived(t *testing.T) {
	r := started(t, paid)
	file := filepath.Join(filepath.Dir(r.source.File), MessageFileName("it"))
	until := func(resume string) {
		t.Helper()
		for r.settings.Language().Say("pause.resume") != resume {
			r.next()
		}
	}
	write(t, file, `pause.resume = "RIPRENDI"`)
	r.save(paid + "[cabinet]\nlanguages = [\"it\", \"en\"]\n")
	until("RIPRENDI")
	write(t, file, `pause.resume = "CONTINUA"`)
	until("CONTINUA")
	must(t, os.Remove(file))
	until("RESUME")
	r.on()
	r.want(10, "The language it has lost its file")

	r.menu(func(s *arcade.Settings) { s.Cabinet.Languages = []string{"ko", "de"} })
	r.next()
	r.on()
	if got := r.settings.Language().Tag(); got != "ko" {
		t.Errorf("after a restart the default is %s", got)
	}
}
