package config

import (
	"bytes"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"time"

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
	price  *priceStore
	// receipt is for settings that a hub sends.
	receipt *receiptStore
	// own is nil unless the config is a restored one.
	own *ownConfig
	// priced is the config whose price was last saved.
	config, priced *Config
	// broken is what is wrong with the file now. If it has been so since power-on, onLastGood is set.
	broken     *Error
	onLastGood bool
	// unsaved is why the last save failed, if it did.
	unsaved string
}

// powerOn starts from the file or, if that is unusable, from its last good copy. It writes nothing.
func powerOn(source Source, log *slog.Logger) (*running, error) {
	path := source.find()
	// A file that has vanished is a broken one: the defaults would turn paid play into free play.
	if path == "" {
		path = source.lastUsed()
	}
	r := recall(source, path, log)
	if broken := r.start(readFile(path)); broken != nil {
		return nil, broken
	}
	return r, nil
}

// recall reads what the data folder holds for the config at path.
func recall(source Source, path string, log *slog.Logger) *running {
	r := &running{source: source, log: log, path: path, price: openPrice(source.DataDir)}
	r.edits, r.receipt = openEdits(source.DataDir, r.price.Edits), openReceipt(source.DataDir)
	r.good, r.copied = source.lastGood(path)
	if path != "" && path == source.restoredFile() {
		r.own = openOwnConfig(source, filepath.Dir(path))
	}
	return r
}

// start takes the result of the first reading of the file.
func (r *running) start(text []byte, readErr *Error) *Error {
	if broken := r.adopt(text, readErr); broken != nil {
		if !r.copied || r.adopt(r.good, nil) != nil {
			return broken
		}
		r.broken, r.onLastGood = broken, true
		r.log.Error("the config is broken; running on its last good copy",
			"copy", r.source.lastGoodPath(r.path), "error", broken)
	}
	r.holdPrice()
	r.receipt.settle(r.config)
	r.takeOwnChanges()
	if r.edits.onDisk == nil && len(r.edits.backup.Edits) > 0 && !r.edits.untouchable() {
		r.log.Warn(editsName + " is gone, so the menu's settings are forgotten")
	}
	for _, warning := range inEnglish(r.edits.warnings()) {
		r.log.Warn(warning)
	}
	return nil
}

// adopt takes the result of reading the file, and changes nothing unless the text is usable.
func (r *running) adopt(text []byte, readErr *Error) *Error {
	if readErr != nil {
		return readErr
	}
	if lenient.Blank(text) && !lenient.Blank(r.good) {
		return fileIsEmpty(r.path)
	}
	c, err := parse(r.source.Defaults, text, r.path, bytes.Equal(text, r.good))
	if err != nil {
		return err
	}
	if err := r.checkPriceSurvives(text, c); err != nil {
		return err
	}
	r.copied = r.copied && bytes.Equal(text, r.good)
	r.good, r.broken, r.onLastGood = text, nil, false
	r.use(c)
	return nil
}

func (r *running) use(c *Config) {
	r.edits.applyTo(c)
	for _, warning := range slices.Concat(inEnglish(c.drops), c.warnings, c.messageProblems) {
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
	changes := differences(before, after)
	r.record(changes)
	r.receipt.note(changes, time.Now())
	// The operator has been to the menu, and has seen these.
	r.edits.restored, r.edits.priceHeld = false, false
	return len(differences(after, r.config.Settings)) > 0
}

func (r *running) record(values map[string]string) {
	c, _ := parse(r.source.Defaults, r.good, r.path, true) // a proven text always passes
	r.edits.record(c, values)
	r.use(c)
}

// save writes whatever the data folder lacks, and reports whether the warning about that has changed.
func (r *running) save() bool {
	receiptErr := r.receipt.save() // before the edits, whose changes it dates
	err := r.edits.save()
	if err == nil {
		err = r.savePrice()
	}
	if err == nil && r.own != nil { // after the edits, which hold its changes
		err = r.own.save()
	}
	if !r.copied && r.path != "" && r.source.DataDir != "" {
		copyErr := durable.WriteFile(r.source.lastGoodPath(r.path), r.good, 0o600) // it may hold the PIN
		r.copied, err = copyErr == nil, errors.Join(err, copyErr)
	}
	err = errors.Join(err, receiptErr)
	was := r.unsaved
	r.unsaved = ""
	if err != nil {
		r.unsaved = reason(err)
	}
	if r.unsaved != was && err != nil {
		r.log.Warn("settings cannot be saved in the data folder: "+r.unsaved, "folder", r.source.DataDir)
	}
	return r.unsaved != was
}

// savePrice follows the saving of the edits, whose digest it holds.
func (r *running) savePrice() error {
	if r.priced == r.config {
		return nil
	}
	now := priceOf(r.config)
	if r.edits.untouchable() {
		now.Edits = r.price.Edits
	} else if r.edits.onDisk != nil {
		now.Edits = digest(r.edits.onDisk)
	}
	err := r.price.save(now)
	if err == nil {
		r.priced = r.config
	}
	return err
}

func (r *running) update(withSettings bool) arcade.SettingsUpdate {
	u := arcade.SettingsUpdate{LastGood: r.onLastGood, Warnings: append(r.warnings(), r.own.warnings()...)}
	u.Problems = inEnglish(u.Warnings)
	if withSettings {
		u.Settings = r.config.Settings
	}
	return u
}
