package config

import (
	"bytes"
	"cmp"
	"maps"
	"path/filepath"
	"strings"

	"bitfall/arcade/durable"
	"bitfall/arcade/text"
	"bitfall/config/lenient"
)

// A restore cannot count on writing to the machine's own config, nor know which one the cabinet will be started with.
// So it leaves a config in the data folder, which stands in for any other. Keys that are changed in the machine's own
// file afterwards still count, as the menu's changes do.

const (
	restoredFolder = "restored-config"
	themesFolder   = "themes"
	seenName       = "seen.json"
	seenVersion    = 1
)

// restoredFile is the config that a restore has left, or "". It goes by the folder: if the file alone has gone, that
// is damage, and no reason to turn to the machine's own price.
func (s Source) restoredFile() string {
	if dir := filepath.Join(s.DataDir, restoredFolder); s.DataDir != "" && exists(dir) {
		return filepath.Join(dir, FileName)
	}
	return ""
}

// own is the source as if nothing had been restored.
func (s Source) own() Source { return Source{Defaults: s.Defaults, File: s.File} }

// themeCopy is where a restored config's folder has the theme that it calls name.
func themeCopy(name string) string { return filepath.Join(themesFolder, digest([]byte(name))) }

// themeDir is the folder that a theme's name leads to, from a config in dir.
func themeDir(name, dir string) string {
	if copied := filepath.Join(dir, themeCopy(name)); filepath.Base(dir) == restoredFolder && exists(copied) {
		return copied
	}
	return absolute(name, dir)
}

// seenFile has the last value that each of the machine's own configs gave each key: TOML, by path and then by key.
type seenFile struct {
	Version int                          `json:"version"`
	Configs map[string]map[string]string `json:"configs"`
}

// ownConfig follows the machine's own config while a restored one stands in for it.
type ownConfig struct {
	source Source
	seen   seenFile
	// file holds seen, and onDisk is what it was last known to hold.
	file   string
	onDisk []byte
	// path is the config that was last looked at, and broken what was wrong with it.
	path   string
	broken *Error
}

// openOwnConfig takes a damaged record for none, which makes every config one that is seen for the first time.
func openOwnConfig(source Source, restoredDir string) *ownConfig {
	o := &ownConfig{source: source.own(), file: filepath.Join(restoredDir, seenName)}
	o.onDisk, _ = readAtMost(o.file, lenient.MaxSize)
	if !decodeStrictly(o.onDisk, &o.seen) || o.seen.Version != seenVersion || o.seen.Configs == nil {
		o.seen = seenFile{Version: seenVersion, Configs: map[string]map[string]string{}}
	}
	return o
}

// takeChanges returns the keys that the file has set anew since it was last seen. One that has left it is no change.
func (o *ownConfig) takeChanges() map[string]string {
	o.path, o.broken = cmp.Or(o.source.find(), FileName), nil
	var content []byte
	present := exists(o.path)
	if present {
		content, o.broken = readFile(o.path)
	}
	var c *Config
	if o.broken == nil {
		c, o.broken = parse(o.source.Defaults, content, o.path, false)
	}
	if o.broken != nil {
		return nil
	}
	if theme := &c.Settings.Display.Theme; theme.Dir != "" {
		theme.Name = theme.Dir // it will be read from another folder
	}
	seen, changes := o.seen.Configs[fullPath(o.path)], map[string]string{}
	first := seen == nil
	for key, f := range editable(c.Settings, c.dir) {
		// A file that has yet to be written will count only where it differs from the defaults.
		if (c.lines[key] > 0 || first && !present) && seen[key] != f.literal() {
			changes[key] = f.literal()
		}
	}
	if first {
		o.seen.Configs[fullPath(o.path)] = changes
		return nil
	}
	maps.Copy(seen, changes)
	return changes
}

func (o *ownConfig) save() error {
	content, err := encode(o.seen)
	if err != nil || bytes.Equal(content, o.onDisk) {
		return err
	}
	if err := durable.WriteFile(o.file, content, 0o600); err != nil { // it may hold a PIN
		return err
	}
	o.onDisk = content
	return nil
}

func (o *ownConfig) warnings() []text.Message {
	if o == nil || o.broken == nil {
		return nil
	}
	return []text.Message{text.New("usb.own_config_broken", text.Word("file", o.path))}
}

// notes are for check and the log.
func (o *ownConfig) notes() []string {
	notes := []string{"this config was restored from a backup, and stands in for " + o.path +
		"; settings that you change there still apply, but define modes and curves here"}
	if o.broken != nil {
		notes = append(notes, "changes to "+o.path+" are not used: "+strings.Join(o.broken.Brief(), "; "))
	}
	return notes
}

// takeOwnChanges reports whether there is news of the machine's own config.
func (r *running) takeOwnChanges() bool {
	if r.own == nil {
		return false
	}
	wasBroken := r.own.broken != nil
	changes := r.own.takeChanges()
	if len(changes) > 0 {
		r.record(changes)
	}
	return len(changes) > 0 || wasBroken != (r.own.broken != nil)
}
