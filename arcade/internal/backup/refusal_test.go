package backup

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// altered is the fixture with one member changed, added or, if it is empty, taken out. Its manifest is kept true.
func altered(t *testing.T, name, content string, mode fs.FileMode) string {
	file, err := Open(fixture)
	must(t, err)
	defer file.Close()
	members := maps.Clone(file.members)
	members[name] = inMemory([]byte(content))
	if content == "" {
		delete(members, name)
	}
	if name != manifestName {
		manifest, err := json.Marshal(Manifest{Version: 1, Files: slices.Collect(maps.Keys(members))})
		must(t, err)
		members[manifestName] = inMemory(manifest)
	}
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for each, m := range members {
		header := &zip.FileHeader{Name: each, Method: zip.Deflate}
		if each == name {
			header.SetMode(mode)
		}
		w, err := archive.CreateHeader(header)
		must(t, err)
		must(t, m.copyTo(w))
	}
	must(t, archive.Close())
	return out.String()
}

func TestABadFileIsRefusedWithNothingChanged(t *testing.T) {
	whole, database := read(t, fixture), read(t, "../../store/testdata/v1/bitfall.db")
	with := func(name, content string) string { return altered(t, name, content, 0o644) }
	flipped := []byte(whole)
	flipped[len(whole)/3] ^= 1
	bad := map[string]string{
		"empty": "", "cut in half": whole[:len(whole)/2], "a byte short": whole[:len(whole)-1], "flipped": string(flipped),
		"a database": database, "another zip": with(manifestName, ""),
		"a parent path":      with("../escaped", "x"),
		"a hidden parent":    with(configFolder+"/themes/../../../escaped", "x"),
		"an absolute path":   with(filepath.Join(t.TempDir(), "escaped"), "x"),
		"a backslash":        with(configFolder+`/..\..\escaped`, "x"),
		"a link":             altered(t, configFolder+"/link", "..", fs.ModeSymlink),
		"a stranger":         with("clock.json", "x"),
		"an oversized part":  with(seatsName, strings.Repeat(" ", maxTextSize+1)),
		"no database":        with(databaseName, ""),
		"a damaged database": with(databaseName, database[:len(database)/2]),
		"no config":          with(configFolder+"/cabinet.toml", ""),
		"a broken config":    with(configFolder+"/cabinet.toml", "coins.free_play = 12 monkeys"),
		"broken edits":       with(editsName, "{"),
		"newer":              with(manifestName, `{"version": 2, "files": 7}`),
		"newer books":        with(databaseName, database[:63]+"\x40"+database[64:]),
		"oversized":          whole,
	}
	used, fresh := sister(t), newCard(t, "")
	for name, content := range bad {
		path, want := filepath.Join(t.TempDir(), "bad"), ErrUnusable
		write(t, path, content)
		if name == "oversized" {
			must(t, os.Truncate(path, maxSize+1))
		} else if strings.HasPrefix(name, "newer") {
			want = ErrNewer
		}
		for _, c := range []card{used, fresh} {
			before := c.files()
			if _, err := c.tryRestore(path, Everything); !errors.Is(err, want) {
				t.Errorf("%s: got %v, want %v", name, err, want)
			}
			if diff := cmp.Diff(before, c.files()); diff != "" {
				t.Errorf("%s changed the card:\n%s", name, diff)
			}
		}
	}
	// The same alteration does no harm by itself.
	path := filepath.Join(t.TempDir(), "good")
	write(t, path, with(seatsName, "{}"))
	fresh.restore(path, Everything)
}

func TestNoBackupIsMadeThatCouldNotBeRestored(t *testing.T) {
	c := newCard(t, "")
	write(t, c.beside("gamecontrollerdb.txt"), strings.Repeat("#", maxTextSize+1))
	if _, err := Write(io.Discard, c.Source, noon()); err == nil || !strings.Contains(err.Error(), "does not fit") {
		t.Errorf("got %v", err)
	}
}
