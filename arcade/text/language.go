package text

import (
	"reflect"
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// Language words messages. It never changes, so goroutines may share it. A nil *Language is English.
type Language struct {
	tag      language.Tag
	tagText  string
	messages catalogue
	// names maps the English of each "builtin." message, and each text of the operator's, to this language's.
	names map[string]string
}

func (l *Language) orEnglish() *Language {
	if l == nil {
		return English()
	}
	return l
}

// Tag is the language's BCP 47 tag.
func (l *Language) Tag() string { return l.orEnglish().tagText }

// Equal reports whether two languages word everything alike.
func (l *Language) Equal(other *Language) bool {
	return reflect.DeepEqual(l.orEnglish(), other.orEnglish())
}

// Say words a message. It allocates only if there are arguments. An ID that no catalogue has stands for itself.
func (l *Language) Say(id ID, args ...Arg) string {
	if len(args) == 0 {
		return l.orEnglish().wording(id, nil)
	}
	var room [128]byte
	return string(l.Append(room[:0], id, args...))
}

// Render is Say for a message that was made elsewhere.
func (l *Language) Render(m Message) string { return l.Say(m.ID, m.Args...) }

// Append adds a message to dst. It allocates only if dst lacks the room.
func (l *Language) Append(dst []byte, id ID, args ...Arg) []byte {
	l = l.orEnglish()
	rest := l.wording(id, args)
	for {
		before, after, opened := strings.Cut(rest, "{")
		dst = append(dst, before...)
		if !opened {
			return dst
		}
		name, next, closed := strings.Cut(after, "}")
		switch arg := find(args, name); {
		case !closed || arg == nil:
			dst, rest = append(dst, '{'), after
		case arg.kind == messageArg:
			// Recursing through another function would move every caller's dst to the heap.
			dst, rest = l.Append(dst, arg.message.ID, arg.message.Args...), next
		default:
			dst, rest = l.appendArg(dst, arg), next
		}
	}
}

func (l *Language) wording(id ID, args []Arg) string {
	forms, known := l.messages[id]
	if !known {
		return string(id)
	}
	if count := find(args, countName); count != nil && forms.plural != nil {
		form := plural.Cardinal.MatchPlural(l.tag, max(count.number, -count.number), 0, 0, 0, 0)
		if wording, ok := forms.plural[form]; ok {
			return wording
		}
	}
	return forms.other
}

func find(args []Arg, name string) *Arg {
	for i := range args {
		if args[i].name == name {
			return &args[i]
		}
	}
	return nil
}

func (l *Language) appendArg(dst []byte, arg *Arg) []byte {
	switch arg.kind {
	case numberArg:
		return l.AppendNumber(dst, arg.number)
	case digitsArg:
		return strconv.AppendInt(dst, int64(arg.number), 10)
	default:
		return append(dst, arg.word...)
	}
}

// Name words a text from the settings, such as a mode's title. One that came with the program is translated, and
// the operator's own is left as it is, unless the operator has translated it.
func (l *Language) Name(english string) string {
	if name, ok := l.orEnglish().names[english]; ok {
		return name
	}
	return english
}

// Line is a message that is worded on every tick, but seldom changes. It allocates only when it does.
type Line struct {
	scratch []byte
	last    string
}

// Say is Language.Say.
func (c *Line) Say(l *Language, id ID, args ...Arg) string {
	c.scratch = l.Append(c.scratch[:0], id, args...)
	if string(c.scratch) != c.last {
		c.last = string(c.scratch)
	}
	return c.last
}
