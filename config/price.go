package config

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"bitfall/arcade/durable"
	"bitfall/config/lenient"
)

const (
	priceName    = "price.json"
	priceVersion = 1
	freePlayKey  = "coins.free_play"
)

// isPrice reports whether a key bears on what a game costs. The time zone does, through the free-play hours.
func isPrice(key string) bool {
	return strings.HasPrefix(key, "coins.") && key != "coins.max_credits" && key != "coins.continue" ||
		strings.HasPrefix(key, "modes.") && strings.HasSuffix(key, ".credits") || key == "cabinet.time_zone"
}

// guardsPrice takes in the keys that keep players out of the menu, where the price can be changed.
func guardsPrice(key string) bool {
	return isPrice(key) || key == "cabinet.pin" || key == "cabinet.operator_chord"
}

// A lastPrice is what the cabinet last charged. It is no setting, and counts only when the settings are in doubt.
type lastPrice struct {
	Version int `json:"version"`
	// Config is the file that was in use, or empty for the defaults.
	Config string `json:"config"`
	// Values are TOML, by key. FromMenu names those that the menu had set.
	Values   map[string]string `json:"values"`
	FromMenu []string          `json:"from_menu"`
	// Edits is the digest of the menu's file, which tells it from its backup should the two differ.
	Edits string `json:"edits"`
}

func priceOf(c *Config) lastPrice {
	p := lastPrice{Version: priceVersion, Config: c.absolutePath(), Values: map[string]string{}, FromMenu: []string{}}
	fields := editable(c.Settings, c.dir)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if !isPrice(key) {
			continue
		}
		p.Values[key] = fields[key].literal()
		if c.edited[key] {
			p.FromMenu = append(p.FromMenu, key)
		}
	}
	return p
}

func (p lastPrice) paid() bool { return p.Values[freePlayKey] == "false" }

// priceStore is the last price, and its file.
type priceStore struct {
	lastPrice
	dir    string
	onDisk []byte
}

// openPrice takes a damaged file for none: it is written again from the settings.
func openPrice(dir string) *priceStore {
	p := &priceStore{dir: dir}
	if dir == "" {
		return p
	}
	p.onDisk, _ = readAtMost(filepath.Join(dir, priceName), lenient.MaxSize)
	if !decodeStrictly(p.onDisk, &p.lastPrice) || p.Version != priceVersion {
		p.lastPrice = lastPrice{}
	}
	return p
}

// save writes nothing for a cabinet that has never charged, and has no edits.
func (p *priceStore) save(now lastPrice) error {
	if p.dir == "" || p.onDisk == nil && !now.paid() && now.Edits == "" {
		return nil
	}
	content, err := encode(now)
	if err != nil || bytes.Equal(content, p.onDisk) {
		return err
	}
	if err := durable.WriteFile(filepath.Join(p.dir, priceName), content, 0o644); err != nil {
		return err
	}
	p.lastPrice, p.onDisk = now, content
	return nil
}

// checkPriceSurvives refuses a text that parses, but has lost what the last good one said of a paid cabinet's price.
// Free play must be asked for by name; a lesser change is refused only if the text is the old one cut short.
func (r *running) checkPriceSurvives(content []byte, c *Config) *Error {
	cut := len(content) < len(r.good) && bytes.HasPrefix(r.good, content)
	silent := c.lines[freePlayKey] == 0
	if !cut && !silent || bytes.Equal(content, r.good) {
		return nil
	}
	if before := r.trial(r.good, r.edits.editsFile); before == nil || before.Settings.Coins.FreePlay {
		return nil
	}
	if after := r.trial(content, r.edits.editsFile); silent && after.Settings.Coins.FreePlay {
		return fileLacksPrice(r.path)
	}
	if !cut {
		return nil
	}
	changed := differences(r.trial(r.good, editsFile{}).Settings, c.Settings)
	for _, key := range slices.Sorted(maps.Keys(changed)) {
		if guardsPrice(key) {
			return fileIsCut(r.path, key)
		}
	}
	return nil
}

// trial is what a text would come to under some edits, or nil if it does not parse.
func (r *running) trial(content []byte, edits editsFile) *Config {
	c, bad := parse(r.source.Defaults, content, r.path, true)
	if bad == nil {
		(&editStore{editsFile: edits}).applyTo(c)
	}
	return c
}

// holdPrice brings back the last price at power-on, where damage may have changed it. The price becomes the menu's,
// so that the menu, or a later edit of the file, changes it as usual.
func (r *running) holdPrice() {
	last := r.price.lastPrice
	if last.Version == 0 && r.edits.doubted { // the first release kept no last price
		if c := r.trial(r.good, r.edits.backup); len(c.drops) <= len(r.config.drops) {
			last = priceOf(c)
		}
	}
	if !last.paid() {
		return
	}
	held, fileDoubted := map[string]string{}, r.doubtsFile(last)
	for key, now := range priceOf(r.config).Values {
		byMenu := r.config.edited[key] || slices.Contains(last.FromMenu, key)
		if was, known := last.Values[key]; known && was != now && (fileDoubted || r.edits.doubted && byMenu) {
			held[key] = was
		}
	}
	if len(held) > 0 {
		lost := r.edits.Lost
		r.record(held)
		r.edits.Lost, r.edits.priceHeld = lost, true
	}
}

// doubtsFile reports whether the config in use may not be the one that the operator means.
func (r *running) doubtsFile(last lastPrice) bool {
	if r.onLastGood {
		return true
	}
	if !r.config.Settings.Coins.FreePlay {
		return false
	}
	byDefault := r.config.lines[freePlayKey] == 0 && !r.config.edited[freePlayKey]
	if last.Config == r.config.absolutePath() {
		return byDefault
	}
	// The search may have passed over a file that has vanished, and found another.
	return last.Config != "" && !exists(last.Config) && (byDefault || r.source.File == "")
}
