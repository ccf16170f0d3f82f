package arcade

import (
	"slices"

	"bitfall/arcade/input"
)

// soundedCycle is how often an occasional attract show makes a sound.
const soundedCycle = 4

// program is where the attract show has got to. It outlasts visits, so that each return shows something new.
type program struct {
	// page indexes the attract pages, and age is the ticks on it.
	page, age int
	cycles    int
	// demos counts the bot's demos, and scorePages the score pages shown.
	demos, scorePages int
	record            recordReel
}

// page is one part of the attract show.
type page interface {
	// advance runs one tick, and reports whether the page has more to show.
	advance(c *Cabinet, age int) bool
	show(c *Cabinet, v *View)
}

// attractShow is the state of an empty cabinet.
type attractShow struct{ page page }

// attract starts the show from its first page.
func (c *Cabinet) attract() *attractShow {
	c.program.page = 0
	return c.attractAt(c.openPage(c.settings.Attract.Pages[0]))
}

func (c *Cabinet) attractAt(p page) *attractShow {
	c.visit, c.program.age = nil, 0
	return &attractShow{page: p}
}

func (c *Cabinet) openPage(screen Screen) page {
	switch screen {
	case ScreenDemo:
		return c.nextDemo()
	case ScreenScores:
		return c.nextScorePage()
	case ScreenHowTo:
		return newHowTo(c)
	default:
		return titlePage{}
	}
}

func (a *attractShow) update(c *Cabinet) state {
	for seat := range c.settings.Cabinet.Players {
		if !c.in.Seats[seat].Pressed.Has(input.Start) {
			continue
		}
		if c.canJoin(seat) {
			return c.beginVisit()
		}
		c.sound(SoundRefuse)
		return c.answerOnTitle()
	}
	if c.wantsWizard() {
		return c.openWizardByHold()
	}
	if c.till.fed {
		return c.answerOnTitle()
	}

	p := &c.program
	p.record.prepare(c)
	if p.age++; a.page.advance(c, p.age) {
		return a
	}
	pages := c.settings.Attract.Pages
	if p.page++; p.page >= len(pages) {
		p.page = 0
		p.cycles++
	}
	return c.attractAt(c.openPage(pages[p.page]))
}

// answerOnTitle shows the title, with its prompt, to someone who has put in a coin or needs to.
func (c *Cabinet) answerOnTitle() state {
	if c.view.Screen == ScreenTitle {
		return c.state
	}
	c.program.page = slices.Index(c.settings.Attract.Pages, ScreenTitle)
	return c.attractAt(titlePage{})
}

func (a *attractShow) show(c *Cabinet, v *View) {
	a.page.show(c, v)
	v.Dimmed = c.dimmed()
	if c.attractSounds() {
		v.Music.Tune = TuneTitle
	}
}

func (c *Cabinet) dimmed() bool {
	limit := ticks(c.settings.Attract.DimAfter)
	return limit > 0 && c.idle >= limit
}

func (c *Cabinet) attractSounds() bool {
	switch c.settings.Attract.Sound {
	case AttractAlways:
		return true
	case AttractOccasional:
		return c.program.cycles%soundedCycle == 0 && !c.dimmed()
	default:
		return false
	}
}

type titlePage struct{}

func (titlePage) advance(c *Cabinet, age int) bool { return age < ticks(c.settings.Attract.Title) }

func (titlePage) show(_ *Cabinet, v *View) { v.Screen = ScreenTitle }

// scorePage shows one mode's all-time table and then, if it has one, today's.
type scorePage struct {
	tables []ScoreTable
	shown  int
}

// nextScorePage rotates through the enabled modes, passing over empty tables while any has a score.
func (c *Cabinet) nextScorePage() *scorePage {
	modes := c.settings.Cabinet.Modes
	for range modes {
		mode := c.settings.Mode(modes[c.program.scorePages%len(modes)])
		c.program.scorePages++
		if len(c.ledger.Top(c.tables.of(c, mode).key)) > 0 {
			return c.scorePageOf(mode, 0)
		}
	}
	return c.scorePageOf(c.settings.Mode(modes[0]), 0)
}

func (p *scorePage) advance(c *Cabinet, age int) bool {
	p.shown = age * len(p.tables) / ticks(c.settings.Attract.Scores)
	return p.shown < len(p.tables)
}

func (p *scorePage) show(_ *Cabinet, v *View) { v.Screen, v.Scores = ScreenScores, p.tables[p.shown] }
