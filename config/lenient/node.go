// Package lenient reads TOML as people type it. It decodes whatever an editor saved, mends the slips
// whose meaning is certain, leaves the grammar to go-toml, and returns a tree that knows its lines.
package lenient

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Limits on a document.
const (
	MaxSize  = 1 << 20
	maxDepth = 32
	// maxEntries counts keys and values. It bounds the memory that a file within MaxSize can take.
	maxEntries = 50_000
)

// Kind is the shape of a Node.
type Kind uint8

// The shapes. Whether a Scalar is a number, a switch or text is for its reader to say.
const (
	Scalar Kind = iota
	List
	Table
)

// Node is one value of a document.
type Node struct {
	Kind Kind
	// Key is the last part of Path, as it was written. The items of a list share the list's Key and Path.
	Key, Path string
	Line      int
	Text      string
	Spelling
	// Items are the members of a List or a Table, in the order of the file.
	Items []*Node

	byKey map[string]*Node
	depth int
	// extensible marks a list that [[name]] made.
	extensible bool
}

// Spelling is what a scalar looked like before it was mended.
type Spelling struct {
	// Bare says that it had no quotes.
	Bare bool
	// Cut says that it was bare, and that the comment after it could be more of the text: Bar #1.
	Cut bool
	// Escaped is what stood between its quotes, if that had a backslash.
	Escaped string
}

// Get returns a table's member under any spelling of its key, or nil. A nil table has no members.
func (n *Node) Get(key string) *Node {
	if n == nil {
		return nil
	}
	return n.byKey[Fold(key)]
}

// Members returns a table's members, and nothing for nil or any other node.
func (n *Node) Members() []*Node {
	if n == nil || n.Kind != Table {
		return nil
	}
	return n.Items
}

// String describes the value for a message.
func (n *Node) String() string {
	switch {
	case n.Kind == List:
		return "a list"
	case n.Kind == Table:
		return "a table"
	case n.Bare:
		return Excerpt(n.Text, 40)
	default:
		return `"` + Excerpt(n.Text, 40) + `"`
	}
}

// Fold gives all spellings of a name one form: Free-Play becomes free_play.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || unicode.Is(unicode.Dash, r):
			return '_'
		case invisible(r):
			return -1
		default:
			return unicode.ToLower(r)
		}
	}, strings.TrimFunc(norm.NFKC.String(name), blank))
}

// Excerpt makes text safe to print, and cuts it to about that many characters.
func Excerpt(text string, length int) string {
	var out strings.Builder
	for _, r := range text {
		length--
		switch {
		case length < 0:
			return out.String() + "..."
		case r == '\t':
			out.WriteByte(' ')
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\x%02x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Problem is one thing wrong with a document.
type Problem struct {
	// Line counts from 1, and is 0 for the file as a whole. Key may be empty.
	Line       int
	Key        string
	Cause, Fix string
}

func invisible(r rune) bool { return r == '\uFEFF' || r == '\u200B' || r == '\u200E' || r == '\u200F' }

func blank(r rune) bool { return unicode.IsSpace(r) || invisible(r) }
