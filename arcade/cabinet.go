package arcade

import (
	"log/slog"
	"slices"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/pacer"
	"bitfall/arcade/ledger"
)

// Parts is what a Cabinet is built from.
type Parts struct {
	Settings *Settings
	Ledger   *ledger.Ledger
	Log      *slog.Logger
	// Seed decides every piece and every demo. Players' games do not depend on how long the show ran.
	Seed uint64
	// Keeper may be nil: the operator's changes then last until exit.
	Keeper SettingsKeeper
	// Health and StorageFault are asked for the operator's warnings, and ControlsFault for one that
	// players must see too. Any may be nil, and none may block.
	Health                      []func() []string
	StorageFault, ControlsFault func() string
}

// state is one screen of the cabinet.
type state interface {
	// update runs one tick and returns the next state, itself to stay.
	update(c *Cabinet) state
	// show describes the state. It changes nothing.
	show(c *Cabinet, v *View)
}

// Cabinet is the whole machine, advanced a tick at a time.
type Cabinet struct {
	settings *Settings
	// ownTheme is the operator's theme, remembered so that the menu can go back to it.
	ownTheme Theme
	keeper   SettingsKeeper
	ledger   *ledger.Ledger
	panel    *input.Panel
	log      *slog.Logger

	gameSeeds, demoSeeds engine.Random

	state state
	// visit is the players' visit, if there is one, even while another state holds it.
	visit   *visit
	program program
	tables  scoreTables
	till    till
	health  health
	keys    heldKeys
	guard   pinGuard
	frames  pacer.History

	// in is this tick's controls, and idle the ticks since any was touched.
	in   input.Frame
	idle int
	done bool

	view   View
	events []Event
	lamps  [Seats]Lamp
	rumble [Seats]rumble
}

// New returns a cabinet at the start of its attract show.
func New(parts Parts) *Cabinet {
	seeds := engine.Random(parts.Seed)
	c := &Cabinet{
		keeper: parts.Keeper, ledger: parts.Ledger, log: parts.Log,
		panel:     input.NewPanel(parts.Settings.Controls),
		gameSeeds: engine.Random(seeds.Next()), demoSeeds: engine.Random(seeds.Next()),
		health: health{sources: parts.Health, storage: parts.StorageFault, controls: parts.ControlsFault},
		events: make([]Event, 0, 64),
	}
	c.apply(parts.Settings)
	c.state = c.attract()
	return c
}

// Panel is where devices report their switches. Its Tick gives the frames that Cabinet.Tick takes.
func (c *Cabinet) Panel() *input.Panel { return c.panel }

// Done reports whether someone has asked the cabinet to exit.
func (c *Cabinet) Done() bool { return c.done }

// RequestExit is a request from outside the controls, such as the window's close box.
func (c *Cabinet) RequestExit() { c.done = c.done || c.settings.Cabinet.AllowExit }

// Tick advances the cabinet by one tick. The View is good until the next.
func (c *Cabinet) Tick(in input.Frame) *View {
	// Events raised between two ticks go out with this one.
	c.in, c.events = in, slices.Delete(c.events, 0, len(c.view.Events))
	c.view.Events = nil
	c.idle++
	if in.Activity {
		c.idle = 0
	}
	c.ledger.Tick()
	c.pollSettings()
	c.takeCoins()
	c.watchExit()
	if c.wantsOperator() {
		c.state = c.openOperator()
	} else {
		c.state = c.state.update(c)
	}
	c.applyPrices()
	c.compose()
	return &c.view
}

// Close puts any game in progress on record, as if it had ended.
func (c *Cabinet) Close() {
	if c.visit != nil {
		c.visit.abandon(c)
	}
}

func (c *Cabinet) pollSettings() {
	if c.keeper == nil {
		return
	}
	if update, ok := c.keeper.Poll(); ok {
		c.Update(update)
	}
}

// Update takes news of the settings. The cabinet polls its keeper for all but that of power-on.
func (c *Cabinet) Update(update SettingsUpdate) {
	c.health.config, c.health.lastGood = update.Problems, update.LastGood
	c.health.stale = true
	if update.Settings != nil {
		c.apply(update.Settings)
	}
}

// apply takes new settings. Games in progress keep the mode and the terms that they began with.
func (c *Cabinet) apply(s *Settings) {
	c.settings = s
	if s.Display.Theme.Dir != "" {
		c.ownTheme = s.Display.Theme
	}
	c.panel.Apply(s.Controls)
	c.applyPrices()
	c.tables.forget()
}

// edit changes a copy of the settings, applies it and has it kept.
func (c *Cabinet) edit(change func(*Settings)) {
	before, after := c.settings, *c.settings
	after.Modes = slices.Clone(after.Modes)
	after.Cabinet.Modes = slices.Clone(after.Cabinet.Modes)
	change(&after)
	c.apply(&after)
	if c.keeper != nil {
		c.keeper.Keep(before, &after)
	}
}

func (c *Cabinet) emit(e Event) { c.events = append(c.events, e) }

func (c *Cabinet) sound(s Sound) { c.emit(Event{Kind: EventSound, Sound: s}) }

// compose rebuilds the View from the state.
func (c *Cabinet) compose() {
	v := &c.view
	previous, age, first := v.Screen, v.Age+1, v.Settings == nil
	*v = View{Tick: v.Tick + 1, Settings: c.settings, Language: c.settings.Language()}
	c.till.show(c, v)
	c.state.show(c, v)
	c.health.show(c, v)
	for i := range v.Stations {
		s := &v.Stations[i]
		s.Language = v.Language
		for kind := range model.BannerKinds {
			if kind.In(nil) == s.Banner {
				s.BannerKind = kind
			}
		}
	}
	CompleteView(v)
	if first || v.Screen != previous {
		age = 0
		c.events = slices.Insert(c.events, 0, Event{Kind: EventScreen, Screen: v.Screen})
	}
	if v.Screen.Attract() {
		age = min(age, c.program.age)
	}
	v.Age = age
	c.signalLamps(first)
	c.till.signalLockout(c, first)
	v.Events = c.events
}

func (c *Cabinet) signalLamps(first bool) {
	for seat := range Seats {
		lamp := LampOff
		switch {
		case c.visit != nil && c.visit.seats[seat] != nil:
			lamp = LampOn
		case (c.view.Screen.Attract() || c.visit != nil) && c.canJoin(seat):
			lamp = LampBlink
		}
		if first || lamp != c.lamps[seat] {
			c.lamps[seat] = lamp
			c.emit(Event{Kind: EventLamp, Seat: seat, Lamp: lamp})
		}
	}
}

// rumble is a shake that a seat's controller has yet to be given.
type rumble struct {
	// strength runs from 0 to 1.
	strength float64
	length   time.Duration
}
