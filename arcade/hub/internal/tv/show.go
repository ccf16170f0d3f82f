package tv

import (
	"html/template"

	"bitfall/arcade/hub/internal/live"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/text"
)

const mostGames = 2

// show is what is on just now.
type show struct {
	Styles []string
	News   []text.Message
	Panel  template.HTML
	Games  []live.Playing
}

func (t *TV) serve(v *site.Visit) (err error) {
	s := show{Styles: t.styles, News: t.announcements()}
	for _, panel := range t.panels {
		if s.Panel, err = panel(v); err != nil {
			return err
		} else if s.Panel != "" {
			return t.page.Show(v, s)
		}
	}
	s.Games = inTurn(t.feed.Playing(), mostGames, turn())
	return t.page.Show(v, s)
}

// inTurn gives so many of some things, and the next ones on the next turn.
func inTurn[T any](all []T, count, turn int) (some []T) {
	if len(all) <= count {
		return all
	}
	for i := range count {
		some = append(some, all[(turn*count+i)%len(all)])
	}
	return some
}
