package stage

import (
	"bitfall/arcade/input"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
)

// option is a row of the select screen: a few values in a line, which left and right move along.
// Its methods run on every tick, and must not allocate.
type option interface {
	// position is the index of the present value, and how many there are. With fewer than two the row is hidden.
	position(now *Situation, c *Choosing) (at, count int)
	set(now *Situation, c *Choosing, at int)
	// describe gives the row's Name, Value and Help.
	describe(now *Situation, c *Choosing) model.Option
}

// options is the rows of one select screen, and which of them has the stick.
type options struct {
	// rows begin with the level, which alone changes with the very push that leads here from the list.
	rows []option
	// focus is nil while up and down move through the modes.
	focus option
	// offered and shown are kept so that a tick allocates nothing.
	offered []option
	shown   []model.Option
}

func newOptions() options {
	return options{rows: []option{
		&levelOption{},
		languageOption{},
		handicapOption{},
		handlingOption{},
		upDropOption{},
	}}
}

// current lists the rows that offer a choice now, and the index of the focus among them, or -1.
func (o *options) current(now *Situation, c *Choosing) (offered []option, focus int) {
	o.offered, focus = o.offered[:0], -1
	for _, row := range o.rows {
		if _, count := row.position(now, c); count > 1 {
			if row == o.focus {
				focus = len(o.offered)
			}
			o.offered = append(o.offered, row)
		}
	}
	return o.offered, focus
}

// steer reports whether the presses were the options', and whether they changed anything on screen.
func (o *options) steer(now *Situation, c *Choosing, pressed input.ActionSet) (taken, moved bool) {
	offered, focus := o.current(now, c)
	down, right := controls.Axis(pressed, input.Up, input.Down), controls.Axis(pressed, input.Left, input.Right)
	if focus < 0 {
		o.focus = nil
		// A stick that strays sideways while it runs down the list stays in the list.
		if right == 0 || len(offered) == 0 || now.Controls.Held&input.SetOf(input.Up, input.Down) != 0 {
			return false, false
		}
		o.focus = offered[0]
		if o.focus == o.rows[0] {
			o.adjust(now, c, right)
		}
		return true, true
	}
	if down == 0 {
		return true, right != 0 && o.adjust(now, c, right)
	}
	switch next := focus + down; {
	case next >= 0 && next < len(offered):
		o.focus = offered[next]
	case c.repeat.Repeating():
		// A held stick must not run on into the list, and change the mode.
		return true, false
	default:
		o.focus = nil
	}
	return true, true
}

func (o *options) adjust(now *Situation, c *Choosing, by int) (changed bool) {
	at, count := o.focus.position(now, c)
	if at+by < 0 || at+by >= count {
		return false
	}
	o.focus.set(now, c, at+by)
	return true
}

func (o *options) show(now *Situation, c *Choosing, choice *model.Choice) {
	offered, focus := o.current(now, c)
	o.shown = o.shown[:0]
	for _, row := range offered {
		shown := row.describe(now, c)
		at, count := row.position(now, c)
		shown.Less, shown.More = at > 0, at < count-1
		o.shown = append(o.shown, shown)
	}
	choice.Options, choice.Option, choice.InOptions = o.shown, max(focus, 0), focus >= 0
	switch {
	case choice.InOptions:
		choice.Hint = now.Language.Say("option.back")
	case len(offered) > 0:
		choice.Hint = now.Language.Say("option.hint")
	}
}
