package operator

import (
	"strings"

	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/internal/settings"
	"bitfall/arcade/text"
)

// editor makes the entries that change a setting.
type editor struct{ *settings.Live }

func (e editor) entry(label, help text.ID, value text.Message, change func(s *model.Settings, step int)) menu.Entry {
	return menu.Entry{Label: text.New(label), Help: text.New(help), Value: value, Adjust: func(step int) {
		e.Edit(func(s *model.Settings) { change(s, step) })
	}}
}

func (e editor) toggle(label, help text.ID, field func(*model.Settings) *bool) menu.Entry {
	return e.entry(label, help, menu.OnOff(*field(e.Current())), func(s *model.Settings, _ int) { *field(s) = !*field(s) })
}

// number goes round at the ends, since one of the two buttons must reach every value.
func (e editor) number(
	label, help text.ID, values model.Range, show func(int) text.Message, field func(*model.Settings) *int,
) menu.Entry {
	return e.entry(label, help, show(*field(e.Current())), func(s *model.Settings, step int) {
		switch value := field(s); {
		case step > 0 && *value >= values.High:
			*value = values.Low
		case step < 0 && *value <= values.Low:
			*value = values.High
		default:
			*value = min(max(*value+step*values.Step, values.Low), values.High)
		}
	})
}

// oneOf is a choice among names. set takes the index of the new one.
func (e editor) oneOf(
	label, help text.ID, names []text.Message, current int, set func(s *model.Settings, chosen int),
) menu.Entry {
	return e.entry(label, help, names[current], func(s *model.Settings, step int) {
		set(s, controls.Wrap(current+step, len(names)))
	})
}

func percent(n int) text.Message { return text.New("menu.percent", text.Count(n)) }

// capitals is a name from the settings, as the menu writes it.
func capitals(s *model.Settings, name string) text.Message {
	return text.Verbatim(strings.ToUpper(s.Language().Name(name)))
}

// modeTitle also names a mode that the config no longer has.
func modeTitle(s *model.Settings, name string) text.Message {
	if mode := s.Mode(name); mode != nil {
		name = mode.Title
	}
	return capitals(s, name)
}
