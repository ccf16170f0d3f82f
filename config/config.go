// Package config turns cabinet.toml into validated settings. It finds the file, lays it over the
// defaults and the operator menu's edits over that, explains what is wrong, and keeps a running
// cabinet up to date with all three.
package config

import (
	"cmp"
	_ "embed" // for the built-in modes and curves
	"fmt"
	"path/filepath"
	"slices"

	"bitfall/arcade"
	"bitfall/arcade/text"
	"bitfall/assets/themes/folder"
	"bitfall/config/lenient"
)

//go:embed builtin.toml
var builtIn []byte

// Config is the settings in effect, and where each came from.
type Config struct {
	Settings *arcade.Settings
	// Path is the file as it was named or found, and empty if there is none.
	Path string
	// UnusedThemeFiles is for a caller that has looked through the theme to set. The reports then name them.
	UnusedThemeFiles []folder.Unused
	// Notes are for a caller that knows more than the config does to set. WriteReport then prints them with its own.
	Notes []string

	// dir is where relative paths start.
	dir    string
	curves []curve
	// newCurve is what a new curve starts from.
	newCurve curve
	// namesakes are the file's own modes that stand in place of built-in ones.
	namesakes []string
	// bases holds what each of the file's modes started from.
	bases map[string]arcade.Mode
	// lines holds the line of each key that the file sets, and edited marks those that the menu has set since.
	lines  map[string]int
	edited map[string]bool
	// warnings are notes that arose in loading, and drops name the menu's edits that could not be used.
	warnings []string
	drops    []text.Message
	// damage is what the data folder says against the file, and held marks the keys that keep their last price.
	damage []string
	held   map[string]string
	// messageFiles are the operator's messages as messageStamps found them.
	// What is wrong with them is in messageProblems for check, and in messageWarnings for the screen.
	messageFiles    []messageFile
	messageStamps   string
	messageProblems []string
	messageWarnings []text.Message
}

// Parse lays the text of the file at path over the defaults. A mistake in the text is an *Error.
func Parse(defaults, text []byte, path string) (*Config, error) {
	c, bad := parse(defaults, text, path, false)
	if bad != nil {
		return nil, bad
	}
	return c, nil
}

// parse is Parse. A text that is proven has passed before, and is not refused for what has changed on disk around it.
func parse(defaults, text []byte, path string, proven bool) (*Config, *Error) {
	r := reader{proven: proven, Config: &Config{
		Settings: new(arcade.Settings), Path: path, dir: filepath.Dir(fullPath(cmp.Or(path, FileName))),
		bases: map[string]arcade.Mode{}, lines: map[string]int{}, edited: map[string]bool{},
	}}
	doc := lenient.Parse(text)
	if r.report(doc.Problems); doc.Root != nil {
		r.readAll(lenient.Parse(defaults), doc.Root)
	}
	if len(r.found) > 0 {
		return nil, newError(path, doc, r.found)
	}
	finishLibrary(r.Settings)
	return r.Config, nil
}

// readAll reads curves, then modes, then the rest, as each may name those before it.
func (r *reader) readAll(defaults *lenient.Document, file *lenient.Node) {
	if r.report(defaults.Problems); defaults.Root == nil {
		return
	}
	given := lenient.Parse(builtIn).Root
	r.readTable(curveTable(&r.newCurve), given.Get("new_curve"))
	r.readCurves(given.Get("gravity"))
	r.fromFile(func() { r.readCurves(file.Get("gravity")) })
	r.Settings.Curves = mapped(r.curves, func(c curve) arcade.Curve {
		return arcade.Curve{Name: c.name, Paces: c.paces()}
	})

	r.readBuiltInModes(given.Get("modes"))
	builtInModes := modeNames(r.Settings.Modes)
	r.fromFile(func() { r.readModes(file) })

	setGravity(r.Settings)

	r.readMessages()
	if r.proven {
		r.keepLostLanguages(file.Get("cabinet").Get("languages"))
	}
	r.readSettings(defaults.Root)
	// A mode of the file's own is on the menu only where the file lists it.
	r.Settings.Cabinet.Modes = slices.DeleteFunc(r.Settings.Cabinet.Modes, func(name string) bool {
		return slices.Contains(r.namesakes, name)
	})
	r.fromFile(func() { r.readSettings(file) })
	r.report(checkControls(r.Settings, file.Get("controls")))
	r.checkModeNames(file.Get("modes"), builtInModes)
	if !r.proven {
		r.report(checkTheme(r.Settings.Display.Theme, file.Get("display").Get("theme")))
	}
}

func (r *reader) fromFile(read func()) {
	r.inFile = true
	read()
	r.inFile = false
}

func (r *reader) readSettings(root *lenient.Node) {
	rest := *root
	rest.Items = slices.DeleteFunc(slices.Clone(root.Items), func(n *lenient.Node) bool {
		return n == root.Get("modes") || n == root.Get("gravity")
	})
	tables := append(settingTables(r.Settings, r.dir), table{path: "modes"}, table{path: "gravity"})
	r.readTable(table{tables: tables}, &rest)
}

// checkModeNames catches [modes.maraton]: a mode that nothing uses, with no base, and all but a built-in mode's name.
func (r *reader) checkModeNames(group *lenient.Node, builtInModes []string) {
	used := slices.Concat(builtInModes, r.Settings.Cabinet.Modes, r.Settings.Attract.Modes)
	for _, base := range r.bases {
		used = append(used, base.Name)
	}
	for _, n := range group.Members()[:min(len(group.Members()), maxDefinitions)] {
		near, ok := nearest(n.Key, builtInModes)
		if ok && n.Kind == lenient.Table && n.Get("base") == nil && indexFolded(used, n.Key) < 0 {
			r.report(refuse(n, "unknown mode", fmt.Sprintf("did you mean %q? If it is a new mode, give it a base", near)))
		}
	}
}

// Mode finds a mode under any spelling. An unknown name is an *Error that suggests the nearest.
func (c *Config) Mode(name string) (*arcade.Mode, error) {
	i, bad := lookUp(&lenient.Node{Text: name}, "mode", modeNames(c.Settings.Modes))
	if bad != nil {
		return nil, &Error{problems: bad}
	}
	return &c.Settings.Modes[i], nil
}
