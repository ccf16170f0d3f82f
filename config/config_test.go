package config

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/config/lenient"
)

const clean = `[cabinet]
name = "Café Zoë"
modes = ["kids"]
pin = "0042"
[coins]
free_play = false
continue = true
[audio]
volume = 35
[attract]
sound = "off"
title_seconds = 2.5
[controls.player1]
hold = ["key H"]
[gravity.gentle]
unit = "g"
points = [[1, 0.016666666666666666], [10, 0.5]]
[modes.kids]
base = "marathon"
gravity = "gentle"
goal = "2 minutes"
`

func TestDefaultsFileSetsEveryKey(t *testing.T) {
	c := parsed(t, string(defaults(t)))
	for _, table := range flatten(settingTables(c.Settings, "")) {
		for _, k := range table.keys {
			if c.lines[table.path+"."+k.name] == 0 {
				t.Errorf("cabinet.toml has no default for %s.%s", table.path, k.name)
			}
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	encode := func(e encoding.Encoding) string {
		text, err := e.NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
		must(t, err)
		return text
	}
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	want := asJSON(t, parsed(t, clean))
	wantParts(t, want, `"name": "Café Zoë"`, `"pin": "0042"`, `"volume": 35`, `"free_play": false`, `"title_seconds": 2.5`)
	for name, text := range map[string]string{
		"byte-order mark":    encode(unicode.UTF8BOM),
		"UTF-16":             encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16, big end":    encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"UTF-16, unmarked":   encode(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
		"Windows-1252":       encode(charmap.Windows1252),
		"no final newline":   strings.TrimSpace(clean),
		"decomposed accents": replace("é", "e\u0301"),
		"no-break spaces":    replace(" ", "\u00a0"),
		"capitals":           strings.Replace(strings.ToUpper(clean), "CAFÉ ZOË", "Café Zoë", 1),
		"hyphens":            replace("_", "-"),
		"spaces in names":    replace(`"kids"`, `" kids "`, `"g"`, `" g"`, `"gentle"`, `"gentle "`),
		"quoted number":      replace("35", `"35"`),
		"whole with a point": replace("35", "35.0", "[10,", "[10.0,"),
		"decimal comma":      replace("2.5", "2,5", "0.5", `"0,5"`),
		"yes and no":         replace("true", `"yes"`, "false", `"No"`),
		"on and off":         replace("true", "on", "false", `"off"`, `"off"`, "false"),
		"one and zero":       replace("true", "1", "false", "0"),
		"one for a list":     replace(`["kids"]`, `"kids"`, `["key H"]`, `"key H"`),
		"fractions":          replace("0.016666666666666666", `"1/60"`, "0.5", "1/2"),
		"no quotes":          replace(`"`, ""),
		"curly quotes":       replace(` "`, " “", `["`, "[“", `"`, "”"),
		"other comments":     replace("\n", " ; why\n// so\n"),
		"another goal":       replace("2 minutes", "120s"),
		"inline and dotted": "audio.volume = 35\ncoins = {free_play = false, continue = true}\n" +
			replace("[coins]\nfree_play = false\ncontinue = true\n[audio]\nvolume = 35\n", ""),
		"table opened twice": replace("continue = true\n", "") + "[Coins]\ncontinue = true",
	} {
		t.Run(name, func(t *testing.T) {
			if text == clean {
				t.Fatal("the variant is the clean file")
			}
			if diff := cmp.Diff(want, asJSON(t, parsed(t, text))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	// The mistake is on the last line of each file.
	for text, parts := range map[string][]string{
		"[coins]\nfreeplay = true":                             {"coins.freeplay", `did you mean "free_play"`},
		"[coins]\nvolume = 3":                                  {"move it under [audio]"},
		"[coins]\nvolum = 3":                                   {`"volume", under [audio]`},
		"free_play = true":                                     {"move it under [coins]"},
		`modes = ["sprint"]`:                                   {"[cabinet] or [attract]"},
		`gravity = "modern"`:                                   {"[modes.NAME]"},
		"[player1]":                                            {"[controls.player1]"},
		"[dispaly]":                                            {"unknown table", `"display"`},
		"[sound]":                                              {"unknown table", "audio"},
		"sound.volume = 3":                                     {"unknown table", "volume belongs under [audio]"},
		"kids.base = 'marathon'":                               {"base belongs under [modes.NAME]"},
		"[zzzzzz]":                                             {"use cabinet, coins"},
		"audio = 3":                                            {"should be a table"},
		"audio.volume = 101":                                   {"out of range", "0 to 100"},
		"audio.volume = -1":                                    {"out of range"},
		`audio.volume = "loud"`:                                {"not a number"},
		"audio.volume = true":                                  {"not a number"},
		"audio.volume = [1]":                                   {"a list is not a number"},
		"[audio.volume]":                                       {"a table is not a number"},
		"audio.volume = 3.5":                                   {"not whole"},
		"audio.volume = 3,5":                                   {"decimal comma"},
		"timers.name_seconds = 1,000":                          {"decimal comma"},
		"coins.free_play = 2":                                  {"true or false"},
		"coins.slot_values = [1]":                              {"a list of 2"},
		"[coins]\nfree_play = true\nFree-Play = true":          {"line 2, spelled free_play"},
		"display.rotation = 45":                                {"0, 90, 180 or 270"},
		`display.aspect = "wide"`:                              {`"4:3"`},
		`display.aspect = "0:3"`:                               {"out of range"},
		`display.theme = "pixle"`:                              {`did you mean "pixel"`},
		`display.theme = "C:\Users\me\theme"`:                  {"backslashes", "forward slashes"},
		"cabinet.name = Bar #1":                                {"unquoted", "quotes"},
		"cabinet.name = true":                                  {"not text"},
		`cabinet.name = "Rock\roll"`:                           {"backslash", "single quotes"},
		"cabinet.name = " + strings.Repeat("x", 201):           {"up to 200"},
		"cabinet.modes = []":                                   {"no playable mode"},
		"cabinet.modes = [\n'sprint',\n'maraton']":             {`did you mean "marathon"`},
		"cabinet.modes = [sprint, Sprint]":                     {"listed twice"},
		"cabinet.blocked_names = [LONG]":                       {"1 to 3"},
		"attract.pages = []":                                   {"no page"},
		"attract.pages = [play]":                               {"title, demo, scores or howto"},
		"controls.player1.left = ['key Z',\n'buton 3']":        {"not a control"},
		"[controls.player2]\nleft = []":                        {"player 2", "without a control for left"},
		"[gravity.g]":                                          {"no points"},
		"[gravity.g]\npoints = []":                             {"no points"},
		"[gravity.g]\npoints = [[5, 1],\n[2, 1]]":              {"out of order"},
		"[gravity.g]\npoints = [[5, 1],\n[5, 2]]":              {"repeated"},
		"gravity.g.points = [[1, 0]]":                          {"zero"},
		"gravity.g.points = [[1, -2]]":                         {"negative"},
		"gravity.g.points = [[1, nan]]":                        {"nan is not a finite"},
		"gravity.g.points = [[1, inf]]":                        {"inf is not a finite"},
		"gravity.g.points = [[1000, 1]]":                       {"0 to 999"},
		"gravity.g.points = [[1, 0,5]]":                        {"decimal comma"},
		"gravity.g.points = [[1, 1e9]]":                        {"over an hour"},
		"gravity.g = {points = [1, 2], unit = 'frames'}":       {`did you mean "frames_per_row"`},
		"gravity.master.points = [[0, 4]]":                     {"add a unit"},
		"gravity.master.unit = 'frames_per_row'":               {"give points as well"},
		"[gravity]\nunit = 'g'":                                {"[gravity.mine]"},
		"[modes.'a/b']":                                        {"letters, digits"},
		"[modes.maraton]":                                      {`did you mean "marathon"`},
		"modes.m.base = 'clasic'":                              {`did you mean "classic"`},
		"modes.m.gravity = 'modren'":                           {`did you mean "modern"`},
		"modes.m.base = 'm'":                                   {"loop: m -> m"},
		"modes.a.base = 'b'\nmodes.b.base = 'a'":               {"loop: a -> b -> a"},
		"modes.sprint.das = 5":                                 {`did you mean "das_frames"`},
		"modes.sprint.height = 9":                              {"10 to 30"},
		"modes.sprint.goal = 40":                               {`"40 lines"`},
		"modes.sprint.goal = '0 lines'":                        {"out of range"},
		"modes.sprint.goal = '-3 lines'":                       {"not a goal"},
		"modes.sprint.goal = 'level 5'":                        {"never rises"},
		"modes.sprint.rounds = 3":                              {"only a versus mode"},
		"modes.versus.rounds = 2":                              {"1, 3, 5, 7 or 9"},
		"modes.master.lines_per_level = 5":                     {"Master rules"},
		"modes.master.start_level = 999":                       {"start at its goal"},
		"modes.master.demo_level = 999":                        {"start at its goal"},
		"modes.ultra.ranking = 'time'":                         {"needs a goal of lines"},
		"modes.ultra.ranking = 'grade'":                        {"needs Master"},
		"modes.ultra.ranking = 'stage'":                        {"needs a versus"},
		"modes.versus.ranking = 'score'":                       {`use "stage"`},
		"modes.ultra = {start_level = 9, max_start_level = 3}": {"does not fit"},
	} {
		lines := strings.Split(text, "\n")
		got := refusal(t, text)
		wantParts(t, got, append(parts, fmt.Sprintf("cabinet.toml:%d: ", len(lines)),
			lenient.Excerpt(lines[len(lines)-1], 160))...)
		if strings.Count(got, "\n") != 1 {
			t.Errorf("one mistake gives more than one problem:\n%s", got)
		}
	}
}

func TestThePINStaysOffTheScreen(t *testing.T) {
	_, bad := parse(defaults(t), []byte(`cabinet.pin = "1234x"`), "/etc/bitfall/cabinet.toml", false)
	if got := bad.Brief(); len(got) != 1 || strings.Contains(got[0], "1234") ||
		!strings.HasPrefix(got[0], "cabinet.toml:1: cabinet.pin") {
		t.Errorf("got %q", got)
	}
}

func TestThemePaths(t *testing.T) {
	t.Setenv("HOME", "/home/op")
	for value, want := range map[string]string{
		`" Pixel "`: "", `"neon"`: "/sd/neon", `"./pixle"`: "/sd/pixle", `"../t/"`: "/t",
		`"/opt/t"`: "/opt/t", `"~/t"`: "/home/op/t",
		`"themes\neon"`: "/sd/themes/neon", `"themes\mine"`: "/sd/themes/mine",
		`"themes\\neon"`: "/sd/themes/neon", `'a\b'`: "/sd/a/b",
	} {
		c, err := Parse(defaults(t), []byte("display.theme = "+value), "/sd/cabinet.toml")
		if must(t, err); c.Settings.Display.Theme.Dir != want {
			t.Errorf("%s: got %q, want %q", value, c.Settings.Display.Theme.Dir, want)
		}
	}
}

func TestOneSeatNeedsNoSecondControls(t *testing.T) {
	c := parsed(t, "cabinet.players = 1\ncontrols.player2.left = []\ncontrols.player1.left = 'key A, button 3'")
	if got := valueOf(t, c, "controls.player1.left"); got != `["key A", "button 3"]` {
		t.Errorf("got %s", got)
	}
}

func TestHugeFilesAreRefusedInLittleMemory(t *testing.T) {
	deep := filepath.Join(t.TempDir(), FileName)
	write(t, deep, "a = "+strings.Repeat("[", lenient.MaxSize-10))
	long, words := filepath.Join(t.TempDir(), FileName), filepath.Join(t.TempDir(), FileName)
	write(t, long, "cabinet.modes = ["+strings.Repeat("1,", 500_000)+"]")
	write(t, words, "cabinet.modes = '"+strings.Repeat("1,", 500_000)+"'")
	for path, cause := range map[string]string{
		"/dev/zero": "larger than 1 MB", deep: "over 32 deep", long: "over 50000 keys and values",
		words: "over 50000 keys and values",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Load(Source{Defaults: defaults(t), File: path})
		runtime.ReadMemStats(&after)
		wantParts(t, fmt.Sprint(err), cause)
		if used := after.TotalAlloc - before.TotalAlloc; used > 16<<20 || len(err.Error()) > 500 {
			t.Errorf("%s: %d bytes allocated, and %d in the message", path, used, len(err.Error()))
		}
	}
}

func TestCurvesCoverABoundedNumberOfLevels(t *testing.T) {
	curves := func(count int) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, "gravity.c%d.points = [[0, 60], [999, 1]]\n", i)
		}
		return text.String()
	}
	parsed(t, curves(10))
	got := refusal(t, curves(100))
	if wantParts(t, got, "cabinet.toml:11: gravity.c10", "over 10000 levels"); strings.Count(got, "\n") != 1 {
		t.Errorf("one mistake gives more than one problem:\n%s", got)
	}
}

func TestEveryLackingControlIsNamed(t *testing.T) {
	wantParts(t, refusal(t, "[controls.player1]\nleft = []\nstart = []"), "cabinet.toml:2: controls.player1.left",
		"cabinet.toml:3: controls.player1.start")
}

func TestNotesOnCoinSwitches(t *testing.T) {
	for text, note := range map[string]string{
		"controls = {player1.coin = [], player2.coin = []}": "no control takes a coin",
		"controls.player1.hold = 'button 8'":                `"button 8" is both hold and coin for player 1`,
	} {
		wantParts(t, report(t, parsed(t, "coins.free_play = false\n"+text)), note)
		for _, harmless := range []string{text, "coins.free_play = false\ncabinet.allow_exit = false"} {
			if notes := parsed(t, harmless).notes(); len(notes) > 0 {
				t.Errorf("%q gives notes %q", harmless, notes)
			}
		}
	}
}

func TestAFloodOfProblemsIsCutShort(t *testing.T) {
	var text strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&text, "key%d = 1\n", i)
	}
	if got := refusal(t, text.String()); strings.Count(got, "\n") > 2*maxProblems ||
		!strings.Contains(got, "more problems") {
		t.Errorf("got %d lines", strings.Count(got, "\n"))
	}
}

func TestReportShowsOriginsAndNotes(t *testing.T) {
	got := report(t, parsed(t, clean+"[modes.spare]\nbase = 'sprint'\n"+
		"[gravity.idle]\npoints = [1, 2]\n[display]\ntheme = 'gone'\n"))
	wantParts(t, strings.Join(strings.Fields(got), " "),
		"volume = 35 # cabinet.toml:9", "music_volume = 70 # default", "previews = 5 # from marathon",
		`title = "Kids" # follows from`,
		"mode spare is not on the menu", "no mode uses curve idle", "gone is not there", "cabinet.toml is OK")
	if strings.Contains(got, "[modes.ultra]") {
		t.Error("an unchanged built-in mode is listed")
	}
}

func FuzzParse(f *testing.F) {
	given := defaults(f)
	f.Add([]byte(clean))
	f.Add([]byte("[modes.a]\nbase=versus\nrules=master\ngoal=level 5\nstart_level=3\ngarbage_combo=1,2\n" +
		"[modes.b]\nbase=a\nmax_start_level=2\nranking=stage"))
	f.Add([]byte("gravity.modern={unit=g,interpolate=geometric,points=[[0,1/60],[9,1e3]]," +
		"lock_delay_frames=[[3,9],[12,0]]}\ndisplay={aspect=4x3,theme='~/a'}"))
	f.Add([]byte("[controls]\ncoin_stuck_seconds=1,5\n" +
		"player1={device=“0079:0006”,left=[button 1 on player 2]}\ncabinet.x=1"))
	f.Fuzz(func(t *testing.T, text []byte) { checkOutcome(t, given, text) })
}

// checkOutcome checks that a file is either refused with a fix, or gives rules that the engine accepts
// and a report that reads back as the same settings.
func checkOutcome(t *testing.T, given, text []byte) (accepted bool) {
	c, bad := parse(given, text, FileName, false)
	if bad != nil {
		for _, p := range bad.problems {
			if p.Cause == "" || p.Fix == "" {
				t.Fatalf("a problem lacks its cause or fix: %+v", p)
			}
		}
		return false
	}
	for _, m := range c.Settings.Modes {
		if err := m.Rules.Validate(); err != nil || m.MinLevel > m.StartLevel || m.StartLevel > m.MaxLevel ||
			startsAtGoal(m) {
			t.Fatalf("%+v: %v", m, err)
		}
	}
	want := asJSON(t, c)
	if !json.Valid([]byte(want)) {
		t.Fatalf("not JSON: %s", want)
	}
	if diff := cmp.Diff(want, asJSON(t, parsed(t, report(t, c)))); diff != "" {
		t.Fatal(diff)
	}
	return true
}

func startsAtGoal(m arcade.Mode) bool {
	return m.Rules.Goal.Kind == engine.GoalLevel && max(m.MaxLevel, m.DemoLevel) >= m.Rules.Goal.Amount
}

func BenchmarkParse(b *testing.B) {
	given := defaults(b)
	for b.Loop() {
		_, err := Parse(given, given, FileName)
		must(b, err)
	}
}
