package config

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/gravity"
	"bitfall/config/lenient"
)

// tables binds everything that is in effect.
func (c *Config) tables() []table {
	modes, curves := table{path: "modes"}, table{path: "gravity"}
	for i := range c.Settings.Modes {
		m := &c.Settings.Modes[i]
		t := modeTable(m, c.Settings.Curves)
		if m.Rules.System == engine.Master {
			t.keys = slices.DeleteFunc(t.keys, func(k key) bool { return k.name == "lines_per_level" })
		}
		if base, ok := c.bases[m.Name]; ok && base.Name != m.Name {
			t = withBase(t, base.Name, nil)
		}
		modes.tables = append(modes.tables, t)
	}
	for i := range c.curves {
		curves.tables = append(curves.tables, curveTable(&c.curves[i]))
	}
	for _, group := range []table{modes, curves} {
		slices.SortFunc(group.tables, func(a, b table) int { return strings.Compare(a.path, b.path) })
	}
	return append(settingTables(c.Settings, c.dir), modes, curves)
}

// WriteJSON prints the values in effect, keyed as in the file. Files that mean the same print the same.
// Any UnusedThemeFiles and notes on the languages come first.
func (c *Config) WriteJSON(w io.Writer) error {
	root := table{tables: c.tables()}
	if len(c.UnusedThemeFiles) > 0 {
		list, err := json.MarshalIndent(c.UnusedThemeFiles, "  ", "  ")
		if err != nil {
			return err
		}
		root.keys = []key{{name: "unused_theme_files", field: field{literal: func() string { return string(list) }}}}
	}
	if notes := c.languageNotes(); len(notes) > 0 {
		literal := func() string { return listLiteral(notes, lenient.Quote) }
		root.keys = append(root.keys, key{name: "language_notes", field: field{literal: literal}})
	}
	_, err := fmt.Fprintln(w, root.json("\n"))
	return err
}

// json keeps each value on one line, which encoding/json would not.
func (t table) json(newline string) string {
	members := slices.Concat(
		mapped(t.keys, func(k key) string { return lenient.Quote(k.name) + ": " + k.literal() }),
		mapped(t.tables, func(sub table) string { return lenient.Quote(sub.name()) + ": " + sub.json(newline+"  ") }),
	)
	return "{" + newline + "  " + strings.Join(members, ","+newline+"  ") + newline + "}"
}

// WriteReport prints the values in effect as TOML, each with where it came from, and then any notes.
// It leaves out the built-in modes and curves that nothing has changed.
func (c *Config) WriteReport(w io.Writer) error {
	var out bytes.Buffer
	for _, t := range flatten(c.tables()) {
		origins := mapped(t.keys, func(k key) string { return c.origin(t, k) })
		isSetting := !strings.HasPrefix(t.path, "modes") && !strings.HasPrefix(t.path, "gravity")
		if !isSetting && !slices.ContainsFunc(origins, func(origin string) bool { return origin != fromDefault }) {
			continue
		}
		fmt.Fprintf(&out, "[%s]\n", t.path)
		for i, k := range t.keys {
			literal := k.literal
			if k.tableLiteral != nil {
				literal = k.tableLiteral
			}
			fmt.Fprintf(&out, "%-38s # %s\n", k.name+" = "+literal(), origins[i])
		}
		out.WriteByte('\n')
	}
	for _, note := range append(c.notes(), c.languageNotes()...) {
		fmt.Fprintf(&out, "# Note: %s\n", strings.Replace(note+".", "?.", "?", 1))
	}
	if warning := c.MenuWarning(); warning != "" {
		fmt.Fprintf(&out, "# Note: %s.\n", warning)
	}
	if c.Path == "" {
		out.WriteString("# No config file was found, so the defaults apply. `bitfall init` writes one.\n")
	} else {
		fmt.Fprintf(&out, "# %s is OK.\n", c.Path)
	}
	_, err := out.WriteTo(w)
	return err
}

const fromDefault = "default"

func (c *Config) origin(t table, k key) string {
	path := t.path + "." + k.name
	base, derived := c.bases[t.name()]
	switch {
	case c.held[path] != "":
		return "the last price known"
	case c.edited[path]:
		return "menu"
	case c.lines[path] > 0:
		return fmt.Sprintf("%s:%d", c.Path, c.lines[path])
	case !derived || !strings.HasPrefix(t.path, "modes."):
		return fromDefault
	}
	inherited := slices.ContainsFunc(withBase(modeTable(&base, nil), base.Name, nil).keys, func(old key) bool {
		return old.name == k.name && old.literal() == k.literal()
	})
	switch {
	case !inherited:
		return "follows from the mode's other settings"
	case base.Name == t.name():
		return fromDefault
	default:
		return "from " + base.Name
	}
}

// notes says what is allowed, but may not be what the operator meant.
func (c *Config) notes() []string {
	notes, s := slices.Concat(c.warnings, inEnglish(c.drops), c.damage, c.Notes), c.Settings
	for _, m := range s.Modes {
		if _, inFile := c.bases[m.Name]; inFile && !slices.Contains(s.Cabinet.Modes, m.Name) {
			notes = append(notes,
				fmt.Sprintf("mode %s is not on the menu; to offer it, add it to modes under [cabinet]", m.Name))
		}
	}
	for _, name := range c.namesakes {
		notes = append(notes, fmt.Sprintf("mode %s is your own, and replaces the built-in mode of that name; "+
			"to change that one instead, set base = %[1]q", name))
	}
	for _, curve := range s.Curves {
		used := slices.ContainsFunc(s.Modes, func(m arcade.Mode) bool { return m.Curve == curve.Name })
		if c.lines["gravity."+curve.Name+".points"] > 0 && !used {
			notes = append(notes, fmt.Sprintf("no mode uses curve %s; to use it, set gravity = %[1]q in a mode", curve.Name))
		}
	}
	if theme := s.Display.Theme; theme.Dir != "" && !exists(theme.Dir) {
		notes = append(notes, fmt.Sprintf("the theme's folder %s is not there, so the built-in look is used", theme.Dir))
	} else {
		for _, unused := range c.UnusedThemeFiles {
			notes = append(notes, unused.String())
		}
	}
	if !s.Coins.FreePlay && s.Cabinet.AllowExit && s.Cabinet.OperatorChord && s.Cabinet.PIN == "" {
		notes = append(notes,
			"play is paid, but any player can open the operator menu; set pin or allow_exit = false under [cabinet]")
	}
	return slices.Concat(notes, coinNotes(s), moneyNotes(s.Coins))
}

// Curves finds curves under any spelling, ready to plot. An unknown name, or none, is an *Error.
func (c *Config) Curves(names ...string) ([]gravity.Curve, error) {
	known := curveNames(c.curves)
	nodes := mapped(names, func(name string) *lenient.Node { return &lenient.Node{Text: name} })
	found, bad := each(nodes, func(n *lenient.Node) (gravity.Curve, problems) {
		i, bad := lookUp(n, "curve", known)
		if bad != nil {
			return gravity.Curve{}, bad
		}
		levels, paces := c.curves[i].levels(), c.Settings.Curves[i].Paces
		return gravity.Curve{Name: known[i], First: levels.low, Last: levels.high, Paces: paces}, nil
	})
	if len(names) == 0 {
		bad = problems{{Cause: "no curve is named", Fix: "use " + oneOf(known)}}
	}
	if bad != nil {
		return nil, &Error{problems: bad}
	}
	return found, nil
}
