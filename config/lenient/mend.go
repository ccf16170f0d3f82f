package lenient

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A mender rewrites a document as strict TOML, line for line: comments go, and every key and scalar is quoted.
type mender struct {
	Dialect
	rest string
	line int
	out  strings.Builder
	// spellings is keyed by a scalar's offset in out.
	spellings map[int]Spelling
	// key is the last key seen, to name in a problem.
	key string
	// entries counts the keys and values so far.
	entries int
}

func mend(text string, dialect Dialect) (*mender, *Problem) {
	m := &mender{Dialect: dialect, rest: text, line: 1, spellings: map[int]Spelling{}}
	for m.skipLines(); m.rest != ""; m.skipLines() {
		m.key = ""
		if problem := m.statement(); problem != nil {
			return nil, problem
		}
	}
	return m, nil
}

func (m *mender) statement() *Problem {
	if line := m.restOfLine(); strings.TrimSuffix(strings.TrimSpace(line), "toml") == "```" {
		m.rest = m.rest[len(line):] // a fence, pasted in with an example
		return nil
	}
	read := func() *Problem { return m.pair(0) }
	if m.rest[0] == '[' {
		read = m.header
	}
	if problem := read(); problem != nil {
		return problem
	}
	m.skipComment()
	switch rest := m.restOfLine(); {
	case rest == "":
		return nil
	case rest[0] == ',':
		return m.problem("a comma follows the value", `remove it, or put a list in square brackets: ["one", "two"]`)
	default:
		return m.problem(fmt.Sprintf("the line goes on with %s", Excerpt(rest, 20)),
			"give each key a line of its own, start a comment with #, "+
				"and put text that has quotes inside in 'single quotes'")
	}
}

func (m *mender) header() *Problem {
	m.copy('[')
	inList := m.copy('[')
	if inList && !m.TableLists {
		return m.problem("a table's name is in double brackets", "use single ones, as in [modes.kids]")
	}
	if problem := m.dottedKey(); problem != nil {
		return problem
	}
	if !m.copy(']') {
		return m.problem("the table's name has no closing bracket", "end it with ]")
	}
	if inList && !m.copy(']') {
		return m.problem("the table's name has only one closing bracket", "end it with ]]")
	}
	return nil
}

func (m *mender) pair(depth int) *Problem {
	if problem := m.dottedKey(); problem != nil {
		return problem
	}
	if !m.skip('=') && !m.skip(':') {
		m.key = ""
		return m.problem("there is no = here", "write key = value, or start the line with # to make it a comment")
	}
	m.out.WriteByte('=')
	return m.value(depth)
}

func (m *mender) dottedKey() *Problem {
	for parts := 1; parts <= maxDepth; parts++ {
		m.skipSpaces()
		if problem := m.keyPart(); problem != nil {
			return problem
		}
		m.skipSpaces()
		if !m.copy('.') {
			return nil
		}
	}
	return tooDeep(m.line)
}

func (m *mender) keyPart() *Problem {
	if problem := m.count(1); problem != nil {
		return problem
	}
	if m.atQuote() {
		return m.quoted()
	}
	end := strings.IndexAny(m.rest, ".=:[]{},#\n")
	m.key = strings.TrimFunc(m.rest[:end], blank)
	if m.key == "" {
		return m.problem("a key should be here", "write key = value or [table], and look above for a stray bracket")
	}
	m.rest = m.rest[end:]
	m.writeQuoted(m.key)
	return nil
}

func (m *mender) value(depth int) *Problem {
	if problem := m.count(1); problem != nil {
		return problem
	}
	m.skipSpaces()
	switch {
	case depth >= maxDepth:
		return tooDeep(m.line)
	case m.copy('['):
		return m.items(']', func() *Problem { return m.value(depth + 1) })
	case m.copy('{'):
		return m.items('}', func() *Problem { return m.pair(depth + 1) })
	default:
		return m.scalar(depth > 0)
	}
}

// scalar mends one value. Its commas count as entries, as it may stand for a list: "sprint, ultra".
func (m *mender) scalar(nested bool) *Problem {
	start := m.out.Len()
	read := func() *Problem { return m.bare(nested) }
	if m.atQuote() {
		read = m.quoted
	}
	if problem := read(); problem != nil {
		return problem
	}
	return m.count(strings.Count(m.out.String()[start:], ","))
}

