package operator

import (
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/text"
)

// guideStep is a page of the menu as the set-up guide shows it, with a word on what to do there.
type guideStep struct {
	page   func() *menu.Page
	advice text.ID
}

// guide leads through its steps, each with a line that goes on to the next.
func guide(steps ...guideStep) menu.Entry {
	return menu.Link("guide.title", "guide.help", func() *menu.Page { return guidePage(steps, 0) })
}

func guidePage(steps []guideStep, at int) *menu.Page {
	page := steps[at].page()
	page.Title = text.New("guide.step",
		text.Digits("step", at+1), text.Digits("steps", len(steps)), text.Phrase("title", page.Title))
	onward := menu.Link("guide.next", steps[at].advice, func() *menu.Page { return guidePage(steps, at+1) })
	if at == len(steps)-1 {
		onward = menu.Action("guide.finish", steps[at].advice, func() menu.Outcome {
			return menu.Outcome{Home: true, Report: text.New("guide.finished")}
		})
	}
	entries := page.Entries
	page.Entries = func() []menu.Entry { return append([]menu.Entry{onward}, entries()...) }
	return page
}

// offersGuide reports whether the cabinet is new: never played, and neither priced nor locked.
func (e *Entrance) offersGuide() bool {
	s := e.parts.Settings.Current()
	return e.parts.Ledger.Unplayed() && s.Coins.FreePlay && s.Cabinet.AllowExit && s.Cabinet.PIN == ""
}

// ShowTip tells whoever switches on a new cabinet how to reach the guide.
func (e *Entrance) ShowTip(v *model.View) {
	if v.Screen == model.ScreenTitle && e.offersGuide() && chordWorks(&v.Settings.Cabinet) {
		v.Tip = v.Language.Say("guide.tip")
	}
}
