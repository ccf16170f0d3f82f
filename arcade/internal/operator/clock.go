package operator

import (
	"fmt"
	"path"
	"strings"
	"time"

	"bitfall/arcade/hours"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/internal/schedule"
	"bitfall/arcade/text"
)

// The years that the clock can be set to.
const firstYear, years = 2026, 50

// clock is the pages that set the time.
type clock struct {
	editor
	schedule *schedule.Schedule
	now      func() time.Time
}

func date(t time.Time) text.Message { return text.Date(t.Year(), int(t.Month()), t.Day()) }

func dateAndTime(t time.Time) text.Message {
	return text.New("clock.moment",
		text.Phrase("date", date(t)), text.Word("time", hours.FormatTime(hours.SinceMidnight(t))))
}

func clockWarnings(l *text.Language, s *schedule.Schedule) []string {
	if doubt := s.State().Doubt; doubt != schedule.NoDoubt {
		return []string{l.Render(doubt.Message())}
	}
	return nil
}

func (c clock) link() menu.Entry {
	return menu.Link("clock.title", "clock.help", c.page).Showing(dateAndTime(c.now()))
}

func (c clock) page() *menu.Page {
	return &menu.Page{Title: text.New("clock.title"), Entries: c.entries, Decorate: func(l *text.Language, m *model.Menu) {
		m.Text, m.Warnings = l.Render(dateAndTime(c.now())), clockWarnings(l, c.schedule)
	}}
}

func (c clock) entries() []menu.Entry {
	s := c.Current()
	dayStart := c.entry("clock.day_start", "clock.day_start_help", timeOfDay(s.Cabinet.DayStartsAt),
		func(s *model.Settings, step int) { s.Cabinet.DayStartsAt = stepTime(s.Cabinet.DayStartsAt, step) })
	if c.schedule.Clock() == nil {
		return []menu.Entry{dayStart}
	}
	c.schedule.Clock().Countries() // so that they are read before they are needed
	zone, setHelp := text.New("clock.machine_zone"), text.ID("clock.set_help")
	if s.Cabinet.TimeZone != nil {
		zone = cityName(s.Cabinet.TimeZone)
	}
	if c.schedule.State().Networked {
		setHelp = "clock.networked_help"
	}
	entries := []menu.Entry{
		menu.Link("clock.zone", "clock.zone_help", c.zonePage).Showing(zone),
		menu.Link("clock.set", setHelp, c.settingPage),
		dayStart,
	}
	if c.schedule.State().Corrected {
		entries = append(entries, menu.Confirmed("clock.reset", "clock.reset_help", c.schedule.ResetClock))
	}
	return entries
}

func cityName(zone *time.Location) text.Message {
	return text.Verbatim(strings.ToUpper(strings.ReplaceAll(path.Base(zone.String()), "_", " ")))
}

// zonePage leads by initial to a country, and asks for a zone only if it has several.
func (c clock) zonePage() *menu.Page {
	page := indexPage("clock.zone", func() (entries []menu.Entry) {
		for _, country := range c.schedule.Clock().Countries() {
			entry := c.zoneEntry(country.Zones[0], 1)
			if len(country.Zones) > 1 {
				entry = menu.Entry{Run: menu.Opens(func() *menu.Page { return c.countryPage(country) })}
			}
			entry.Key, entry.Label = country.Name, text.Verbatim(strings.ToUpper(country.Name))
			entries = append(entries, entry)
		}
		return entries
	})
	initials := page.Entries
	page.Entries = func() []menu.Entry {
		return append(initials(), menu.Action("clock.machine_zone_row", "", func() menu.Outcome { return c.use(nil, 0) }))
	}
	return page
}

func (c clock) countryPage(country schedule.Country) *menu.Page {
	return &menu.Page{Title: text.New("clock.zone"), Entries: func() (entries []menu.Entry) {
		for _, zone := range country.Zones {
			entries = append(entries, c.zoneEntry(zone, 2))
		}
		return entries
	}}
}

// zoneEntry shows the time there. depth is how many pages stand between it and the clock's.
func (c clock) zoneEntry(zone schedule.Zone, depth int) menu.Entry {
	return menu.Entry{
		Key: zone.Location.String(), Label: cityName(zone.Location), Help: text.Verbatim(zone.Where),
		Value: timeOfDay(hours.SinceMidnight(c.now().In(zone.Location))),
		Run:   func() menu.Outcome { return c.use(zone.Location, depth) },
	}
}

func (c clock) use(zone *time.Location, depth int) menu.Outcome {
	c.Edit(func(s *model.Settings) { s.Cabinet.TimeZone = zone })
	return menu.Outcome{Back: true, Further: depth}
}

// A dial is one figure of the date that is being set. It goes round, through count values from first.
type dial struct {
	label        text.ID
	value        *int
	first, count int
}

func (d dial) entry() menu.Entry {
	return menu.Entry{
		Label: text.New(d.label), Value: text.Verbatim(fmt.Sprintf("%02d", *d.value)),
		Adjust: func(step int) { *d.value = d.first + controls.Wrap(*d.value-d.first+step, d.count) },
	}
}

// settingPage changes nothing until it is confirmed, so that no record gets a date that was only passed through.
func (c clock) settingPage() *menu.Page {
	now := c.now()
	year, month, day, hour, minute := now.Year(), int(now.Month()), now.Day(), now.Hour(), now.Minute()
	if year < firstYear || year >= firstYear+years {
		year = firstYear
	}
	apply := menu.Action("clock.apply", "clock.apply_help", func() menu.Outcome {
		c.schedule.SetClock(time.Date(year, time.Month(month), day, hour, minute, 0, 0, now.Location()))
		return menu.Outcome{Back: true, Report: text.New("menu.done")}
	})
	return &menu.Page{Title: text.New("clock.set"), Entries: func() (entries []menu.Entry) {
		daysInMonth := time.Date(year, time.Month(month)+1, 0, 0, 0, 0, 0, time.UTC).Day()
		day = min(day, daysInMonth)
		for _, d := range []dial{
			{"clock.year", &year, firstYear, years}, {"clock.month", &month, 1, 12}, {"clock.day", &day, 1, daysInMonth},
			{"clock.hour", &hour, 0, 24}, {"clock.minute", &minute, 0, 60},
		} {
			entries = append(entries, d.entry())
		}
		return append(entries, apply)
	}}
}
