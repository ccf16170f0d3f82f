package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// holding makes a folder with files of these names, each holding its name.
func holding(t *testing.T, names ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range names {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(name), 0o644))
	}
	return dir
}

func names(l Listing) string {
	var all []string
	for _, f := range l.Files {
		all = append(all, f.Name)
	}
	return strings.Join(all, " ")
}

func TestAThemeIsFoundHoweverItWasUnzipped(t *testing.T) {
	for _, c := range []struct{ files, looks, sounds string }{
		{"logo.png Sounds/coin.wav music/old/a.ogg", "logo.png", "Sounds/coin.wav music/old/a.ogg"},
		{"neon/theme.toml neon/sounds/coin.wav __MACOSX/neon/._theme.toml", "theme.toml", "sounds/coin.wav"},
		{"a/b/LOGO.JPG a/b/._LOGO.JPG a/b/Thumbs.db a/.DS_Store a/b/LOGO.JPG:Zone.Identifier", "LOGO.JPG", ""},
		{"README.md preview.png neon-main/music/title.mp3", "../README.md ../preview.png", "music/title.mp3"},
		{`neon\logo.png neon\sounds\coin.wav neon\`, "logo.png", "sounds/coin.wav"},
		{"theme.toml old/logo.png", "old/logo.png theme.toml", ""},
		{"dark/logo.png light/logo.png", "../light/logo.png logo.png", ""},
		{"shots/one.png", "shots/one.png", ""},
	} {
		found := List(holding(t, strings.Fields(c.files)...))
		if looks, sounds := names(found.Looks()), names(found.Sounds()); looks != c.looks || sounds != c.sounds {
			t.Errorf("%s: got the looks %q and the sounds %q", c.files, looks, sounds)
		}
	}
}

func TestWhatCannotBeReadIsListedWithItsCause(t *testing.T) {
	dir := holding(t, "huge.png", "logo.png/inside")
	check(t, os.Truncate(filepath.Join(dir, "huge.png"), MaxFileSize+1))
	check(t, syscall.Mkfifo(filepath.Join(dir, "pipe.png"), 0o644))
	for link, target := range map[string]string{"gone": "absent", "self": "self", "back": ".", "zero": "/dev/zero"} {
		check(t, os.Symlink(target, filepath.Join(dir, link)))
	}
	want := map[string]error{
		"huge.png": ErrTooLarge, "logo.png": ErrNotPlain, "pipe.png": ErrNotPlain, "zero": ErrNotPlain,
		"gone": fs.ErrNotExist, "self": syscall.ELOOP, "back": syscall.ELOOP,
	}
	found := List(dir)
	for _, f := range found.Files {
		if _, err := f.Read(1); err == nil || !errors.Is(err, want[f.Name]) {
			t.Errorf("%s: got %v, want %v", f.Name, err, want[f.Name])
		}
	}
	if len(found.Files) != len(want) || !found.Equal(List(dir)) {
		t.Errorf("listed %s, and then %s", names(found), names(List(dir)))
	}
	if err := List(filepath.Join(dir, "pipe.png")).Err; !errors.Is(err, syscall.ENOTDIR) {
		t.Errorf("a pipe in place of the folder gave %v", err)
	}
}

func TestAPipeThatTakesAFilesPlaceIsNotWaitedFor(t *testing.T) {
	file := List(holding(t, "logo.png")).Files[0]
	if start, err := file.Read(4); string(start) != "logo" {
		t.Errorf("read %q, %v", start, err)
	}
	check(t, os.Remove(file.Path))
	check(t, syscall.Mkfifo(file.Path, 0o644))
	if _, err := file.Read(4); !errors.Is(err, ErrNotPlain) {
		t.Errorf("got %v", err)
	}
}

func TestChangesAreNoticed(t *testing.T) {
	dir, target := holding(t, "sounds/coin.wav"), filepath.Join(holding(t, "aaaa"), "aaaa")
	check(t, os.Symlink(target, filepath.Join(dir, "logo.png")))
	old := time.Unix(1e9, 0)
	check(t, os.Chtimes(target, old, old))
	before := List(dir)
	check(t, os.WriteFile(filepath.Join(dir, ".DS_Store"), nil, 0o644))
	if !before.Equal(List(dir)) {
		t.Error("litter counts as a change")
	}
	time.Sleep(20 * time.Millisecond) // File times move in steps of up to 10 ms.
	check(t, os.WriteFile(target, []byte("bbbb"), 0o644))
	check(t, os.Chtimes(target, old, old))
	if after := List(dir); before.Looks().Equal(after.Looks()) || !before.Sounds().Equal(after.Sounds()) {
		t.Error("an edit behind a link, of the same size and date, is not a change to the looks alone")
	}
}

func TestACrowdedFolderStillGivesItsTheme(t *testing.T) {
	files := []string{"theme.toml", "sounds/coin.wav"}
	for i := range maxEntries {
		files = append(files, fmt.Sprint("frames/", i))
	}
	found := List(holding(t, files...))
	if !found.Partial || len(found.Files) > maxEntries || names(found.Sounds()) != "sounds/coin.wav" {
		t.Errorf("partial: %t, with %d files and the sounds %q", found.Partial, len(found.Files), names(found.Sounds()))
	}
}
