package lenient

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Document is a file that has been read.
type Document struct {
	// Root is nil if the file could not be parsed. Otherwise any Problems are repeated keys, which it leaves out.
	Root     *Node
	Problems []Problem

	text string
}

// Dialect is what one kind of file allows that would be a mistake in another.
type Dialect struct {
	// TableLists allows [[name]], which adds a table to a list.
	TableLists bool
	// BareColors takes #ff8800 for a value, and not a comment, where a value must come.
	BareColors bool
}

// Parse reads a file. A table may be opened more than once, but a key may be set only once.
func Parse(data []byte) *Document { return Dialect{}.Parse(data) }

// Parse reads a file in this dialect.
func (dialect Dialect) Parse(data []byte) *Document {
	if len(data) > MaxSize {
		tooLarge := Problem{Cause: "the file is larger than 1 MB", Fix: "check that it is the right file"}
		return &Document{Problems: []Problem{tooLarge}}
	}
	d := &Document{text: decode(data)}
	problem := checkIsText(d.text)
	if problem == nil {
		problem = d.build(dialect)
	}
	if problem != nil {
		d.Root, d.Problems = nil, []Problem{*problem}
	}
	return d
}

// Line returns the text of a line, counting from 1, or "" if there is none.
func (d *Document) Line(number int) string {
	for line := range strings.Lines(d.text) {
		if number == 1 {
			return strings.TrimFunc(line, blank)
		}
		number--
	}
	return ""
}

// Blank reports whether a file holds nothing at all, not even a comment.
func Blank(data []byte) bool { return strings.TrimFunc(decode(data), blank) == "" }

func checkIsText(text string) *Problem {
	if strings.HasPrefix(text, `{\rtf`) || strings.HasPrefix(text, "PK\x03\x04") {
		return &Problem{Cause: "this is a word processor's document", Fix: "save it as plain text"}
	}
	if before, _, found := strings.Cut(text, "\x00"); found {
		return &Problem{
			Line:  1 + strings.Count(before, "\n"),
			Cause: "there is a zero byte here, so the file is damaged or is not text",
			Fix:   "restore it, or save it again as plain text",
		}
	}
	return nil
}

func (d *Document) build(dialect Dialect) *Problem {
	mended, problem := mend(d.text, dialect)
	if problem != nil {
		return problem
	}
	strict := []byte(mended.out.String())
	b := builder{Document: d, spellings: mended.spellings}
	for offset, c := range strict {
		if c == '\n' {
			b.lineEnds = append(b.lineEnds, offset)
		}
	}
	var parser unstable.Parser
	parser.Reset(strict)
	d.Root = &Node{Kind: Table}
	for table := d.Root; parser.NextExpression() && b.fatal == nil; {
		switch e := parser.Expression(); e.Kind {
		case unstable.KeyValue:
			b.set(table, e)
		case unstable.ArrayTable:
			table = b.extend(d.Root, keyParts(e))
		default:
			table = b.open(d.Root, keyParts(e))
		}
	}
	if err, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		line := b.lineAt(parser.Range(err.Highlight))
		return &Problem{Line: line, Cause: "this is not TOML: " + err.Message, Fix: `write key = "value"`}
	}
	return b.fatal
}

// A builder turns go-toml's expressions into one tree.
type builder struct {
	*Document
	spellings map[int]Spelling
	lineEnds  []int
	fatal     *Problem
}

func (b *builder) lineAt(r unstable.Range) int {
	before, _ := slices.BinarySearch(b.lineEnds, int(r.Offset))
	return before + 1
}

func keyParts(expression *unstable.Node) []*unstable.Node {
	var parts []*unstable.Node
	for it := expression.Key(); it.Next(); {
		parts = append(parts, it.Node())
	}
	return parts
}

// open finds or makes the table at a dotted key. A list that [[name]] made stands for its last table.
func (b *builder) open(table *Node, parts []*unstable.Node) *Node {
	for _, part := range parts {
		next := table.Get(string(part.Data))
		if next != nil && next.extensible {
			next = next.Items[len(next.Items)-1]
		}
		if next == nil || next.Kind != Table {
			next = b.add(table, part)
			next.Kind = Table
		}
		table = next
	}
	return table
}

// extend adds a table to the list at a dotted key.
func (b *builder) extend(table *Node, parts []*unstable.Node) *Node {
	table, key := b.open(table, parts[:len(parts)-1]), parts[len(parts)-1]
	list := table.Get(string(key.Data))
	if list == nil || !list.extensible {
		list = b.add(table, key)
		list.Kind, list.extensible = List, true
	}
	item := &Node{Kind: Table, Key: list.Key, Path: list.Path, Line: b.lineAt(key.Raw), depth: list.depth + 1}
	list.Items = append(list.Items, item)
	return item
}

// add makes a member. If its key is taken, that is a problem, and the new node stays outside the tree.
func (b *builder) add(table *Node, key *unstable.Node) *Node {
	n := &Node{Key: string(key.Data), Line: b.lineAt(key.Raw), depth: table.depth + 1}
	n.Path = strings.TrimPrefix(table.Path+"."+Excerpt(n.Key, 40), ".")
	if n.depth > maxDepth {
		b.fatal = tooDeep(n.Line)
	}
	if first := table.Get(n.Key); first != nil {
		cause := fmt.Sprintf("it is already set on line %d", first.Line)
		if first.Key != n.Key {
			cause += ", spelled " + Excerpt(first.Key, 40)
		}
		b.Problems = append(b.Problems, Problem{Line: n.Line, Key: n.Path, Cause: cause, Fix: "keep one of the two"})
		return n
	}
	if table.byKey == nil {
		table.byKey = map[string]*Node{}
	}
	table.byKey[Fold(n.Key)] = n
	table.Items = append(table.Items, n)
	return n
}

func (b *builder) set(table *Node, pair *unstable.Node) {
	parts := keyParts(pair)
	if value, last := pair.Value(), len(parts)-1; value.Kind == unstable.InlineTable {
		b.fill(b.open(table, parts), value)
	} else {
		b.fill(b.add(b.open(table, parts[:last]), parts[last]), value)
	}
}

func (b *builder) fill(n *Node, value *unstable.Node) {
	switch value.Kind {
	case unstable.InlineTable:
		n.Kind = Table
		for it := value.Children(); it.Next(); {
			b.set(n, it.Node())
		}
	case unstable.Array:
		n.Kind = List
		for it := value.Children(); it.Next(); {
			item := &Node{Key: n.Key, Path: n.Path, Line: b.firstLine(it.Node(), n.Line), depth: n.depth + 1}
			b.fill(item, it.Node())
			n.Items = append(n.Items, item)
		}
	default:
		n.Text, n.Spelling = string(value.Data), b.spellings[int(value.Raw.Offset)]
	}
}

// firstLine is the line of a value. go-toml gives a list no position, so its first item's stands in.
func (b *builder) firstLine(value *unstable.Node, fallback int) int {
	for ; value != nil; value = value.Child() {
		if value.Kind != unstable.Array {
			return b.lineAt(value.Raw)
		}
	}
	return fallback
}
