package arcade

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"bitfall/arcade/input"
)

func testsPage() *menuPage {
	return &menuPage{title: "TESTS", entries: func(c *Cabinet) []entry {
		return []entry{
			inputTestEntry(c),
			wizardEntry(c),
			link(c, "SOUNDS", "Play every effect and tune, and each speaker.", soundTestPage),
			link(c, "CROSSHATCH", "For size, geometry and overscan.", patternPage("CROSSHATCH", FigureCrosshatch)),
			link(c, "COLOR BARS", "For color and brightness.", patternPage("COLOR BARS", FigureColourBars)),
			link(c, "FRAME TIMING", "How evenly frames reach the monitor.", timingPage),
		}
	}}
}

func patternPage(title string, figure Figure) func() *menuPage {
	return func() *menuPage {
		return &menuPage{title: title, decorate: func(_ *Cabinet, m *Menu) { m.Figure = figure }}
	}
}

func inputTestEntry(c *Cabinet) entry {
	return link(c, "INPUT TEST", "See each switch as it closes.", func() *menuPage {
		return &menuPage{title: "INPUT TEST", testsInputs: true, decorate: showInputs}
	})
}

func showInputs(c *Cabinet, m *Menu) {
	m.Figure, m.Cursor, m.Items = FigureLights, -1, nil
	m.Hint = "TO LEAVE: PRESS TEST, OR HOLD START OR LEFT"
	for seat := range Seats {
		m.Lights = append(m.Lights, lightRow(fmt.Sprintf("PLAYER %d", seat+1), input.PlayerActions(), c.in.Seats[seat].Held))
	}
	m.Lights = append(m.Lights, lightRow("CABINET", input.CabinetActions(), c.in.Held))
	for _, device := range c.panel.Snapshot() {
		label := device.Name
		if device.Seat != input.NoSeat {
			label = seatName(device.Seat) + " " + label
		}
		var held []string
		for _, control := range device.Held {
			held = append(held, control.Control)
		}
		m.Items = append(m.Items, Item{Label: label, Value: strings.Join(held, ", ")})
	}
}

func lightRow(title string, actions []input.Action, held input.ActionSet) LightRow {
	row := LightRow{Title: title}
	for _, action := range actions {
		row.Lights = append(row.Lights, Light{Label: strings.ToUpper(action.String()), On: held.Has(action)})
	}
	return row
}

func soundTestPage() *menuPage {
	page := &menuPage{title: "SOUND TEST"}
	page.entries = func(c *Cabinet) []entry {
		play := func(label string, sound Sound, pan Pan) entry {
			return action(label, "", func(*operator) { speaker{c, pan}.play(sound) })
		}
		entries := []entry{
			{Item: Item{Label: "TUNE", Value: strings.ToUpper(page.music.Tune.String())}, adjust: func(step int) {
				page.music.Tune = Tune(wrap(int(page.music.Tune)+step, int(Tunes)))
			}},
			{Item: Item{Label: "URGENT", Value: onOff(page.music.Urgent)}, help: "As when the stack is near the top.", adjust: func(int) {
				page.music.Urgent = !page.music.Urgent
			}},
			play("LEFT SPEAKER", SoundClear, PanLeft),
			play("RIGHT SPEAKER", SoundClear, PanRight),
		}
		for sound := range Sounds {
			entries = append(entries, play(strings.ToUpper(sound.String()), sound, PanCentre))
		}
		return entries
	}
	return page
}

func timingPage() *menuPage {
	milliseconds := func(d time.Duration) string { return fmt.Sprintf("%.1f MS", d.Seconds()*1000) }
	return &menuPage{
		title: "FRAME TIMING",
		entries: func(c *Cabinet) []entry {
			intervals := c.frames.Intervals()
			if len(intervals) == 0 {
				return nil
			}
			var total time.Duration
			for _, interval := range intervals {
				total += interval
			}
			pacedBy := "CLOCK"
			if c.frames.Following {
				pacedBy = "MONITOR"
			}
			return []entry{
				fact("FRAMES A SECOND", fmt.Sprintf("%.2f", float64(len(intervals))/total.Seconds())),
				fact("LONGEST FRAME", milliseconds(slices.Max(intervals))),
				fact("LONGEST DRAWING", milliseconds(c.frames.LongestWork())),
				fact("PACED BY", pacedBy),
			}
		},
		decorate: func(c *Cabinet, m *Menu) { m.Figure, m.Frames = FigureFrames, c.frames.Intervals() },
	}
}
