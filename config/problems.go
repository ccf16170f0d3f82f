package config

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"bitfall/arcade/spelling"
	"bitfall/arcade/text"
	"bitfall/config/lenient"
)

// maxProblems is as many as are worth reading. More means that it is the wrong file.
const maxProblems = 100

// Error is a config that cannot be used, or a name that it does not define. It calls for exit status 2.
type Error struct {
	file     string
	problems problems
	// quotes holds the text of each problem's line.
	quotes map[int]string
	// message is the problem in any language, if it is one of the whole file.
	message text.Message
}

func newError(file string, doc *lenient.Document, found problems) *Error {
	slices.SortStableFunc(found, func(a, b lenient.Problem) int { return cmp.Compare(a.Line, b.Line) })
	if len(found) > maxProblems {
		found = append(found[:maxProblems], lenient.Problem{Cause: "there are more problems", Fix: "mend these first"})
	}
	e := &Error{file: file, problems: found, quotes: map[int]string{}}
	for _, p := range found {
		e.quotes[p.Line] = lenient.Excerpt(doc.Line(p.Line), 160)
	}
	return e
}

// fileError is a problem that has no line.
func fileError(file, cause, fix string) *Error {
	return &Error{file: file, problems: problems{{Cause: cause, Fix: fix}}}
}

// Error gives each problem with its file, line, key, cause and fix, and the line's text below it.
func (e *Error) Error() string {
	var lines []string
	for _, p := range e.problems {
		lines = append(lines, describe(e.file, p))
		if quote := e.quotes[p.Line]; quote != "" {
			lines = append(lines, fmt.Sprintf("%6d | %s", p.Line, quote))
		}
	}
	return strings.Join(lines, "\n")
}

// Brief gives one line for each problem, for the screen. It quotes no line of the file, as one may hold the PIN.
func (e *Error) Brief() []string {
	lines := make([]string, len(e.problems))
	for i, p := range e.problems {
		lines[i] = describe(filepath.Base(e.file), p)
	}
	return lines
}

func describe(file string, p lenient.Problem) string {
	if p.Line > 0 {
		file = fmt.Sprintf("%s:%d", file, p.Line)
	}
	parts := slices.DeleteFunc([]string{file, p.Key, p.Cause}, func(part string) bool { return part == "" })
	return strings.Join(parts, ": ") + "; " + p.Fix
}

type problems []lenient.Problem

func refuse(n *lenient.Node, cause, fix string) problems {
	return problems{{Line: n.Line, Key: n.Path, Cause: cause, Fix: fix}}
}

// refuseValue completes a sentence about a value, and says what would do instead.
func refuseValue(n *lenient.Node, predicate, allowed string) problems {
	return refuse(n, n.String()+" "+predicate, "use "+allowed)
}

// lookUp finds a name in any spelling. What says what it should have been, as in "curve".
func lookUp(n *lenient.Node, what string, names []string) (int, problems) {
	if n.Kind != lenient.Scalar {
		return -1, refuseValue(n, "is not one "+what, oneOf(names))
	}
	if i := indexFolded(names, n.Text); i >= 0 {
		return i, nil
	}
	return -1, refuse(n, fmt.Sprintf("unknown %s %q", what, lenient.Excerpt(n.Text, 40)), suggest(n.Text, names))
}

func indexFolded(names []string, name string) int {
	name = lenient.Fold(name)
	return slices.IndexFunc(names, func(known string) bool { return lenient.Fold(known) == name })
}

// suggest is the fix for an unknown name.
func suggest(name string, names []string) string {
	if near, ok := nearest(name, names); ok {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return "use " + oneOf(names)
}

// nearest finds the name that was most likely meant: one a few slips away, or one that the text is a part of.
func nearest(text string, names []string) (string, bool) {
	text = lenient.Excerpt(lenient.Fold(text), 40)
	// A name that would have to be retyped whole is no near miss.
	allowed := func(name string) int { return min(len(text)/4+1, len(name)-1) }
	if name, ok := spelling.NearestWithin(text, names, lenient.Fold, allowed); ok {
		return name, true
	}
	for _, name := range names {
		if min(len(text), len(name)) >= 3 && (strings.Contains(name, text) || strings.Contains(text, name)) {
			return name, true
		}
	}
	return "", false
}

func oneOf(names []string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
