package operator

import (
	"slices"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/text"
)

// OutputDriver switches the lamps, the meters and the lockout. Neither method may block.
type OutputDriver interface {
	// LEDs names the devices that an output could be wired to.
	LEDs() []string
	Flash(model.Output)
}

// outputs is the pages that wire and test them.
type outputs struct {
	editor
	driver OutputDriver
}

func outputName(output model.Output) text.Message {
	switch {
	case output == model.CoinLockout:
		return text.New("outputs.lockout")
	case output.IsMeter():
		return text.New("outputs.meter", text.Digits("number", int(output-model.CoinMeter1)+1))
	default:
		return text.New("outputs.start", text.Digits("number", int(output-model.StartLamp1)+1))
	}
}

func ledName(name string) text.Message {
	if name == "" {
		return text.New("outputs.none")
	}
	return text.Verbatim(name)
}

func (o outputs) row(output model.Output, help text.ID, run func() menu.Outcome) menu.Entry {
	return menu.Entry{
		Key: output.String(), Label: outputName(output), Value: ledName(o.Current().Outputs.LEDs[output]),
		Help: text.New(help), Run: run,
	}
}

func (o outputs) page() *menu.Page {
	milliseconds := func(n int) text.Message { return text.New("tests.milliseconds", text.Digits("time", n)) }
	return &menu.Page{Title: text.New("outputs.title"), Entries: func() (entries []menu.Entry) {
		for output := range model.Outputs {
			choose := menu.Opens(func() *menu.Page { return o.devicesPage(output) })
			entries = append(entries, o.row(output, "outputs.choose_help", choose))
		}
		mame := o.toggle("outputs.mame", "", func(s *model.Settings) *bool { return &s.Outputs.MAME })
		mame.Help = text.New("outputs.mame_help", text.Digits("port", o.Current().Outputs.MAMEPort))
		return append(entries,
			o.toggle("outputs.inverted", "outputs.inverted_help",
				func(s *model.Settings) *bool { return &s.Outputs.LockoutInverted }),
			o.number("outputs.pulse", "outputs.pulse_help", model.SettingRanges().MeterPulse, milliseconds,
				func(s *model.Settings) *int { return &s.Outputs.MeterPulseMS }),
			mame, o.testEntry())
	}}
}

// devicesPage is a list, since stepping through the devices in place would switch each coil on the way.
func (o outputs) devicesPage(output model.Output) *menu.Page {
	choices := func() []string { return append([]string{""}, o.driver.LEDs()...) }
	entries := func() (entries []menu.Entry) {
		wired := o.Current().Outputs.LEDs
		for _, name := range choices() {
			entry := menu.Entry{Key: name, Label: ledName(name), Run: func() menu.Outcome {
				o.Edit(func(s *model.Settings) { wire(&s.Outputs, output, name) })
				return menu.Outcome{Back: true}
			}}
			if name != "" && slices.Contains(wired[:], name) {
				entry.Value = text.New("outputs.in_use")
			}
			entries = append(entries, entry)
		}
		return entries
	}
	cursor := max(slices.Index(choices(), o.Current().Outputs.LEDs[output]), 0)
	return &menu.Page{Title: outputName(output), Entries: entries, Cursor: cursor}
}

// wire takes the device from any other output. Only the two meters can share one.
func wire(s *model.OutputSettings, output model.Output, name string) {
	for other := range model.Outputs {
		if s.LEDs[other] == name && (!output.IsMeter() || !other.IsMeter()) {
			s.LEDs[other] = ""
		}
	}
	s.LEDs[output] = name
}

func (o outputs) testEntry() menu.Entry {
	entries := func() (entries []menu.Entry) {
		for output := range model.Outputs {
			help := text.ID("outputs.flash_help")
			if output.IsMeter() {
				help = "outputs.step_help"
			}
			entries = append(entries, o.row(output, help, func() menu.Outcome {
				o.driver.Flash(output)
				return menu.Outcome{}
			}))
		}
		return entries
	}
	return menu.Link("outputs.test", "outputs.test_help", func() *menu.Page {
		return &menu.Page{Title: text.New("outputs.test"), Entries: entries}
	})
}
