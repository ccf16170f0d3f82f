// Package menu works pages of entries with a stick or two buttons. It knows nothing of what they set.
package menu

import (
	"cmp"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/screen"
	"bitfall/arcade/internal/settings"
	"bitfall/arcade/text"
)

// Parts is what a menu needs.
type Parts struct {
	In       *input.Frame
	Out      *model.Outbox
	Settings settings.Source
	// Label names the control that a seat has for an action.
	Label controls.Names
	// Close leads away when the first page is left, or nothing has been touched for a while.
	Close screen.Route
}

type menu struct {
	Parts
	pages   []*Page
	entries []Entry
	editing bool
	repeat  controls.Repeater
	leaving controls.Hold
	// untouched counts ticks towards closing.
	untouched int
	report    text.Message

	// shown was made from the settings madeFrom, at the tick madeAt.
	shown    model.Menu
	madeFrom *model.Settings
	madeAt   int64
}

// Open returns a menu at its first page.
func Open(parts Parts, first *Page) screen.State {
	m := &menu{Parts: parts, pages: []*Page{first}}
	m.refresh()
	return m
}

func (m *menu) page() *Page { return m.pages[len(m.pages)-1] }

func (m *menu) back() { m.pages = m.pages[:len(m.pages)-1] }

func (m *menu) Traits() screen.Traits {
	return screen.Traits{Operator: true, TestsInputs: len(m.pages) > 0 && m.page().TestsInputs}
}

func (m *menu) Show(v *model.View) {
	v.Screen, v.Menu, v.Music = model.ScreenOperator, m.shown, m.page().Music
}

func (m *menu) Update() screen.State {
	if m.Settings() != m.madeFrom {
		m.refresh()
	}
	keys := ReadKeys(m.In, &m.repeat)
	m.untouched++
	if m.In.Activity {
		m.untouched = 0
	}
	if keys != (Keys{}) {
		m.report = text.Message{}
	}
	depth, outcome := len(m.pages), Outcome{}
	switch {
	case m.page().TestsInputs:
		m.testInputs()
	case m.editing:
		m.edit(keys)
	default:
		outcome = m.browse(keys)
	}
	if len(m.pages) == 0 || m.untouched > model.Ticks(m.Settings().Timers.Operator) {
		return m.Close()
	}
	worked := m.page().Work != nil && m.page().Work()
	if worked || keys != (Keys{}) || len(m.pages) != depth || m.outdated() {
		m.refresh()
	}
	if outcome.Leave != nil {
		return outcome.Leave(m.reopen)
	}
	return m
}

func (m *menu) outdated() bool {
	return m.page().Live || controls.Coins(m.In) > 0 || m.Out.Tick()-m.madeAt >= engine.TicksPerSecond
}

func (m *menu) reopen() screen.State {
	m.untouched = 0
	m.refresh()
	return m
}

func (m *menu) testInputs() {
	held, _ := controls.Merged(m.In)
	heldLong := m.leaving.Advance(held&input.SetOf(input.CCW, input.Start, input.Left) != 0, controls.ChordTicks)
	if heldLong || m.In.Pressed.Has(input.Operator) {
		m.repeat, m.leaving = controls.Repeater{}, controls.Hold{}
		m.back()
	}
}

func (m *menu) edit(keys Keys) {
	step := keys.Sideways - keys.Vertical
	if keys.Next {
		step = 1
	}
	current := m.entries[m.page().Cursor]
	switch {
	case keys.Choose || keys.Back || current.Adjust == nil:
		m.editing, m.shown.Editing = false, false
		m.Out.Sound(model.SoundMenuBack)
	case current.Move != nil && keys != (Keys{}):
		current.Move(keys.Sideways, step-keys.Sideways)
		m.Out.Sound(model.SoundMenuMove)
	case step != 0:
		current.Adjust(step)
		m.Out.Sound(model.SoundMenuMove)
	}
}

func (m *menu) browse(keys Keys) Outcome {
	page := m.page()
	current := m.entries[page.Cursor]
	if keys.Next {
		keys.Vertical = 1
	}
	// Holding a direction repeats a change of value, never a step into or out of a page.
	if current.Adjust == nil && m.repeat.Repeating() {
		keys.Sideways = 0
	}
	switch {
	case keys.Vertical != 0:
		page.Cursor = controls.Wrap(page.Cursor+keys.Vertical, len(m.entries))
		m.Out.Sound(model.SoundMenuMove)
	case current.Adjust != nil && keys.Sideways != 0:
		current.Adjust(keys.Sideways)
		m.Out.Sound(model.SoundMenuMove)
	case current.Adjust != nil && keys.Choose:
		m.editing = true
		m.Out.Sound(model.SoundMenuSelect)
	case keys.Back || keys.Sideways < 0 && len(m.pages) > 1:
		m.back()
		m.Out.Sound(model.SoundMenuBack)
	case current.Run != nil && (keys.Choose || keys.Sideways > 0):
		return m.run(current)
	}
	return Outcome{}
}

func (m *menu) run(entry Entry) Outcome {
	outcome := entry.Run()
	m.repeat, m.report = controls.Repeater{}, outcome.Report
	if outcome.Back {
		for range 1 + outcome.Further {
			m.back()
		}
	}
	if outcome.Home {
		m.pages = m.pages[:1]
	}
	if outcome.Open != nil {
		m.pages = append(m.pages, outcome.Open)
	}
	if !outcome.Sounded {
		m.Out.Sound(model.SoundMenuSelect)
	}
	return outcome
}

// refresh makes the page again, and words it.
func (m *menu) refresh() {
	m.madeFrom, m.madeAt = m.Settings(), m.Out.Tick()
	page, l := m.page(), m.madeFrom.Language()
	m.entries = nil
	if page.Entries != nil {
		m.entries = page.Entries()
	}
	leave := text.ID("menu.back")
	if len(m.pages) == 1 {
		leave = "menu.close"
	}
	m.entries = append(m.entries, Action(leave, "", func() Outcome { return Outcome{Back: true} }))
	page.Cursor = min(page.Cursor, len(m.entries)-1)

	hint := text.ID("menu.hint")
	if m.editing {
		hint = "menu.editing_hint"
	}
	m.shown = model.Menu{
		Title: l.Render(page.Title), Cursor: page.Cursor, Editing: m.editing,
		Help: cmp.Or(l.Render(m.report), l.Render(m.entries[page.Cursor].Help)),
		Hint: l.Say(hint, text.Phrase("next", m.Label(0, input.CW)), text.Phrase("choose", m.Label(0, input.CCW))),
	}
	for _, e := range m.entries {
		m.shown.Items = append(m.shown.Items, model.Item{Label: l.Render(e.Label), Value: l.Render(e.Value)})
		m.shown.Keys = append(m.shown.Keys, cmp.Or(e.Key, string(e.Label.ID)))
	}
	if page.Decorate != nil {
		page.Decorate(l, &m.shown)
	}
}
