package config

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"bitfall/arcade"
	"bitfall/config/lenient"
)

const (
	maxDefinitions = 100
	maxNameLength  = 32
)

// A reader lays documents over a Config, and gathers all that is wrong with them.
type reader struct {
	*Config
	found problems
	// inFile says that the document is the operator's, and not the defaults.
	inFile bool
	// proven says that the file has passed before.
	proven bool
}

func (r *reader) report(bad problems) { r.found = append(r.found, bad...) }

// readTable reads a table's keys and the tables below it, and reports whether all was well.
func (r *reader) readTable(t table, n *lenient.Node) bool {
	before := len(r.found)
	if !r.expectTable(n) {
		return false
	}
	for _, member := range n.Items {
		name := lenient.Fold(member.Key)
		if i := slices.IndexFunc(t.keys, func(k key) bool { return k.name == name }); i >= 0 {
			r.report(t.keys[i].read(member))
			if r.inFile {
				r.lines[t.path+"."+name] = member.Line
			}
		} else if i := slices.IndexFunc(t.tables, func(sub table) bool { return sub.name() == name }); i >= 0 {
			r.readTable(t.tables[i], member)
		} else if len(r.found) <= maxProblems {
			r.report(unknownKey(t, member))
		}
	}
	return len(r.found) == before
}

func (r *reader) expectTable(n *lenient.Node) bool {
	if n.Kind != lenient.Table {
		r.report(refuse(n, "this should be a table, not "+n.String(),
			fmt.Sprintf("write [%s] on a line of its own, with its keys below", n.Path)))
	}
	return n.Kind == lenient.Table
}

// definitions returns the tables of [modes] or [gravity] that have usable names.
func (r *reader) definitions(group *lenient.Node, what string) (tables []*lenient.Node) {
	if group != nil && group.Kind != lenient.Table {
		r.report(misplaced(table{}, group))
	}
	for _, n := range group.Members() {
		switch {
		case len(tables) == maxDefinitions || len(r.found) > maxProblems:
			r.report(refuse(n, fmt.Sprintf("there are too many %ss", what), fmt.Sprintf("define at most %d", maxDefinitions)))
			return tables
		case n.Kind != lenient.Table:
			r.report(refuse(n, "this key is not in a named "+what,
				fmt.Sprintf("put it under a line such as [%s.mine]", group.Path)))
		case !usableName(definedName(n)):
			r.report(refuse(n, "this cannot be the name of a "+what,
				fmt.Sprintf("use up to %d letters, digits, _ and -", maxNameLength)))
		default:
			tables = append(tables, n)
		}
	}
	return tables
}

func definedName(n *lenient.Node) string {
	return strings.ToLower(strings.TrimSpace(norm.NFKC.String(n.Key)))
}

func usableName(name string) bool {
	forbidden := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("_- ", r)
	}
	return lenient.Fold(name) != "" && utf8.RuneCountInString(name) <= maxNameLength &&
		!strings.ContainsFunc(name, forbidden)
}

// first is the first node that exists.
func first(nodes ...*lenient.Node) *lenient.Node {
	return nodes[slices.IndexFunc(nodes, func(n *lenient.Node) bool { return n != nil })]
}

func (t table) name() string { return t.path[strings.LastIndexByte(t.path, '.')+1:] }

func (t table) memberNames() []string {
	return append(mapped(t.keys, func(k key) string { return k.name }), mapped(t.tables, table.name)...)
}

// flatten lists tables with those below them.
func flatten(tables []table) (all []table) {
	for _, t := range tables {
		all = append(append(all, t), flatten(t.tables)...)
	}
	return all
}

// everyTable has each table once, with a mode and a curve called NAME, bound to nothing of value.
func everyTable() []table {
	c := Config{Settings: new(arcade.Settings)}
	return append(flatten(settingTables(c.Settings, "")), c.anyMode(), c.anyCurve())
}

// homes lists the tables that have a member of that name.
func homes(name string) (found []string) {
	for _, t := range everyTable() {
		if indexFolded(t.memberNames(), name) >= 0 {
			found = append(found, "["+t.path+"]")
		}
	}
	return found
}

func misplaced(t table, n *lenient.Node) problems {
	places := homes(n.Key)
	switch {
	case strings.HasPrefix(t.path, "modes.") && slices.Contains(places, "[modes.NAME]"):
		return refuse(n, "only a versus mode has this key", `remove it, or set base = "versus"`)
	case n.Kind == lenient.Table && slices.Contains(places, "[controls]"):
		return refuse(n, "this table belongs in [controls]", fmt.Sprintf("write [controls.%s]", lenient.Fold(n.Key)))
	case t.path == "":
		return refuse(n, "this key is outside its table", "move it under "+oneOf(places))
	default:
		return refuse(n, "this key does not belong in ["+t.path+"]", "move it under "+oneOf(places))
	}
}

// unknownTable refuses a table at the top of the file. Its keys may tell which was meant, as volume does under [sound].
func unknownTable(root table, n *lenient.Node) problems {
	if _, ok := nearest(n.Key, root.memberNames()); !ok {
		for _, member := range n.Items {
			if places := homes(member.Key); len(places) > 0 {
				return refuse(n, "unknown table",
					fmt.Sprintf("its key %s belongs under %s", lenient.Fold(member.Key), oneOf(places)))
			}
		}
	}
	return refuse(n, "unknown table", suggest(n.Key, root.memberNames()))
}

func unknownKey(t table, n *lenient.Node) problems {
	places := homes(n.Key)
	if t.path == "" && n.Kind == lenient.Table && !slices.Contains(places, "[controls]") {
		return unknownTable(t, n)
	}
	if len(places) > 0 {
		return misplaced(t, n)
	}
	cause := "unknown key"
	if n.Kind == lenient.Table {
		cause = "unknown table"
	}
	if _, ok := nearest(n.Key, t.memberNames()); !ok && n.Kind != lenient.Table {
		var all []string
		for _, other := range everyTable() {
			all = append(all, other.memberNames()...)
		}
		if near, ok := nearest(n.Key, all); ok {
			return refuse(n, cause, fmt.Sprintf("did you mean %q, under %s?", near, oneOf(homes(near))))
		}
	}
	return refuse(n, cause, suggest(n.Key, t.memberNames()))
}
