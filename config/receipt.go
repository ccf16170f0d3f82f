package config

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"time"

	"bitfall/arcade/durable"
	"bitfall/config/lenient"
)

const (
	receiptName    = "sent-settings.json"
	receiptVersion = 1
)

// receiptFile is what a cabinet remembers of sent settings. One that has never met a hub has none, and Version 0.
type receiptFile struct {
	Version int `json:"version"`
	// Taken is the ID of the last that were taken. They come one at a time, each once the last is reported.
	Taken  string  `json:"taken,omitempty"`
	Taking *taking `json:"taking,omitempty"`
	// Changed says when the menu set each key, since the cabinet last knew that nothing was on its way.
	Changed map[string]time.Time `json:"changed,omitempty"`
}

// taking is settings that may or may not have reached the edits. Values are TOML, by key.
type taking struct {
	ID     string            `json:"id"`
	Values map[string]string `json:"values"`
}

type receiptStore struct {
	receiptFile
	dir    string
	onDisk []byte
}

// openReceipt takes a damaged file for none.
func openReceipt(dir string) *receiptStore {
	r := &receiptStore{dir: dir}
	if dir != "" {
		r.onDisk, _ = readAtMost(filepath.Join(dir, receiptName), lenient.MaxSize)
	}
	if json.Unmarshal(r.onDisk, &r.receiptFile) != nil {
		r.receiptFile = receiptFile{}
	}
	return r
}

// settle ends what a power cut interrupted, before the menu can change anything. Settings that did not reach the
// edits will be sent again.
func (r *receiptStore) settle(c *Config) {
	if r.Taking == nil {
		return
	}
	fields, inEffect := editable(c.Settings, c.dir), true
	for key, value := range r.Taking.Values {
		f, known := fields[key]
		inEffect = inEffect && known && f.toml() == value
	}
	if inEffect {
		r.Taken = r.Taking.ID
	}
	r.Taking = nil
}

func (r *receiptStore) note(changes map[string]string, now time.Time) {
	if r.Version == 0 {
		return
	}
	if r.Changed == nil {
		r.Changed = map[string]time.Time{}
	}
	for key := range changes {
		r.Changed[key] = now
	}
}

func (r *receiptStore) save() error {
	if r.dir == "" || r.Version != receiptVersion {
		return nil
	}
	content, err := encode(r.receiptFile)
	if err != nil || bytes.Equal(content, r.onDisk) {
		return err
	}
	if err = durable.WriteFile(filepath.Join(r.dir, receiptName), content, 0o644); err == nil {
		r.onDisk = content
	}
	return err
}
