package console

import (
	"cmp"
	"errors"
	"net/http"
	"slices"

	"bitfall/arcade/hub/internal/books"
	"bitfall/arcade/hub/internal/desk"
	"bitfall/arcade/hub/internal/joining"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

type overview struct {
	Online, Members, Troubled int
	Today                     books.Figures
	Simulated                 bool
	Cabinets, Removed         fleet
	Pager                     pager

	// Requests show no code: to type it, the operator must have seen the cabinet's own screen.
	Requests        []joining.Request
	Invitation      string
	InvitationHours int
	Problem         text.Message
}

func (c *Console) addOverview() {
	page := newPage[overview](c, "overview")
	c.parts.Desk.AddPage(desk.Home, "console.cabinets.title")
	c.parts.Desk.Get(desk.Home, func(v *site.Visit) error { return c.showOverview(v, page, overview{}) })
	c.parts.Desk.Post(desk.Home, func(v *site.Visit) error {
		switch v.R.PostFormValue("do") {
		case "approve":
			return c.approve(v, page)
		case "refuse":
			return c.refuse(v)
		case "invite":
			hours := int(joining.InvitationLife.Hours())
			return c.showOverview(v, page, overview{Invitation: c.parts.Joining.Invite(), InvitationHours: hours})
		default:
			return badForm()
		}
	})
}

func (c *Console) showOverview(v *site.Visit, page *site.Page[overview], o overview) error {
	all, err := c.inspect(v.Context(), v.Language)
	if err != nil {
		return err
	}
	for _, one := range all {
		addFigures(&o.Today, one.Today)
		o.Simulated = o.Simulated || one.Simulated && one.Today.Coins+one.Today.Games > 0
		if one.Removed {
			o.Removed = append(o.Removed, one)
			continue
		}
		o.Members++
		o.Online += count(one.Online)
		o.Troubled += count(len(one.Troubles) > 0)
	}
	members := all.members()
	slices.SortStableFunc(members, func(a, b *cabinet) int {
		return cmp.Or(count(len(b.Troubles) > 0)-count(len(a.Troubles) > 0), count(a.Simulated)-count(b.Simulated))
	})
	o.Cabinets, o.Pager = pageOf(v, members)
	o.Requests = c.parts.Joining.Requests()
	return page.Show(v, o)
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (c *Console) approve(v *site.Visit, page *site.Page[overview]) error {
	var problem text.ID
	switch _, err := c.parts.Joining.Approve(v.Context(), narrow(v.R.PostFormValue("code"))); {
	case err == nil:
		return v.Done(desk.Home, "console.join.done")
	case errors.Is(err, joining.ErrNoRequest):
		problem = "console.join.no_such_code"
	case errors.Is(err, joining.ErrAmbiguous):
		problem = "console.join.ambiguous"
	default:
		return err
	}
	v.Status = http.StatusUnprocessableEntity
	return c.showOverview(v, page, overview{Problem: text.New(problem)})
}

func (c *Console) refuse(v *site.Visit) error {
	for _, request := range c.parts.Joining.Requests() {
		if request.Cabinet == wire.CabinetID(v.R.PostFormValue("cabinet")) {
			_ = c.parts.Joining.Refuse(string(request.Code)) // fails only if it has just gone by itself
		}
	}
	return v.Done(desk.Home, "console.join.refused")
}
