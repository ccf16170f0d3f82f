package playerpages

import (
	"errors"
	"net/http"
	"time"

	"bitfall/arcade/hub/internal/players"
	"bitfall/arcade/hub/internal/site"
)

type ownerHandler func(*site.Visit, players.Player) error

// forOwner refuses every phone but that of the player in the path.
func (p *pages) forOwner(act ownerHandler) site.Handler {
	return func(v *site.Visit) error {
		player, err := p.Players.Of(v.R)
		if errors.Is(err, players.ErrUnknown) || err == nil && string(player.ID) != v.R.PathValue("id") {
			return site.Refuse(http.StatusForbidden, "players.not_yours")
		} else if err != nil {
			return err
		}
		return act(v, player)
	}
}

func (p *pages) rename(v *site.Visit, player players.Player) error {
	name := p.readName(v)
	if name.Faulty() {
		return p.showPage(v, player, &name)
	}
	if err := p.Players.Rename(v.Context(), player.ID, name.Typed); err != nil {
		return err
	}
	return v.Done(pathOf(player.ID), "players.rename.done")
}

func (p *pages) leaveSeat(v *site.Visit, player players.Player) error {
	p.Seats.SignOut(player.ID)
	return v.Redirect(pathOf(player.ID))
}

func (p *pages) signOut(v *site.Visit, player players.Player) error {
	if err := p.Players.SignOut(v.W, v.R, player.ID); err != nil {
		return err
	}
	p.Seats.SignOut(player.ID)
	return v.Done(pathOf(player.ID), "players.sign_out.done")
}

func (p *pages) delete(v *site.Visit, player players.Player) error {
	if err := p.Players.Delete(v.Context(), player.ID); err != nil {
		return err
	}
	players.Forget(v.W)
	return v.Done("/me", "players.delete.done")
}

// movePage offers a Link on the old phone. Without one it asks the new phone, which may be Replaced's.
type movePage struct {
	Player, Link, Back, Replaced string
	Minutes                      int
}

func (p *pages) offerMove(v *site.Visit, player players.Player) error {
	code, err := p.Players.OfferMove(v.Context(), player.ID)
	if err != nil {
		return err
	}
	// A cookie belongs to one host, so the new phone must get it from the one that cabinets' codes lead to.
	return p.move.Show(v, movePage{
		Player: player.Name, Link: p.house.URL() + "/M/" + code, Back: pathOf(player.ID),
		Minutes: int(players.MoveLife / time.Minute),
	})
}

func deadMove(err error) error {
	if errors.Is(err, players.ErrUnknown) {
		return site.Refuse(http.StatusGone, "players.move.dead")
	}
	return err
}

func (p *pages) showMove(v *site.Visit) error {
	player, err := p.Players.Moving(v.Context(), v.R.PathValue("code"))
	if err != nil {
		return deadMove(err)
	}
	page := movePage{Player: player.Name}
	if own, err := p.Players.Of(v.R); err == nil && own.ID != player.ID {
		page.Replaced = own.Name
	}
	return p.move.Show(v, page)
}

func (p *pages) useMove(v *site.Visit) error {
	player, err := p.Players.Move(v.W, v.R, v.R.PathValue("code"))
	if err != nil {
		return deadMove(err)
	}
	return v.Done(pathOf(player.ID), "players.move.done")
}
