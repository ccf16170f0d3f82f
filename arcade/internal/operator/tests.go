package operator

import (
	"slices"
	"strings"
	"time"

	"bitfall/arcade/input"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/internal/pacer"
	"bitfall/arcade/internal/settings"
	"bitfall/arcade/text"
)

// tests is the pages that try out the hardware.
type tests struct {
	in     *input.Frame
	out    *model.Outbox
	live   *settings.Live
	panel  *input.Panel
	frames *pacer.History
	// outputs may be nil.
	outputs OutputDriver
}

func (t tests) page() *menu.Page {
	return &menu.Page{Title: text.New("tests.title"), Entries: func() []menu.Entry {
		entries := []menu.Entry{
			t.inputEntry(),
			wizardEntry(t.live, t.panel),
			menu.Link("tests.sounds", "tests.sounds_help", t.soundPage),
			patternEntry("tests.crosshatch", "tests.crosshatch_help", model.FigureCrosshatch),
			patternEntry("tests.color_bars", "tests.color_bars_help", model.FigureColourBars),
			menu.Link("tests.timing", "tests.timing_help", t.timingPage),
		}
		if t.outputs != nil {
			entries = append(entries, outputs{editor{t.live}, t.outputs}.testEntry())
		}
		return entries
	}}
}

func patternEntry(title, help text.ID, figure model.Figure) menu.Entry {
	return menu.Link(title, help, func() *menu.Page {
		return &menu.Page{Title: text.New(title), Decorate: func(_ *text.Language, m *model.Menu) { m.Figure = figure }}
	})
}

func (t tests) inputEntry() menu.Entry {
	return menu.Link("tests.inputs", "tests.inputs_help", func() *menu.Page {
		return &menu.Page{Title: text.New("tests.inputs"), TestsInputs: true, Live: true, Decorate: t.showInputs}
	})
}

func (t tests) showInputs(l *text.Language, m *model.Menu) {
	m.Figure, m.Cursor, m.Items, m.Keys, m.Hint = model.FigureLights, -1, nil, nil, l.Say("tests.inputs_hint")
	addRow := func(title string, actions []input.Action, held input.ActionSet) {
		row := model.LightRow{Title: title}
		for _, action := range actions {
			row.Lights = append(row.Lights, model.Light{Label: l.Render(action.ShortName()), On: held.Has(action)})
		}
		m.Lights = append(m.Lights, row)
	}
	for seat, in := range t.in.Seats {
		addRow(l.Say("tests.player", text.Digits("number", seat+1)), input.PlayerActions(), in.Held)
	}
	addRow(l.Say("tests.cabinet"), input.CabinetActions(), t.in.Held)
	for _, device := range t.panel.SnapshotIn(l) {
		var held []string
		for _, control := range device.Held {
			held = append(held, control.Control)
		}
		m.Items = append(m.Items, model.Item{Label: atSeat(l, device.Seat, device.Name), Value: strings.Join(held, ", ")})
	}
}

func (t tests) soundPage() *menu.Page {
	play := func(label text.Message, sound model.Sound, pan model.Pan) menu.Entry {
		return menu.Entry{Label: label, Run: func() menu.Outcome {
			t.out.Emit(model.Event{Kind: model.EventSound, Sound: sound, Pan: pan})
			return menu.Outcome{Sounded: true}
		}}
	}
	page := &menu.Page{Title: text.New("tests.sound_title")}
	page.Entries = func() []menu.Entry {
		s, music := t.live.Current(), &page.Music
		entries := []menu.Entry{
			{Label: text.New("tests.tune"), Value: capitals(s, music.Song.String()), Adjust: func(step int) {
				music.Song, music.Tune = model.Tune(controls.Wrap(int(music.Song)+step, int(model.AllTunes))), model.NoTune
				if music.Song < model.Tunes {
					music.Tune = music.Song
				}
			}},
			{
				Label: text.New("tests.urgent"), Value: menu.OnOff(music.Urgent), Help: text.New("tests.urgent_help"),
				Adjust: func(int) { music.Urgent = !music.Urgent },
			},
			play(text.New("tests.left_speaker"), model.SoundClear, model.PanLeft),
			play(text.New("tests.right_speaker"), model.SoundClear, model.PanRight),
		}
		for sound := range model.Sounds {
			entries = append(entries, play(capitals(s, sound.String()), sound, model.PanCentre))
		}
		return entries
	}
	return page
}

func (t tests) timingPage() *menu.Page {
	entries := func() []menu.Entry {
		l, intervals := t.live.Current().Language(), t.frames.Intervals()
		if len(intervals) == 0 {
			return nil
		}
		milliseconds := func(d time.Duration) text.Message {
			return text.New("tests.milliseconds", text.Word("time", l.Decimal(d.Seconds()*1000, 1)))
		}
		var total time.Duration
		for _, interval := range intervals {
			total += interval
		}
		pacedBy := text.ID("tests.by_clock")
		if t.frames.Following {
			pacedBy = "tests.by_monitor"
		}
		return []menu.Entry{
			menu.Fact("tests.frame_rate", text.Verbatim(l.Decimal(float64(len(intervals))/total.Seconds(), 2))),
			menu.Fact("tests.longest_frame", milliseconds(slices.Max(intervals))),
			menu.Fact("tests.longest_drawing", milliseconds(t.frames.LongestWork())),
			menu.Fact("tests.paced_by", text.New(pacedBy)),
		}
	}
	return &menu.Page{
		Title: text.New("tests.timing"), Entries: entries, Live: true,
		Decorate: func(_ *text.Language, m *model.Menu) { m.Figure, m.Frames = model.FigureFrames, t.frames.Intervals() },
	}
}
