package config

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/durable"
	"bitfall/config/lenient"
)

const mappingsName = "gamecontrollerdb.txt"

// Portable is a cabinet's settings, to be carried to another data folder. Each map goes by the path in that folder.
type Portable struct {
	Settings *arcade.Settings
	// From is the config that they came from, or empty for the defaults.
	From  string
	Files map[string][]byte
	// Themes are the folders to copy.
	Themes map[string]string
}

// Export returns the settings that a cabinet would start on. It writes nothing. Unless a file is named, it takes the
// one that the cabinet last ran on, since a search from here may find another.
func Export(source Source) (Portable, error) {
	source.File = cmp.Or(source.File, source.lastRunOn())
	r, err := powerOn(source, slog.New(slog.DiscardHandler))
	if err != nil {
		return Portable{}, err
	}
	if r.edits.untouchable() {
		return Portable{}, fmt.Errorf("cannot read the menu's settings: %w",
			cmp.Or(r.edits.unreadable, errors.New("they are from a newer Bitfall")))
	}
	edits, err := encode(editsFile{Version: editsVersion, Edits: append([]edit{}, r.edits.Edits...)})
	if err != nil {
		return Portable{}, err
	}
	content := r.good
	if lenient.Blank(content) {
		content = source.Defaults
	}
	p := Portable{
		Settings: r.config.Settings, From: r.path, Themes: map[string]string{},
		Files: map[string][]byte{editsName: edits, filepath.Join(restoredFolder, FileName): content},
	}
	// The file's own theme comes too, though the menu may have chosen another.
	for _, c := range []*Config{r.config, r.trial(r.good, editsFile{})} {
		if theme := c.Settings.Display.Theme; theme.Dir != "" {
			p.Themes[filepath.Join(restoredFolder, themeCopy(theme.Name))] = theme.Dir
		}
	}
	if r.path == "" {
		return p, nil
	}
	for _, path := range append(MessageFiles(r.config.dir), filepath.Join(r.config.dir, mappingsName)) {
		if stamp(path) == nil {
			continue
		}
		if p.Files[filepath.Join(restoredFolder, filepath.Base(path))], err = os.ReadFile(path); err != nil {
			return Portable{}, err
		}
	}
	return p, nil
}

// lastRunOn is the config that the data folder was last used with, or "" to search as usual.
func (s Source) lastRunOn() string {
	price, edits := openPrice(s.DataDir), openEdits(s.DataDir, "")
	last := cmp.Or(price.Config, edits.Config)
	if _, copied := s.lastGood(last); copied || last != "" && exists(last) {
		return last
	}
	if onDefaults := last == "" && (price.Version > 0 || edits.Version > 0); onDefaults || s.lastUsed() != "" {
		return ""
	}
	// The path may not have been noted, or the folder may have been moved. A copy is then all that is known.
	dir := filepath.Join(s.DataDir, lastGoodFolder)
	copies, _ := os.ReadDir(dir) // a cabinet that has not run has none
	var newest string
	var when time.Time
	for _, entry := range copies {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".toml" && info.ModTime().After(when) {
			newest, when = filepath.Join(dir, entry.Name()), info.ModTime()
		}
	}
	return newest
}

// Import checks the files of a Portable that have been put in draft, and adds those that go with them. The cabinet
// of source will start on these settings once draft's files have taken the place of those in its data folder.
func Import(source Source, draft string) error {
	path := filepath.Join(draft, restoredFolder, FileName)
	content, bad := readFile(path)
	if bad == nil && lenient.Blank(content) {
		bad = fileIsEmpty(FileName)
	}
	if bad == nil {
		_, bad = parse(source.Defaults, content, path, true)
	}
	if bad != nil {
		return fmt.Errorf("its config cannot be used: %s", bad.Brief()[0])
	}
	edits, err := readAtMost(filepath.Join(draft, editsName), lenient.MaxSize)
	if _, sound := decodeEdits(edits); err != nil || !sound || openEdits(draft, "").newer {
		return errors.New("its menu settings cannot be used")
	}
	own := openOwnConfig(source, filepath.Dir(path))
	clear(own.seen.Configs)
	own.takeChanges()
	lastGood := Source{DataDir: draft}.lastGoodPath(filepath.Join(source.DataDir, restoredFolder, FileName))
	return errors.Join(own.save(), durable.WriteFile(lastGood, content, 0o600),
		durable.WriteFile(filepath.Join(draft, editsBackupName), edits, 0o600))
}
