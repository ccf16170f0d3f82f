package arcade

import (
	"fmt"
	"log/slog"
	"runtime/debug"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/attract"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/debrief"
	"bitfall/arcade/internal/fault"
	"bitfall/arcade/internal/figures"
	"bitfall/arcade/internal/health"
	"bitfall/arcade/internal/lobby"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator"
	"bitfall/arcade/internal/pacer"
	"bitfall/arcade/internal/schedule"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/screen"
	"bitfall/arcade/internal/settings"
	"bitfall/arcade/internal/steward"
	"bitfall/arcade/internal/till"
	"bitfall/arcade/internal/viewer"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
)

const exitHoldTicks = engine.TicksPerSecond

// Cabinet is the whole machine, advanced a tick at a time. It routes each tick to its parts, and none of them knows it.
type Cabinet struct {
	log      *slog.Logger
	ledger   *ledger.Ledger
	panel    *input.Panel
	settings *settings.Live
	schedule *schedule.Schedule
	till     *till.Till
	tables   *scores.Tables
	health   *health.Health
	frames   pacer.History
	reviewer debrief.Reviewer

	state    screen.State
	attract  *attract.Show
	lobby    *lobby.Lobby
	entrance *operator.Entrance
	steward  *steward.Steward

	// in is this tick's controls, and idle the ticks since any was touched.
	in       input.Frame
	idle     int
	exitHold controls.Hold
	done     bool

	out  *model.Outbox
	view View
}

// Panel is where devices report their switches. Its Tick gives the frames that Cabinet.Tick takes.
func (c *Cabinet) Panel() *input.Panel { return c.panel }

// Done reports whether someone has asked the cabinet to exit.
func (c *Cabinet) Done() bool { return c.done }

// RequestExit is a request from outside the controls, such as the window's close box.
func (c *Cabinet) RequestExit() { c.done = c.done || c.settings.Current().Cabinet.AllowExit }

func (c *Cabinet) exit() { c.done = true }

// Close puts any game in progress on record, as if it had ended.
func (c *Cabinet) Close() {
	c.lobby.Close()
	c.steward.Close()
}

// ShowFault makes the cabinet show an error for ten seconds, and be done.
func (c *Cabinet) ShowFault(lines ...string) { c.state = &fault.Screen{Lines: lines, Exit: c.exit} }

// ShowReplay makes the cabinet a viewer of one replay.
func (c *Cabinet) ShowReplay(r *replay.Replay) {
	c.state = viewer.New(viewer.Parts{
		In: &c.in, Out: c.out, Language: c.settings.Current().Language(), Reviewer: &c.reviewer, Exit: c.exit,
	}, r)
}

// Update takes news of the settings. The cabinet polls its keeper for all but that of power-on.
func (c *Cabinet) Update(update SettingsUpdate) {
	c.health.NoteSettings(update)
	if update.Settings != nil {
		c.settings.Apply(update.Settings)
	}
}

func (c *Cabinet) applied(s *Settings) {
	c.panel.Apply(s.Controls)
	c.panel.SetPlayers(s.Cabinet.Players)
	c.ledger.SetZone(s.Cabinet.TimeZone)
	c.ledger.SetDayStart(s.Cabinet.DayStartsAt)
	c.schedule.Look()
	c.tables.Apply(s)
	c.attract.Apply(s)
	c.tables.LogRestarts(c.log, s)
	c.applyPrices()
}

// applyPrices waits for the operator to finish: scrolling through a low price would turn part credits into whole ones.
func (c *Cabinet) applyPrices() {
	if !c.state.Traits().Operator {
		c.till.ApplyPrices()
	}
}

// Tick advances the cabinet by one tick. The View is good until the next.
func (c *Cabinet) Tick(in input.Frame) *View {
	c.out.Begin()
	c.in = in
	c.idle++
	if in.Activity {
		c.idle = 0
	}
	c.ledger.Tick()
	if update, ok := c.settings.Poll(); ok {
		c.Update(update)
	}
	c.schedule.Tick()
	traits := c.state.Traits()
	c.till.TakeCoins(&c.in)
	if !traits.Operator {
		c.till.TakeService(&c.in)
	}
	c.health.WatchCoins(&c.in)
	c.health.WatchPanel(&c.in, c.settings.Current(), c.panel)
	c.watchExit(traits)
	c.link(traits)
	c.state = c.nextState(traits)
	c.applyPrices()
	c.compose()
	return &c.view
}

func (c *Cabinet) watchExit(traits screen.Traits) {
	held := c.in.Held.Has(input.Exit) || controls.OneSeatHolds(&c.in, input.Coin, input.Start)
	if heldLong := c.exitHold.Advance(held && !traits.TestsInputs, exitHoldTicks); heldLong {
		c.RequestExit()
	}
	if limit := model.Ticks(c.settings.Current().Cabinet.ExitAfterIdle); traits.Idle && limit > 0 && c.idle >= limit {
		c.exit()
	}
}

func (c *Cabinet) nextState(traits screen.Traits) screen.State {
	if called := c.steward.Watch(traits.Idle); called != nil {
		return called
	}
	if !traits.Operator && !traits.Standalone && !traits.Unstoppable {
		if menu := c.entrance.Menu(c.lobby.Occupied(), c.lobby.CanWaitForPIN()); menu != nil {
			return menu
		}
	}
	return c.state.Update()
}

// compose rebuilds the View from the state.
func (c *Cabinet) compose() {
	v, s, l := &c.view, c.settings.Current(), c.settings.Current().Language()
	previous, age, first := v.Screen, v.Age+1, v.Settings == nil
	*v = View{Tick: c.out.Tick(), Settings: s, Language: l}
	for half := range v.Stations {
		v.Stations[half].Language = l
	}
	c.state.Show(v)
	// The prompt is for someone who has chosen no language yet.
	if v.Screen.Attract() {
		l = v.Language
	}
	v.Credits, v.Prompt = c.till.CreditLine(v.Language), l.Say(till.Prompt(c.lobby.CanJoin(model.LeftSeat)))
	// The operator hears the volumes as they are set.
	v.Music.Quiet = v.Music.Quiet || c.schedule.Quiet() && !c.state.Traits().Operator
	c.health.Show(v)
	c.entrance.ShowTip(v)
	c.steward.ShowTip(v)
	c.lobby.ShowCall(v)
	figures.Fill(v)
	if first || v.Screen != previous {
		age = 0
		c.out.EmitFirst(Event{Kind: EventScreen, Screen: v.Screen})
	}
	if v.Screen.Attract() {
		age = min(age, c.attract.Age())
	}
	v.Age = age
	c.till.Signal(c.steward.Lamps(c.lobby.Lamps(v.Screen.Attract())))
	v.Events = c.out.Send()
}

// rescue follows a panic: each game in progress is kept as evidence and refunded, and the show starts again.
// It must be called from the deferred function, while the stack is still there to log.
func (c *Cabinet) rescue(reason string) {
	c.log.Error("recovered from a panic",
		"screen", c.view.Screen.String(), "panic", reason, "stack", string(debug.Stack()))
	if c.state.Traits().Standalone {
		c.exit()
		return
	}
	for _, game := range append(c.lobby.Games(), c.steward.Abandon()...) {
		evidence, credits := game.Crash(reason)
		c.log.Error("a game was lost; its credits are returned and its replay is kept",
			"mode", game.Mode.Name, "credits", credits, "export", fmt.Sprintf("bitfall audit --replay %d", evidence))
	}
	c.lobby.Empty()
	c.state = c.attract.BeginWithTitle()
}