func (m *mender) count(entries int) *Problem {
	m.entries += entries
	if m.entries > maxEntries {
		return m.problem(fmt.Sprintf("the file has over %d keys and values", maxEntries),
			"shorten its lists, or check that it is the right file")
	}
	return nil
}

// items mends the inside of a list or an inline table. The end of a line serves as a comma.
func (m *mender) items(closer byte, item func() *Problem) *Problem {
	unclosed := m.problem(fmt.Sprintf("a bracket here has no closing %c", closer), "add it after the last item")
	for m.skipLines(); !m.copy(closer); m.skipLines() {
		if m.rest == "" || closer == ']' && m.atPair() {
			return unclosed
		}
		if problem := item(); problem != nil {
			return problem
		}
		line := m.line
		m.out.WriteByte(',')
		m.skipLines()
		if !m.skip(',') && m.line == line && m.rest[0] != closer {
			return m.problem(fmt.Sprintf("a comma or a closing %c is missing", closer), "put a comma between items")
		}
	}
	return nil
}

// atPair reports whether a key and its = come next, which cannot be inside a list.
func (m *mender) atPair() bool {
	end := strings.IndexAny(m.rest, "=\"'[]{,#\n")
	return end > 0 && m.rest[end] == '='
}

// bare quotes a number, a switch or an unquoted phrase.
func (m *mender) bare(nested bool) *Problem {
	end := 0
	if m.BareColors {
		end = colorLength(m.rest)
	}
	for ; m.rest[end] != '\n' && !startsComment(m.rest[end:]); end++ {
		if nested && strings.IndexByte(",]}", m.rest[end]) >= 0 {
			break
		}
	}
	text := strings.TrimFunc(m.rest[:end], blank)
	if text == "" {
		return m.problem("the value is missing", "write one, or remove the key to take its default")
	}
	m.rest = m.rest[end:]
	cut := startsComment(m.rest) && !plainComment(m.rest, len(text) < end)
	m.spellings[m.out.Len()] = Spelling{Bare: true, Cut: cut}
	m.writeQuoted(text)
	return nil
}

// colorLength is that of the # and hexadecimal digits that text starts with, or 0 if they are not a colour.
func colorLength(text string) int {
	digits, marked := strings.CutPrefix(text, "#")
	count := len(digits) - len(strings.TrimLeft(digits, "0123456789abcdefABCDEF"))
	if marked && (count == 3 || count == 6 || count == 8) {
		return 1 + count
	}
	return 0
}

func startsComment(text string) bool {
	return strings.HasPrefix(text, "#") || strings.HasPrefix(text, ";") || strings.HasPrefix(text, "//")
}

// plainComment reports whether a comment's mark stands clear of the words on both sides.
func plainComment(comment string, spaceBefore bool) bool {
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(comment, "#;/"))
	return spaceBefore && blank(next)
}

func (m *mender) restOfLine() string { return m.rest[:strings.IndexByte(m.rest, '\n')] }

func (m *mender) skipSpaces() {
	m.rest = strings.TrimLeftFunc(m.rest, func(r rune) bool { return r != '\n' && blank(r) })
}

func (m *mender) skipComment() {
	m.skipSpaces()
	if startsComment(m.rest) {
		m.rest = m.rest[len(m.restOfLine()):]
	}
}

func (m *mender) skipLines() {
	for m.skipComment(); m.copy('\n'); m.skipComment() {
		m.line++
	}
}

func (m *mender) skip(b byte) bool {
	if m.rest == "" || m.rest[0] != b {
		return false
	}
	m.rest = m.rest[1:]
	return true
}

func (m *mender) copy(b byte) bool {
	if !m.skip(b) {
		return false
	}
	m.out.WriteByte(b)
	return true
}

func (m *mender) problem(cause, fix string) *Problem {
	return &Problem{Line: m.line, Key: Excerpt(m.key, 40), Cause: cause, Fix: fix}
}

func tooDeep(line int) *Problem {
	cause := fmt.Sprintf("the file is nested over %d deep", maxDepth)
	return &Problem{Line: line, Cause: cause, Fix: "remove the extra brackets or dots"}
}
