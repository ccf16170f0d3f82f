package config

import (
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"bitfall/arcade"
	"bitfall/config/lenient"
)

// FileName is the config's name in each folder that is searched.
const FileName = "cabinet.toml"

const systemFile = "/etc/bitfall/" + FileName

// Source says where the settings come from.
type Source struct {
	// Defaults is the cabinet.toml that is embedded in the program.
	Defaults []byte
	// File must exist if it is given. Otherwise the working folder, the XDG config folder and /etc/bitfall are searched.
	File string
	// DataDir holds the menu's edits and the last good copy. With none, nothing is kept.
	// A config that a restore has left there stands in for any other.
	DataDir string
}

// Load returns the settings in effect, with the menu's edits. It writes nothing. An unusable file is an *Error.
func Load(source Source) (*Config, error) {
	path := source.find()
	text, bad := readFile(path)
	if bad != nil {
		return nil, bad
	}
	c, err := Parse(source.Defaults, text, path)
	if err != nil {
		return nil, err
	}
	if path != "" && lenient.Blank(text) {
		c.warnings = append(c.warnings, "the file is empty; a cabinet that has run on it before keeps to its last good copy")
	}
	if gone := source.lastUsed(); path == "" && gone != "" {
		c.warnings = append(c.warnings,
			gone+" is gone, so the cabinet runs on its last good copy, "+source.lastGoodPath(gone)+
				", and not on these values; copy that back, or run `bitfall init`")
	}
	r := recall(source, path, slog.New(slog.DiscardHandler))
	edits := &editStore{editsFile: r.edits.editsFile}
	if r.own != nil {
		own := openOwnConfig(source, c.dir) // r must find the same changes for itself
		edits.Edits = slices.Clone(edits.Edits)
		edits.record(c, own.takeChanges())
		c.warnings = append(c.warnings, own.notes()...)
	}
	edits.applyTo(c)
	if r.start(text, nil) == nil {
		c.takePrice(r)
	}
	return c, nil
}

// takePrice shows the price at which a cabinet would start, and why that may not be the file's.
func (c *Config) takePrice(r *running) {
	if r.broken != nil {
		c.damage = r.broken.Brief()
	}
	c.damage = append(c.damage, inEnglish(r.edits.warnings())...)
	price := *c.Settings
	price.Coins, price.Cabinet.TimeZone = r.config.Settings.Coins, r.config.Settings.Cabinet.TimeZone
	price.Modes = slices.Clone(price.Modes)
	for i := range price.Modes {
		if running := r.config.Settings.Mode(price.Modes[i].Name); running != nil {
			price.Modes[i].Credits = running.Credits
		}
	}
	c.held, c.Settings = differences(c.Settings, &price), &price
}

// Damage says, a line each, why a cabinet would not take its settings as they stand. It is empty if all is well.
func (c *Config) Damage() []string { return c.damage }

// Files lists every file that a cabinet could read its settings from, whether or not it is there.
func (s Source) Files() []string {
	if s.File == "" {
		return s.candidates()
	}
	return append(s.candidates(), Source{}.candidates()...)
}

func (s Source) candidates() []string {
	if restored := s.restoredFile(); restored != "" {
		return append([]string{restored}, s.own().candidates()...)
	}
	if s.File != "" {
		return []string{expandHome(s.File)}
	}
	paths := []string{FileName}
	if dir, err := os.UserConfigDir(); err == nil {
		paths = append(paths, filepath.Join(dir, "bitfall", FileName))
	}
	return append(paths, systemFile)
}

// find returns the file to use, or "" for the defaults. A file that is there but cannot be read is not passed over.
func (s Source) find() string {
	if restored := s.restoredFile(); restored != "" {
		return restored
	}
	for _, path := range s.candidates() {
		_, err := os.Lstat(path)
		if err == nil || s.File != "" || path == systemFile && errors.Is(err, fs.ErrPermission) {
			return path
		}
	}
	return ""
}

// readFile reads just enough of a config to tell that it is too large. No path gives no text.
func readFile(path string) ([]byte, *Error) {
	if path == "" {
		return nil, nil
	}
	text, err := readAtMost(path, lenient.MaxSize+1)
	switch {
	case err == nil:
		return text, nil
	case missing(err):
		return nil, fileIsGone(path)
	case errors.Is(err, syscall.EISDIR):
		return nil, fileIsFolder(path)
	default:
		return nil, fileIsUnreadable(path, err)
	}
}

func readAtMost(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limit))
}

// fullPath is absolute, unless the working folder has been removed.
func fullPath(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

func missing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// reason is the system's word for an error, without the call and the path.
func reason(err error) string {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno.Error()
	}
	return err.Error()
}

// Running returns the settings that a cabinet would start on, which may be a last good copy's. It writes nothing.
func Running(source Source) (*arcade.Settings, error) {
	r, err := powerOn(source, slog.New(slog.DiscardHandler))
	if err != nil {
		return nil, err
	}
	return r.config.Settings, nil
}
