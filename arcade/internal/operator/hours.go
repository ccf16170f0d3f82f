package operator

import (
	"cmp"
	"slices"
	"time"

	"bitfall/arcade/hours"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/text"
)

// timeStep is how far one press moves a time of day.
const timeStep = 15 * time.Minute

// weekEditor is the pages that change one setting's hours of the week.
type weekEditor struct {
	editor
	field func(*model.Settings) *hours.Week
}

func quietHoursEntry(e editor) menu.Entry {
	volumes := model.SettingRanges().Volume
	volumes.Step = volumeStep
	volume := func() menu.Entry {
		return e.number("hours.quiet_volume", "volume.share_help", volumes, percent,
			func(s *model.Settings) *int { return &s.Audio.QuietVolume })
	}
	week := weekEditor{e, func(s *model.Settings) *hours.Week { return &s.Audio.QuietHours }}
	return week.link("hours.quiet", "hours.quiet_help", func(page *menu.Page) {
		ranges := page.Entries
		page.Entries = func() []menu.Entry { return append(ranges(), volume()) }
		page.Music = model.Music{Tune: model.TuneTitle, Quiet: true}
	})
}

func (w weekEditor) ranges() []hours.Range { return w.field(w.Current()).Ranges() }

func (w weekEditor) store(ranges []hours.Range) {
	w.Edit(func(s *model.Settings) { *w.field(s) = hours.WeekOf(ranges...) })
}

// link leads to the list of ranges. extend may add to that page, and may be nil.
func (w weekEditor) link(title, help text.ID, extend func(*menu.Page)) menu.Entry {
	return menu.Link(title, help, func() *menu.Page {
		page := &menu.Page{Title: text.New(title), Entries: func() []menu.Entry { return w.list(title, help) }}
		if extend != nil {
			extend(page)
		}
		return page
	}).Showing(menu.OnOff(len(w.ranges()) > 0))
}

func (w weekEditor) list(title, help text.ID) (entries []menu.Entry) {
	ranges := w.ranges()
	for i, r := range ranges {
		times := text.New("hours.times",
			text.Word("from", hours.FormatTime(r.From)), text.Word("until", hours.FormatTime(r.Until)))
		entries = append(entries, menu.Entry{
			Key: "hours", Label: daysName(r.Days), Value: times, Help: text.New(help),
			Run: menu.Opens(func() *menu.Page { return w.rangePage(title, i) }),
		})
	}
	if len(ranges) == hours.MaxRanges {
		return entries
	}
	return append(entries, menu.Link("hours.add", help, func() *menu.Page {
		w.store(append(ranges, hours.Range{Days: hours.EveryDay, From: 17 * time.Hour, Until: 18 * time.Hour}))
		return w.rangePage(title, len(ranges))
	}))
}

func (w weekEditor) rangePage(title text.ID, i int) *menu.Page {
	return &menu.Page{Title: text.New(title), Entries: func() []menu.Entry {
		ranges := w.ranges()
		if i >= len(ranges) { // the config was reloaded
			return nil
		}
		entries := rangeEntries(&ranges[i], func() { w.store(ranges) })
		return append(entries, menu.Action("hours.remove", "", func() menu.Outcome {
			w.store(slices.Delete(ranges, i, i+1))
			return menu.Outcome{Back: true}
		}))
	}}
}

// rangeEntries change r, and then call changed. They never leave it with no days, or ending when it starts.
func rangeEntries(r *hours.Range, changed func()) []menu.Entry {
	entries := []menu.Entry{
		{Label: text.New("hours.from"), Value: timeOfDay(r.From), Adjust: func(step int) {
			r.From = stepTime(r.From, step)
			if r.From == r.Until {
				r.From = stepTime(r.From, step)
			}
			changed()
		}},
		{
			Label: text.New("hours.until"), Value: timeOfDay(r.Until), Help: text.New("hours.until_help"),
			Adjust: func(step int) {
				r.Until = cmp.Or(stepTime(r.Until, step), hours.Day)
				if r.From == r.Until {
					r.Until = cmp.Or(stepTime(r.Until, step), hours.Day)
				}
				changed()
			},
		},
	}
	for i := range time.Weekday(7) {
		day := (time.Monday + i) % 7
		entry := menu.Entry{Label: dayName(day), Value: menu.OnOff(r.Days.Has(day)), Help: text.New("hours.only_day")}
		if r.Days != 1<<day {
			entry.Help, entry.Adjust = text.New("hours.day_help"), func(int) {
				r.Days ^= 1 << day
				changed()
			}
		}
		entries = append(entries, entry)
	}
	return entries
}

// stepTime goes round at midnight, and brings a time from the config onto the steps.
func stepTime(at time.Duration, step int) time.Duration {
	if step < 0 {
		return (at + hours.Day - 1).Truncate(timeStep) % hours.Day
	}
	return (at + timeStep).Truncate(timeStep) % hours.Day
}

func timeOfDay(at time.Duration) text.Message { return text.Verbatim(hours.FormatTime(at)) }

func dayName(day time.Weekday) text.Message {
	names := [...]text.ID{"hours.sun", "hours.mon", "hours.tue", "hours.wed", "hours.thu", "hours.fri", "hours.sat"}
	return text.New(names[day])
}

func daysName(days hours.Days) (name text.Message) {
	if days == hours.EveryDay {
		return text.New("hours.every_day")
	}
	for _, run := range days.Runs() {
		more := dayName(run[0])
		if run[1] != run[0] {
			more = text.New("hours.run", text.Phrase("first", more), text.Phrase("last", dayName(run[1])))
		}
		if !name.IsZero() {
			more = text.New("hours.list", text.Phrase("days", name), text.Phrase("more", more))
		}
		name = more
	}
	return name
}
