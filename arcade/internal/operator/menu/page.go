package menu

import (
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/screen"
	"bitfall/arcade/text"
)

// Page is a list of entries. The menu adds the way back.
type Page struct {
	Title text.Message
	// Entries is called again after any press, coin or change of settings, and once a second. It may be nil.
	Entries func() []Entry
	// Decorate adds a figure or a question to what Entries gave. It may be nil.
	Decorate func(*text.Language, *model.Menu)
	// Work, if set, runs on every tick, and reports whether the entries must be made again.
	Work func() bool
	// Live pages are made again on every tick.
	Live bool
	// TestsInputs leaves the controls free to be tried: only the test switch or a long hold closes the page.
	TestsInputs bool
	// Music plays while the page is open.
	Music  model.Music
	Cursor int
}

// Entry is one line of a page: a value to adjust, something to do, or a fact.
type Entry struct {
	// Key names the entry in every language. If it is empty, the label's ID does.
	Key                string
	Label, Value, Help text.Message
	Adjust             func(step int)
	Run                func() Outcome
	// Move, if set, takes the stick in place of Adjust once the entry has been chosen.
	Move func(right, up int)
}

// Outcome is what follows from choosing an entry.
type Outcome struct {
	Open *Page
	// Back closes this page, and Home all but the first.
	Back, Home bool
	// Further is how many more pages Back closes, after a choice made deep in a list.
	Further int
	// Leave goes to another screen, which is given the way back to this one.
	Leave func(back screen.Route) screen.State
	// Report stands in place of the help until the next press.
	Report text.Message
	// Sounded says that the entry made a sound of its own.
	Sounded bool
}

// Fact is an entry that is only read.
func Fact(label text.ID, value text.Message) Entry {
	return Entry{Label: text.New(label), Value: value}
}

// Action is an entry that does something. The help may be empty.
func Action(label, help text.ID, run func() Outcome) Entry {
	return Entry{Label: text.New(label), Help: text.New(help), Run: run}
}

// Link is an entry that opens a page.
func Link(label, help text.ID, page func() *Page) Entry { return Action(label, help, Opens(page)) }

// Opens is the Run of an entry that opens a page.
func Opens(page func() *Page) func() Outcome { return func() Outcome { return Outcome{Open: page()} } }

// Confirmed is an entry that asks first.
func Confirmed(label, help text.ID, do func()) Entry {
	return Link(label, help, func() *Page { return Question(text.New(label), do) })
}

// Question is a page that asks before doing what cannot be undone, with the cursor on the way back.
func Question(what text.Message, do func()) *Page {
	yes := Action("menu.yes", "menu.final", func() Outcome {
		do()
		return Outcome{Back: true, Report: text.New("menu.done")}
	})
	return &Page{
		Title: text.New("menu.sure"), Cursor: 1,
		Entries:  func() []Entry { return []Entry{yes} },
		Decorate: func(l *text.Language, m *model.Menu) { m.Text = l.Render(what) },
	}
}

// Showing gives an entry a value.
func (e Entry) Showing(value text.Message) Entry {
	e.Value = value
	return e
}

// OnOff is the value of a switch.
func OnOff(on bool) text.Message {
	if on {
		return text.New("menu.on")
	}
	return text.New("menu.off")
}

// Number is the value of a count.
func Number(n int) text.Message { return text.New("menu.number", text.Count(n)) }
