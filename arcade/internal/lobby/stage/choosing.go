package stage

import (
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/text"
)

const (
	// answerTicks is how long a player has to turn down the other's choice of versus.
	answerTicks = 5 * engine.TicksPerSecond
	// A player gets more time for a disagreement maxExtensions times, or two could keep each other here for ever.
	maxExtensions = 2
)

// Choosing is a player on the select screen. The credit is promised, not yet spent.
type Choosing struct {
	tables  *scores.Tables
	preview *Preview
	offered []*model.Mode
	cursor  int
	level   int
	left    int
	repeat  controls.Repeater
	options options
	last    Last
	tag     text.Line
	prices  priceTags
	// decided waits for the other seat, and invited is being waited for.
	decided, invited bool
	// disagreed says that the player has asked for another match than the other seat's, so silence is no consent.
	disagreed  bool
	extensions int
	// short says that the highlighted mode costs more than the seat can spend.
	short bool
}

// NewChoosing highlights the mode that the seat played last, or else the first.
func NewChoosing(now *Situation, tables *scores.Tables, preview *Preview) *Choosing {
	c := &Choosing{
		tables: tables, preview: preview, options: newOptions(), last: now.Last,
		left: model.Ticks(now.Settings.Timers.Select),
	}
	c.refresh(now)
	if cursor := c.indexOf(now.Settings.Mode(c.last.Mode)); cursor >= 0 {
		c.highlight(cursor)
	}
	if choice := c.Choice(); choice.Mode != nil {
		preview.begin(choice)
	}
	return c
}

// Kind implements Stage.
func (*Choosing) Kind() model.Stage { return model.StageChoosing }

// Game implements Stage.
func (*Choosing) Game() *play.Game { return nil }

// Choice is what is highlighted. Its mode is nil only if a change of settings left nothing to offer.
func (c *Choosing) Choice() play.Choice {
	if len(c.offered) == 0 {
		return play.Choice{}
	}
	return play.Choice{Mode: c.offered[c.cursor], Level: c.level}
}

// Decided reports whether the player has confirmed the choice.
func (c *Choosing) Decided() bool { return c.decided }

// Invite highlights the other seat's choice and leaves a short time to answer, if that choice is on offer here.
func (c *Choosing) Invite(choice play.Choice) bool {
	cursor := c.indexOf(choice.Mode)
	if cursor < 0 {
		return false
	}
	c.left = min(c.left, answerTicks)
	if c.decided {
		c.disagreed = true
		c.extend()
	}
	c.highlight(cursor)
	c.invited, c.level = true, choice.Level
	return true
}

// Uninvite ends an invitation that has been turned down or withdrawn.
func (c *Choosing) Uninvite() {
	if c.invited {
		c.invited = false
		c.extend()
	}
}

func (c *Choosing) extend() {
	if c.extensions < maxExtensions {
		c.left, c.extensions = max(c.left, 2*answerTicks), c.extensions+1
	}
}

// onOffer keeps versus from a seat that is beside a game, since it needs both wells.
func onOffer(mode *model.Mode, beside model.Stage) bool {
	return mode.Rules.Versus == nil || beside != model.StagePlaying
}

// AnyOnOffer reports whether a select screen would list a mode, given what the other seat is doing.
func AnyOnOffer(s *model.Settings, beside model.Stage) bool {
	return slices.ContainsFunc(s.Cabinet.Modes, func(name string) bool { return onOffer(s.Mode(name), beside) })
}

// refresh follows the settings and the other seat.
func (c *Choosing) refresh(now *Situation) {
	was := c.Choice().Mode
	c.offered = c.offered[:0]
	for _, name := range now.Settings.Cabinet.Modes {
		if mode := now.Settings.Mode(name); onOffer(mode, now.Beside) {
			c.offered = append(c.offered, mode)
		}
	}
	c.cursor = c.indexOf(was)
	if c.cursor < 0 {
		c.left = max(c.left, answerTicks)
		c.highlight(0)
	} else {
		c.limitLevel()
	}
}

// indexOf goes by name, since a reload makes new modes.
func (c *Choosing) indexOf(mode *model.Mode) int {
	return slices.IndexFunc(c.offered, func(m *model.Mode) bool { return mode != nil && m.Name == mode.Name })
}

