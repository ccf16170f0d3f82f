package console

import (
	"errors"

	"bitfall/arcade/hub/internal/desk"
	"bitfall/arcade/hub/internal/judge"
	"bitfall/arcade/hub/internal/roster"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

const (
	cabinetPath = desk.Home + "/cabinets/"
	// refusalsShown is how many of a cabinet's refused games its page lists.
	refusalsShown = 20
)

type cabinetPage struct {
	Cabinet *cabinet
	Refused []gameRow
}

func (c *Console) addCabinet() {
	page, removal := newPage[cabinetPage](c, "cabinet"), newPage[cabinetPage](c, "remove")
	c.parts.Desk.Get(cabinetPath+"{id}", c.withCabinet(func(v *site.Visit, one *cabinet) error {
		return page.Show(v, cabinetPage{one, gameRows(v.Language, one.Refused[:min(len(one.Refused), refusalsShown)])})
	}))
	c.parts.Desk.Post(cabinetPath+"{id}/dismiss", c.withCabinet(func(v *site.Visit, one *cabinet) error {
		if err := c.parts.Cabinets.Dismiss(v.Context(), one.ID); err != nil {
			return err
		}
		return v.Redirect(cabinetPath + string(one.ID))
	}))
	c.parts.Desk.Get(cabinetPath+"{id}/remove", c.withCabinet(func(v *site.Visit, one *cabinet) error {
		return removal.Show(v, cabinetPage{Cabinet: one})
	}))
	c.parts.Desk.Post(cabinetPath+"{id}/remove", c.withCabinet(func(v *site.Visit, one *cabinet) error {
		if err := c.parts.Roster.Remove(v.Context(), one.ID); err != nil && !errors.Is(err, roster.ErrNoMember) {
			return err
		}
		return v.Done(desk.Home, "console.remove.done")
	}))
}

func (c *Console) withCabinet(handle func(*site.Visit, *cabinet) error) site.Handler {
	return func(v *site.Visit) error {
		all, err := c.inspect(v.Context(), v.Language)
		if err != nil {
			return err
		}
		one, err := all.find(wire.CabinetID(v.R.PathValue("id")))
		if err != nil {
			return err
		}
		return handle(v, one)
	}
}

// whyRefused is for the operator, who has the fault's own detail beside it.
func whyRefused(fault judge.Fault) text.ID {
	switch fault {
	case judge.OtherRules, judge.OtherPieces, judge.Altered, judge.OtherFigures:
		return "console.refused.differs"
	case judge.Copy:
		return "console.refused.copy"
	default:
		return "console.refused.unplayable"
	}
}
