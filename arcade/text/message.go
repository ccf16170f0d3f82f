package text

// ID names a message in the catalogues.
type ID string

// Message is something to say, in a language that is not yet known. The zero Message is empty.
type Message struct {
	ID   ID
	Args []Arg
}

// New returns a message with the values of its placeholders.
func New(id ID, args ...Arg) Message { return Message{ID: id, Args: args} }

// Verbatim is a message that reads the same in every language, such as a name or the system's own error.
func Verbatim(s string) Message {
	if s == "" {
		return Message{}
	}
	return New("verbatim", Word("text", s))
}

// IsZero reports whether there is nothing to say.
func (m Message) IsZero() bool { return m.ID == "" }

// String is the message in English, for the log and the command line.
func (m Message) String() string { return English().Render(m) }

type argKind uint8

const (
	wordArg argKind = iota
	numberArg
	digitsArg
	messageArg
)

// Arg is the value of one placeholder.
type Arg struct {
	name    string
	kind    argKind
	number  int
	word    string
	message Message
}

// countName is the placeholder that chooses among a message's plural forms.
const countName = "count"

// Count fills {count}, and chooses the plural form.
func Count(n int) Arg { return Number(countName, n) }

// Number fills a placeholder with a quantity, its digits grouped as the language does.
func Number(name string, n int) Arg { return Arg{name: name, kind: numberArg, number: n} }

// Digits fills a placeholder with a number that is never grouped, such as a year or a line of a file.
func Digits(name string, n int) Arg { return Arg{name: name, kind: digitsArg, number: n} }

// Word fills a placeholder with text as it is. Braces in it stay braces.
func Word(name, s string) Arg { return Arg{name: name, word: s} }

// Phrase fills a placeholder with another message, in the same language.
func Phrase(name string, m Message) Arg { return Arg{name: name, kind: messageArg, message: m} }