func (c *Choosing) highlight(cursor int) {
	c.cursor, c.decided, c.invited = cursor, false, false
	c.options.focus = nil
	switch mode := c.Choice().Mode; {
	case mode == nil:
	case mode.Name == c.last.Mode:
		c.level = c.last.Level
		c.limitLevel()
	default:
		c.level = mode.StartLevel
	}
}

func (c *Choosing) limitLevel() {
	mode := c.Choice().Mode
	c.level = min(max(c.level, mode.MinLevel), mode.MaxLevel)
}

// Update implements Stage.
func (c *Choosing) Update(now *Situation) Intent {
	c.refresh(now)
	if len(c.offered) == 0 {
		return Leave
	}
	pressed := c.repeat.Presses(now.Controls.Held, now.Controls.Pressed)
	c.steer(now, pressed)
	c.preview.advance(c.Choice())
	free := now.Settings.Coins.FreePlay
	if free && pressed != 0 || now.Phones.Awaited {
		c.left = model.Ticks(now.Settings.Timers.Select)
	}
	if now.Fed && c.short {
		c.left = max(c.left, 2*answerTicks)
	}
	c.short = now.Purse.Lacks(c.Choice().Mode) > 0
	c.left--
	switch {
	case c.short:
		return c.waitForCoins(now, pressed)
	case c.decided:
		return Insist
	case controls.Confirms(pressed) || c.left <= 0 && c.playsByDefault(free):
		c.decided = true
		now.Out.Sound(model.SoundMenuSelect)
		return Propose
	case c.left <= 0:
		return Leave
	default:
		return Stay
	}
}

// waitForCoins never starts a cheaper game in place of the one that is highlighted: the credits stay unspent.
func (c *Choosing) waitForCoins(now *Situation, pressed input.ActionSet) Intent {
	c.decided = false
	if controls.Confirms(pressed) {
		now.Out.Sound(model.SoundRefuse)
		if !now.Purse.Till.CanPlay() { // the operator has cleared the credits, or ended free play
			return Leave
		}
	}
	if c.left <= 0 {
		return Leave
	}
	return Stay
}

// playsByDefault says whether a game starts when time runs out. In free play nobody is there, unless just invited.
// Someone who asked for another match leaves, with the credit unspent.
func (c *Choosing) playsByDefault(free bool) bool {
	if c.invited {
		return !c.disagreed
	}
	return !free
}

func (c *Choosing) steer(now *Situation, pressed input.ActionSet) {
	before := c.Choice()
	taken, moved := c.options.steer(now, c, pressed)
	if step := controls.Axis(pressed, input.Up, input.Down); step != 0 && !taken {
		c.Uninvite()
		c.highlight(controls.Wrap(c.cursor+step, len(c.offered)))
	}
	if c.Choice() != before {
		c.decided = false
		c.Uninvite()
	}
	if moved || c.Choice() != before {
		now.Out.Sound(model.SoundMenuMove)
	}
}

// Show implements Stage.
func (c *Choosing) Show(now *Situation, s *model.Station) {
	mode := c.Choice().Mode
	if mode == nil {
		s.Stage = model.StageVacant
		return
	}
	s.Mode, s.Table = mode, c.tables.ToBeat(now.Language, mode)
	s.Choice = model.Choice{Modes: c.offered, Cursor: c.cursor, Level: c.level, Decided: c.decided}
	s.Choice.Preview = c.preview.match(c.Choice())
	s.Choice.Prices = c.prices.of(now, c.offered)
	c.options.show(now, c, &s.Choice)
	c.showHandicap(now, s)
	switch {
	case now.Purse.Lacks(mode) > 0:
		s.Message, s.Countdown = c.prices.askForMore(now, mode), model.SecondsLeft(c.left)
	case c.decided:
		s.Message = now.Language.Say("select.waiting")
	case c.invited:
		s.Message, s.Countdown = now.Language.Say("select.invited"), model.SecondsLeft(c.left)
	default:
		s.Message, s.Countdown = now.Language.Say("select.press_start"), model.SecondsLeft(c.left)
	}
}
