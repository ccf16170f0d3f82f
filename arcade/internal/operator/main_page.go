package operator

import (
	"slices"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/text"
)

// mainPage hands each subject its parts. It also shows, at a glance, what an operator most often comes to check.
func mainPage(p Parts, bySwitch, offerGuide bool) *menu.Page {
	live := p.Settings
	tests := tests{in: p.In, out: p.Out, live: live, panel: p.Panel, frames: p.Frames, outputs: p.Outputs}
	books := books{ledger: p.Ledger, settings: live.Current, schedule: p.Schedule}
	clearing := clearing{ledger: p.Ledger, tables: p.Tables}
	moderation := moderation{editor: editor{live}, ledger: p.Ledger, tables: p.Tables}
	of := func(page func(editor) *menu.Page) func() *menu.Page {
		return func() *menu.Page { return page(editor{live}) }
	}
	security := security{editor: editor{live}, in: p.In, out: p.Out, hasSwitch: bySwitch}
	controls := func() *menu.Page { return controlsPage(editor{live}, p.Panel, tests.inputEntry()) }
	guide := guide(
		guideStep{controls, "guide.controls"}, guideStep{of(picturePage), "guide.picture"},
		guideStep{of(pricePage), "guide.price"}, guideStep{security.page, "guide.security"})
	entries := func() []menu.Entry {
		s := live.Current()
		offered := text.New("modes.offered", text.Count(len(s.Cabinet.Modes)), text.Number("all", len(s.Modes)))
		entries := []menu.Entry{
			menu.Link("price.title", "price.help", of(pricePage)).Showing(price(s)),
			menu.Link("modes.title", "modes.help", func() *menu.Page { return modesPage(editor{live}, p.Ledger) }).
				Showing(offered),
			menu.Link("volume.title", "volume.help", func() *menu.Page { return soundPage(editor{live}, p.Sound) }).
				Showing(percent(s.Audio.Volume)),
			menu.Link("picture.title", "picture.help", of(picturePage)).Showing(capitals(s, s.Display.Theme.Name)),
			menu.Link("controls.title", "controls.help", controls),
			menu.Link("language.title", "language.help", of(languagesPage)).Showing(text.New("language.name")),
			menu.Link("tests.title", "tests.help", tests.page),
			menu.Link("books.title", "books.help", books.page).Showing(books.takings()),
			clock{editor{live}, p.Schedule, p.Ledger.Now}.link(),
		}
		if p.Outputs != nil {
			entries = append(entries, menu.Link("outputs.title", "outputs.help", outputs{editor{live}, p.Outputs}.page))
		}
		if p.Stick != nil {
			entries = append(entries, menu.Link("usb.title", "usb.help", usb{p.Stick, live.Current, p.Ledger.Now}.page))
		}
		if p.Venue != nil {
			entries = append(entries, venue{p.Venue, live.Current}.link())
		}
		// When this entry goes, the cursor falls on the next, which must not be the exit.
		entries = append(entries, lossEntries(p.Ledger, editor{live})...)
		entries = append(entries, menu.Link("names.title", "names.help", moderation.page),
			menu.Link("clearing.title", "clearing.help", clearing.page), security.entry())
		if offerGuide {
			entries = slices.Insert(entries, 0, guide.Showing(text.New("guide.start_here")))
		} else {
			entries = append(entries, guide)
		}
		if s.Cabinet.AllowExit {
			entries = append(entries, menu.Action("menu.exit", "", func() menu.Outcome {
				p.Exit()
				return menu.Outcome{}
			}))
		}
		return entries
	}
	showWarnings := func(l *text.Language, m *model.Menu) {
		for _, warning := range p.Health.Current() {
			m.Warnings = append(m.Warnings, l.Render(warning))
		}
		if open := openToPlayers(live.Current()); !open.IsZero() {
			// It must not mark the attract show, where it would tell the players.
			m.Warnings = append(m.Warnings, l.Render(open))
		}
		// A new table is no fault, so it is not among the warnings that mark the attract show.
		for _, mode := range p.Tables.Restarted(live.Current()) {
			m.Warnings = append(m.Warnings, l.Say("modes.new_table", text.Word("mode", l.Name(mode.Title))))
		}
	}
	return &menu.Page{Title: text.New("menu.title"), Entries: entries, Decorate: showWarnings}
}
