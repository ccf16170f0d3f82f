package stage

import (
	"cmp"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

// levelOption is the start level.
type levelOption struct{ value text.Line }

func (*levelOption) position(_ *Situation, c *Choosing) (at, count int) {
	mode := c.Choice().Mode
	return c.level - mode.MinLevel, mode.MaxLevel - mode.MinLevel + 1
}

func (*levelOption) set(_ *Situation, c *Choosing, at int) { c.level = c.Choice().Mode.MinLevel + at }

func (o *levelOption) describe(now *Situation, c *Choosing) model.Option {
	l := now.Language
	value := o.value.Say(l, "option.level.value", text.Digits("level", c.level))
	return model.Option{Name: l.Say("option.level.name"), Value: value, Help: l.Say("option.level.help")}
}

// wording is a value of an option, and what it means.
type wording struct{ value, help text.ID }

func (w wording) row(l *text.Language, name text.ID) model.Option {
	return model.Option{Name: l.Say(name), Value: l.Say(w.value), Help: l.Say(w.help)}
}

type handlingOption struct{}

func (handlingOption) position(now *Situation, c *Choosing) (at, count int) {
	if !c.Choice().Mode.Rules.OffersHandling() {
		return 0, 0
	}
	return int(now.Preferences.Handling), int(engine.Handlings)
}

func (handlingOption) set(now *Situation, _ *Choosing, at int) {
	now.Preferences.Handling = engine.Handling(at)
}

func (handlingOption) describe(now *Situation, _ *Choosing) model.Option {
	return [engine.Handlings]wording{
		{"option.handling.normal", "option.handling.normal_help"},
		{"option.handling.fast", "option.handling.fast_help"},
		{"option.handling.instant", "option.handling.instant_help"},
	}[now.Preferences.Handling].row(now.Language, "option.handling.name")
}

// upDropOption starts from whatever the bindings do.
type upDropOption struct{}

func (upDropOption) position(now *Situation, c *Choosing) (at, count int) {
	if !c.Choice().Mode.Rules.Drops() || now.Panel.ControlName(int(now.Seat), input.Up).IsZero() {
		return 0, 0
	}
	choice := cmp.Or(now.Preferences.UpDrop, now.Panel.BoundUpDrop(int(now.Seat)))
	return int(choice - input.UpNeverDrops), int(input.UpDropsDiagonally-input.UpNeverDrops) + 1
}

func (upDropOption) set(now *Situation, _ *Choosing, at int) {
	now.Preferences.UpDrop = input.UpNeverDrops + input.UpDrop(at)
}

func (o upDropOption) describe(now *Situation, c *Choosing) model.Option {
	at, _ := o.position(now, c)
	return [...]wording{
		{"option.up_drops.never", "option.up_drops.never_help"},
		{"option.up_drops.straight", "option.up_drops.straight_help"},
		{"option.up_drops.diagonal", "option.up_drops.diagonal_help"},
	}[at].row(now.Language, "option.up_drops.name")
}
