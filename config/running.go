package config

import (
	"bytes"
	"errors"
	"log/slog"
	"slices"

	"bitfall/arcade"
	"bitfall/arcade/durable"
	"bitfall/config/lenient"
)

// running is the config of a running cabinet. One goroutine at a time uses it.
type running struct {
	source Source
	log    *slog.Logger
	path   string
	// good is the last text of the file that parsed, and copied says that the data folder has it.
	good   []byte
	copied bool
	edits  *editStore
	config *Config
	// broken is what is wrong with the file now. If it has been so since power-on, onLastGood is set.
	broken     *Error
	onLastGood bool
	unsaved    string
}

// powerOn starts from the file or, if that is unusable, from its last good copy. It writes nothing.
func powerOn(source Source, log *slog.Logger) (*running, error) {
	r := &running{source: source, log: log, path: source.find(), edits: openEdits(source.DataDir)}
	// A file that has vanished is a broken one: the defaults would turn paid play into free play.
	if r.path == "" {
		r.path = source.lastUsed()
	}
	r.good, r.copied = source.lastGood(r.path)
	if broken := r.adopt(readFile(r.path)); broken != nil {
		if !r.copied || r.adopt(r.good, nil) != nil {
			return nil, broken
		}
		r.broken, r.onLastGood = broken, true
		log.Error("the config is broken; running on its last good copy", "copy", source.lastGoodPath(r.path), "error", broken)
	}
	for _, warning := range r.edits.warnings() {
		log.Warn(warning)
	}
	return r, nil
}

// adopt takes the result of reading the file, and changes nothing unless the text is usable.
func (r *running) adopt(text []byte, readErr *Error) *Error {
	if readErr != nil {
		return readErr
	}
	if lenient.Blank(text) && !lenient.Blank(r.good) {
		return fileError(r.path, "the file is empty", "restore it or, to take every default, put a comment in it")
	}
	c, err := parse(r.source.Defaults, text, r.path, bytes.Equal(text, r.good))
	if err != nil {
		return err
	}
	r.copied = r.copied && bytes.Equal(text, r.good)
	r.good, r.broken, r.onLastGood = text, nil, false
	r.use(c)
	return nil
}

func (r *running) use(c *Config) {
	r.edits.applyTo(c)
	for _, warning := range c.warnings {
		r.log.Warn(warning)
	}
	r.config = c
}

// reload reports whether the settings are new.
func (r *running) reload(text []byte, readErr *Error) bool {
	broken := r.adopt(text, readErr)
	if broken == nil {
		r.log.Info("config reloaded", "file", r.path)
		return true
	}
	if r.broken == nil || r.broken.Error() != broken.Error() {
		r.log.Error("the config is broken; the running settings stand", "error", broken)
	}
	r.broken = broken
	return false
}

// edit lays new values from the menu over the file. It reports whether the result is other than the menu expects.
func (r *running) edit(before, after *arcade.Settings) bool {
	c, _ := parse(r.source.Defaults, r.good, r.path, true) // a proven text always passes
	r.edits.record(c, differences(before, after))
	r.use(c)
	return len(differences(after, c.Settings)) > 0
}

// save writes whatever the data folder lacks, and reports whether the warning about that has changed.
func (r *running) save() bool {
	err := r.edits.save()
	if !r.copied && r.path != "" && r.source.DataDir != "" {
		copyErr := durable.WriteFile(r.source.lastGoodPath(r.path), r.good, 0o600) // it may hold the PIN
		r.copied, err = copyErr == nil, errors.Join(err, copyErr)
	}
	was := r.unsaved
	if r.unsaved = ""; err != nil {
		r.unsaved = "settings cannot be saved in the data folder: " + reason(err)
	}
	if r.unsaved != was && err != nil {
		r.log.Warn(r.unsaved, "folder", r.source.DataDir)
	}
	return r.unsaved != was
}

func (r *running) update(withSettings bool) arcade.SettingsUpdate {
	u := arcade.SettingsUpdate{LastGood: r.onLastGood}
	if withSettings {
		u.Settings = r.config.Settings
	}
	if r.broken != nil {
		u.Problems = r.broken.Brief()
	}
	u.Problems = slices.Concat(u.Problems, r.config.warnings, r.edits.warnings())
	if r.unsaved != "" {
		u.Problems = append(u.Problems, r.unsaved)
	}
	return u
}
