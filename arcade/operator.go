package arcade

import (
	"fmt"

	"bitfall/arcade/input"
)

// menuPage is one page of the operator menu. Its entries are made afresh on every tick, so they are never stale.
type menuPage struct {
	title   string
	entries func(c *Cabinet) []entry
	// decorate adds a figure or a question. It may be nil.
	decorate func(c *Cabinet, m *Menu)
	// testsInputs leaves the controls free to be tried: only the test switch or a long hold closes the page.
	testsInputs bool
	// music plays while the page is open.
	music Music

	cursor int
}

// entry is one line of a page: a value to adjust, something to do, or a fact.
type entry struct {
	Item
	help   string
	adjust func(step int)
	run    func(o *operator)
}

// operator is the operator menu. It holds whatever it interrupted, and goes back to it.
type operator struct {
	pages   []*menuPage
	entries []entry
	editing bool
	repeat  repeater
	// next, if set, is the state that an entry asked for.
	next state
	// untouched counts ticks towards closing, and holding towards leaving the input test.
	untouched, holding int
	// outcome reports the last thing done, until the next press.
	outcome string
}

func (c *Cabinet) openOperator() state {
	return c.behindPIN(func() state {
		o := &operator{}
		o.open(c, mainPage())
		return o
	})
}

// leaveOperator returns to a visit with its games paused, or else to the show.
func (c *Cabinet) leaveOperator() state {
	v := c.visit
	switch {
	case v == nil:
		return c.attract()
	case v.playAt(0) != nil || v.playAt(1) != nil:
		return v.pause(c, rescueTicks)
	default:
		return v
	}
}

func (c *Cabinet) inOperatorMenu() bool {
	switch c.state.(type) {
	case *operator, *pinEntry, *wizard:
		return true
	default:
		return false
	}
}

// testingInputs reports whether controls are being tried or learned, and so must not do their usual jobs.
func (c *Cabinet) testingInputs() bool {
	switch s := c.state.(type) {
	case *wizard:
		return true
	case *operator:
		return s.page().testsInputs
	default:
		return false
	}
}

func (o *operator) page() *menuPage { return o.pages[len(o.pages)-1] }

func (o *operator) open(c *Cabinet, page *menuPage) {
	o.pages = append(o.pages, page)
	o.refresh(c)
}

func (o *operator) back() { o.pages = o.pages[:len(o.pages)-1] }

// refresh rebuilds the page, which always ends with the way out.
func (o *operator) refresh(c *Cabinet) {
	page, leave := o.page(), "BACK"
	if len(o.pages) == 1 {
		leave = "CLOSE MENU"
	}
	o.entries = nil
	if page.entries != nil {
		o.entries = page.entries(c)
	}
	o.entries = append(o.entries, entry{Item: Item{Label: leave}, run: (*operator).back})
	page.cursor = min(page.cursor, len(o.entries)-1)
}

// menuKeys is one tick's presses, as the operator's screens understand them.
type menuKeys struct {
	// vertical and sideways come from a stick. next and choose are the two-button way.
	vertical, sideways int
	next, choose, back bool
}

func (c *Cabinet) menuKeys(r *repeater) menuKeys {
	pressed := r.presses(c.allSeats())
	return menuKeys{
		vertical: axis(pressed, input.Up, input.Down),
		sideways: axis(pressed, input.Left, input.Right),
		next:     c.in.Service > 0 || pressed.Has(input.CW),
		choose:   c.in.Pressed.Has(input.Operator) || pressed.Has(input.CCW) || pressed.Has(input.Start),
		back:     c.in.Pressed.Has(input.Exit),
	}
}

func (o *operator) update(c *Cabinet) state {
	// A reload may have come since the entries were made.
	o.refresh(c)
	keys := c.menuKeys(&o.repeat)
	if o.untouched++; c.in.Activity {
		o.untouched = 0
	}
	if keys != (menuKeys{}) {
		o.outcome = ""
	}
	switch {
	case o.page().testsInputs:
		held := c.anySeatHolds(input.CCW) || c.anySeatHolds(input.Start) || c.anySeatHolds(input.Left)
		if heldFor(&o.holding, held, chordHoldTicks) || c.in.Pressed.Has(input.Operator) {
			o.repeat = repeater{}
			o.back()
		}
	case o.editing:
		o.edit(c, keys)
	default:
		o.browse(c, keys)
	}
	if len(o.pages) == 0 || o.untouched > ticks(c.settings.Timers.Operator) {
		return c.leaveOperator()
	}
	o.refresh(c)
	if next := o.next; next != nil {
		o.next = nil
		return next
	}
	return o
}

func (o *operator) edit(c *Cabinet, keys menuKeys) {
	step := keys.sideways - keys.vertical
	if keys.next {
		step = 1
	}
	current := o.entries[o.page().cursor]
	if keys.choose || keys.back || current.adjust == nil {
		o.editing = false
		c.sound(SoundMenuBack)
	} else if step != 0 {
		current.adjust(step)
		c.sound(SoundMenuMove)
	}
}

func (o *operator) browse(c *Cabinet, keys menuKeys) {
	page := o.page()
	current := o.entries[page.cursor]
	if keys.next {
		keys.vertical = 1
	}
	// Holding a direction repeats a change of value, never a step into or out of a page.
	sideways := keys.sideways
	if current.adjust == nil && o.repeat.held > 1 {
		sideways = 0
	}
	switch {
	case keys.vertical != 0:
		page.cursor = wrap(page.cursor+keys.vertical, len(o.entries))
		c.sound(SoundMenuMove)
	case current.adjust != nil && sideways != 0:
		current.adjust(sideways)
		c.sound(SoundMenuMove)
	case current.adjust != nil && keys.choose:
		o.editing = true
		c.sound(SoundMenuSelect)
	case keys.back || sideways < 0 && len(o.pages) > 1:
		o.back()
		c.sound(SoundMenuBack)
	case current.run != nil && (keys.choose || sideways > 0):
		o.repeat = repeater{}
		before := len(c.events)
		current.run(o)
		// The sound test makes its own.
		if len(c.events) == before {
			c.sound(SoundMenuSelect)
		}
	}
}

func (o *operator) show(c *Cabinet, v *View) {
	page := o.page()
	m := Menu{Title: page.title, Cursor: page.cursor, Editing: o.editing, Help: o.entries[page.cursor].help}
	for _, e := range o.entries {
		m.Items = append(m.Items, e.Item)
	}
	if o.outcome != "" {
		m.Help = o.outcome
	}
	next, choose := c.panel.Label(0, input.CW), c.panel.Label(0, input.CCW)
	m.Hint = fmt.Sprintf("NEXT: DOWN, SERVICE OR %s  ·  CHOOSE: RIGHT, TEST OR %s", next, choose)
	if o.editing {
		m.Hint = fmt.Sprintf("CHANGE: STICK, SERVICE OR %s  ·  DONE: TEST OR %s", next, choose)
	}
	if len(o.pages) == 1 {
		m.Warnings = c.health.warnings
	}
	if page.decorate != nil {
		page.decorate(c, &m)
	}
	v.Screen, v.Menu, v.Music = ScreenOperator, m, page.music
}

func fact(label, value string) entry { return entry{Item: Item{Label: label, Value: value}} }

func action(label, help string, run func(*operator)) entry {
	return entry{Item: Item{Label: label}, help: help, run: run}
}

func link(c *Cabinet, label, help string, page func() *menuPage) entry {
	return action(label, help, func(o *operator) { o.open(c, page()) })
}

func (e entry) showing(value string) entry {
	e.Value = value
	return e
}
