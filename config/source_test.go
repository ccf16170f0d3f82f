package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"bitfall/config/lenient"
)

func TestSearchOrder(t *testing.T) {
	source, home := Source{Defaults: defaults(t)}, t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", home)
	t.Chdir(t.TempDir())
	for _, path := range []string{filepath.Join(home, "bitfall", FileName), FileName, "named.toml"} {
		write(t, path, "cabinet.name = "+lenient.Quote(path))
		if path == "named.toml" {
			source.File = path
		}
		c, err := Load(source)
		if must(t, err); c.Path != path || c.Settings.Cabinet.Name != path {
			t.Errorf("%s is used, want %s", c.Path, path)
		}
	}
	for file, cause := range map[string]string{"absent.toml": "no such file", home: "this is a folder"} {
		source.File = file
		_, err := Load(source)
		if _, ok := errors.AsType[*Error](err); !ok {
			t.Errorf("%s gives %v, want an *Error", file, err)
		}
		wantParts(t, fmt.Sprint(err), file, cause)
	}
}

func TestAnEmptyFileIsNoted(t *testing.T) {
	c, err := Load(Source{Defaults: defaults(t), File: os.DevNull})
	must(t, err)
	wantParts(t, report(t, c), "the file is empty")
}

func TestInitWritesTheDefaultsOnce(t *testing.T) {
	given := defaults(t)
	t.Chdir(t.TempDir())
	must(t, Init("", given, ""))
	for _, path := range []string{"", ".", FileName} {
		wantParts(t, fmt.Sprint(Init(path, given, "venue")), "already exists")
	}
	if contents(t, FileName) != string(given) {
		t.Error("the file is not the defaults")
	}
	wantParts(t, fmt.Sprint(Init("other.toml", given, "venu")), `did you mean "venue"`)
	if _, err := os.Stat("other.toml"); err == nil {
		t.Error("an unknown preset wrote a file")
	}
}

func TestPresets(t *testing.T) {
	for preset, want := range map[string][2]string{
		"home": {"attract.sound", `"off"`}, "venue": {"coins.free_play", "false"},
		"event": {"cabinet.allow_exit", "false"}, "vertical": {"display.rotation", "90"},
	} {
		path := filepath.Join(t.TempDir(), "new", FileName)
		must(t, Init(path, defaults(t), preset))
		c := parsed(t, contents(t, path))
		if got := valueOf(t, c, want[0]); got != want[1] || len(c.notes()) > 0 {
			t.Errorf("%s: %s is %s, with notes %q", preset, want[0], got, c.notes())
		}
		wantParts(t, contents(t, path), "# false in a public venue", "# clockwise")
	}
}

func TestLoadNotesAFileThatIsGone(t *testing.T) {
	given := defaults(t)
	t.Chdir(t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	if exists(systemFile) {
		t.Skip("this machine has a config of its own")
	}
	source := Source{Defaults: given, DataDir: t.TempDir()}
	write(t, source.lastGoodPath(FileName), paid)
	c, err := Load(source)
	must(t, err)
	wantParts(t, report(t, c), "cabinet.toml is gone", source.lastGoodPath(FileName))
}
