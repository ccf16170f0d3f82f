// Package namelist reads players' names as people type them, or paste them from a spreadsheet.
package namelist

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// List is what was made of a text. Nothing is left out without being in it, but for blanks and numbering.
type List struct {
	// Names are in order, with any that come twice.
	Names []string
	// Header is the row that was taken for one, and Unused the cells that were not taken for a name.
	Header, Unused []string
}

// Clean is a name without what cannot be seen, and with single spaces.
func Clean(name string) string {
	const nonJoiner, joiner = '\u200c', '\u200d' // both shape letters and emoji
	name = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Cf) && r != nonJoiner && r != joiner:
			return -1
		default:
			return r
		}
	}, strings.ToValidUTF8(name, "\ufffd"))
	name = norm.NFC.String(strings.Join(strings.Fields(name), " "))
	visible := func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) }
	if !strings.ContainsFunc(name, visible) {
		return ""
	}
	return name
}

// Parse reads one name to a line, names with commas between them, or a table with or without a header.
func Parse(text string) (list List) {
	t := split(text)
	if len(t.rows) == 0 {
		return list
	}
	columns, isHeader := headedColumns(t.rows[0])
	if isHeader && len(t.rows) > 1 {
		list.Header, t.rows = filled(t.rows[0]), t.rows[1:]
	} else {
		columns = nil
	}
	if len(t.rows) == 1 && columns == nil || list.Header == nil && t.isProse() {
		t.rows = oneToARow(t.rows)
		list.Unused, t.rows = sift(t.rows)
		if _, isHeader := headedColumns(slices.Concat(t.rows[:min(len(t.rows), 1)]...)); isHeader && len(t.rows) > 1 {
			list.Header, t.rows = t.rows[0], t.rows[1:]
		}
	}
	if columns == nil || len(list.Header) == 1 && t.width() > 1 {
		columns = t.textColumns()
	}
	for _, row := range t.rows {
		list.take(row, columns, t.joiner)
	}
	list.Names = unnumbered(list.Names)
	return list
}

// take makes a name of some of a row's cells. If those are empty, it falls back on the row's first text.
func (l *List) take(row []string, columns []int, joiner string) {
	cells := func(columns []int) (cells []string) {
		for _, column := range columns {
			if column >= 0 && column < len(row) && row[column] != "" {
				cells = append(cells, row[column])
			}
		}
		return cells
	}
	if cells(columns) == nil {
		columns = []int{slices.IndexFunc(row, isText)}
	}
	if name := strings.Join(cells(columns), joiner); name != "" {
		l.Names = append(l.Names, name)
	}
	for column, cell := range row {
		if cell != "" && !slices.Contains(columns, column) && (column > 0 || !isNumbering(cell)) {
			l.Unused = append(l.Unused, cell)
		}
	}
}

func filled(cells []string) []string {
	return slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
}

func oneToARow(rows [][]string) (single [][]string) {
	for _, cell := range filled(slices.Concat(rows...)) {
		single = append(single, []string{cell})
	}
	return single
}

// sift takes addresses and figures out of a run of names, unless there is nothing else.
func sift(rows [][]string) (unused []string, names [][]string) {
	for _, row := range rows {
		if isText(row[0]) {
			names = append(names, row)
		} else {
			unused = append(unused, row[0])
		}
	}
	if names == nil {
		return nil, rows
	}
	return unused, names
}

var numbering = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^#?\d{1,3}[.)]?$`) })

var notText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^([\d\pP\pZ+$€£]*(\d ?[ap]m( \w+[+\d]*)?)?|true|false|\S+@\S+\.\S+)$`)
})

func isNumbering(cell string) bool { return numbering().MatchString(cell) }

// isText reports whether a cell could be a name: it is no number, date, tick box or address.
func isText(cell string) bool { return !notText().MatchString(cell) }

// unnumbered takes off "1. ", "2) " and bullets. A bare number goes only if most lines have one, since a name may too.
func unnumbered(names []string) []string {
	marked := regexp.MustCompile(`^(#\d{1,3}[.):]? |\(?\d{1,3}[.):] |\d{1,3} [-–] |[-*•–・] |[•・])(.+)`)
	bare := regexp.MustCompile(`^([\d０-９]{1,3}(?:[.)．、）] ?| ))(.+)`)
	count := 0
	for _, name := range names {
		if bare.MatchString(name) {
			count++
		}
	}
	for i, name := range names {
		if found := marked.FindStringSubmatch(name); found != nil {
			names[i] = found[2]
		} else if found := bare.FindStringSubmatch(name); found != nil && count > 1 && 2*count > len(names) {
			names[i] = found[2]
		}
	}
	return names
}
