package config

import (
	"path/filepath"
	"slices"
	"strings"

	"bitfall/arcade"
	"bitfall/arcade/text"
	"bitfall/config/lenient"
)

// An edit is one key that the operator menu has set. Value and Over are TOML.
type edit struct {
	Key   string `json:"key"`
	Value string `json:"value"`
	// Over is the value underneath, and InFile says that the file set it. A change in either is a later edit
	// in the file. That needs no clock, and works when the file changes while the cabinet is off.
	Over   string `json:"over"`
	InFile bool   `json:"in_file"`
}

// editable binds the keys that the menu may set, by path.
func editable(s *arcade.Settings, dir string) map[string]field {
	fields := map[string]field{}
	for _, t := range flatten(settingTables(s, dir)) {
		for _, k := range t.keys {
			fields[t.path+"."+k.name] = k.field
		}
	}
	for i := range s.Modes {
		fields["modes."+s.Modes[i].Name+".credits"] = modeCredits(&s.Modes[i])
		for _, k := range gravityKeys(&s.Modes[i], s.Curves) {
			fields["modes."+s.Modes[i].Name+"."+k.name] = k.field
		}
	}
	return fields
}

// differences returns the value of each key that has changed.
func differences(before, after *arcade.Settings) map[string]string {
	changed, old := map[string]string{}, editable(before, "")
	for path, f := range editable(after, "") {
		if was, ok := old[path]; ok && was.literal() != f.literal() {
			changed[path] = f.literal()
		}
	}
	return changed
}

// record adds new values to the edits. The config has had no edits applied.
func (e *editStore) record(c *Config, values map[string]string) {
	fields := editable(c.Settings, c.dir)
	for path, value := range values {
		e.Edits = slices.DeleteFunc(e.Edits, func(old edit) bool { return old.Key == path })
		if f, ok := fields[path]; ok && f.literal() != value {
			e.Edits = append(e.Edits, edit{Key: path, Value: value, Over: f.literal(), InFile: c.lines[path] > 0})
		}
	}
	slices.SortFunc(e.Edits, func(a, b edit) int { return strings.Compare(a.Key, b.Key) })
	e.Lost = false
}

// applyTo lays the edits over a config, and forgets those that its file has superseded or made impossible.
func (e *editStore) applyTo(c *Config) {
	sameFile := e.Config == c.absolutePath()
	fields := editable(c.Settings, c.dir)
	controls := c.Settings.Controls
	var kept []edit
	for _, ed := range e.Edits {
		f, known := fields[ed.Key]
		if !known {
			c.dropped(ed.Key, text.New("config.edits.key_gone"))
			continue
		}
		now := edit{Key: ed.Key, Value: ed.Value, Over: f.literal(), InFile: c.lines[ed.Key] > 0}
		if now.supersedes(ed, sameFile) {
			continue
		}
		if bad := readLiteral(f, ed.Value); bad != nil {
			c.dropped(ed.Key, text.Verbatim(bad[0].Cause))
			continue
		}
		kept = append(kept, now)
	}
	if bad := checkControls(c.Settings, nil); bad != nil {
		c.Settings.Controls = controls
		c.dropped("[controls]", text.Verbatim(bad[0].Cause))
		kept = slices.DeleteFunc(kept, func(ed edit) bool { return strings.HasPrefix(ed.Key, "controls.") })
	}
	setGravity(c.Settings)
	for _, ed := range kept {
		c.edited[ed.Key] = true
	}
	if c.edited[languagesKey] || c.edited["attract.message"] {
		finishLibrary(c.Settings)
	}
	e.Edits, e.Config = kept, c.absolutePath()
}

// supersedes reports whether the file has changed the key since the menu did. Adding the key counts even with
// the default value, but a whole new file, such as init writes, counts only where its value differs.
func (now edit) supersedes(then edit, sameFile bool) bool {
	return (now.InFile || then.InFile) && now.Over != then.Over || sameFile && now.InFile && !then.InFile
}

func readLiteral(f field, literal string) problems {
	doc := lenient.Parse([]byte("value = " + literal))
	if len(doc.Problems) > 0 {
		return doc.Problems
	}
	return f.read(doc.Root.Get("value"))
}

func (c *Config) absolutePath() string {
	if c.Path == "" {
		return ""
	}
	return filepath.Join(c.dir, filepath.Base(c.Path))
}
