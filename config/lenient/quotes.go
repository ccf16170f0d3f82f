package lenient

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// The marks that keyboards and word processors make of a quote.
const (
	doubleQuotes = `"“”„«»`
	singleQuotes = `'‘’‚`
)

func (m *mender) atQuote() bool {
	r, _ := utf8.DecodeRuneInString(m.rest)
	return strings.ContainsRune(doubleQuotes+singleQuotes, r)
}

// quoted copies a string that is good TOML, and takes any other letter for letter.
func (m *mender) quoted() *Problem {
	if strings.HasPrefix(m.rest, `"""`) || strings.HasPrefix(m.rest, `'''`) {
		return m.multiline()
	}
	if end := strictEnd(m.rest); end > 0 && wellFormed(m.rest[:end]) && !overshoots(m.rest, end) {
		if inside := m.rest[1 : end-1]; strings.Contains(inside, `\`) {
			m.spellings[m.out.Len()] = Spelling{Escaped: inside}
		}
		m.out.WriteString(m.rest[:end])
		m.rest = m.rest[end:]
		return nil
	}
	opener, start := utf8.DecodeRuneInString(m.rest)
	closers := singleQuotes
	if strings.ContainsRune(doubleQuotes, opener) {
		closers = doubleQuotes
	}
	for at, r := range m.rest[start:] {
		if r == '\n' {
			break
		}
		if after := m.rest[start+at+utf8.RuneLen(r):]; strings.ContainsRune(closers, r) && endsValue(after) {
			m.writeQuoted(m.rest[start : start+at])
			m.rest = after
			return nil
		}
	}
	return m.problem("the closing quote is missing", `put straight quotes at both ends: "like this"`)
}

// strictEnd is the length of the one-line TOML string that text starts with, or 0.
func strictEnd(text string) int {
	quote := text[0]
	if quote != '"' && quote != '\'' {
		return 0
	}
	for i := 1; text[i] != '\n'; i++ {
		switch {
		case quote == '"' && text[i] == '\\' && text[i+1] != '\n':
			i++
		case text[i] != quote:
		case quote == '"' || endsValue(text[i+1:]): // any other is an apostrophe: 'Joe's'
			if quote == '\'' && strings.Contains(text[1:i], "'") {
				return 0
			}
			return i + 1
		}
	}
	return 0
}

// overshoots reports whether a string that was closed with a curly quote has run on to a quote in its comment.
func overshoots(text string, end int) bool {
	return !endsValue(text[end:]) && strings.ContainsAny(text[:end], "“”")
}

func wellFormed(literal string) bool {
	if !strings.ContainsFunc(literal, func(r rune) bool { return r == '\\' || unicode.IsControl(r) }) {
		return true
	}
	var p unstable.Parser
	p.Reset([]byte("k=" + literal))
	return p.NextExpression()
}

func endsValue(after string) bool {
	after = strings.TrimLeft(after, " \t\u00a0")
	return startsComment(after) || strings.IndexByte("\n,]}=.:", after[0]) >= 0
}

func (m *mender) multiline() *Problem {
	fence := m.rest[:3]
	for i := 3; i < len(m.rest); i++ {
		if fence == `"""` && m.rest[i] == '\\' {
			i++
		} else if strings.HasPrefix(m.rest[i:], fence) {
			after := strings.TrimLeft(m.rest[i:], fence[:1])
			literal := m.rest[:len(m.rest)-len(after)]
			m.out.WriteString(literal)
			m.line += strings.Count(literal, "\n")
			m.rest = after
			return nil
		}
	}
	return m.problem("the closing "+fence+" is missing", "add it where the text ends")
}

func (m *mender) writeQuoted(text string) {
	m.out.WriteByte('"')
	for _, r := range text {
		if r < ' ' || r == '"' || r == '\\' || r == '\x7f' {
			fmt.Fprintf(&m.out, `\u%04x`, r)
		} else {
			m.out.WriteRune(r)
		}
	}
	m.out.WriteByte('"')
}
