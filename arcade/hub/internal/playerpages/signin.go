package playerpages

import (
	"context"
	"errors"
	"net/http"

	"bitfall/arcade/hub/internal/players"
	"bitfall/arcade/hub/internal/seats"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

type signInPage struct {
	Code  wire.SignInCode
	Where text.Message
	// Player is empty for a phone that is nobody's yet, which is asked for a Name.
	Player string
	Name   nameField
	// AtOnce has the page's script send the form as soon as someone is looking at it.
	AtOnce     bool
	Unanswered bool
}

func deadCode() error { return site.Refuse(http.StatusGone, "players.sign_in.dead") }

// visitor finds a code's seat, and the phone's player if it has one. A used code is dead to all but whoever used it.
func (p *pages) visitor(v *site.Visit) (seats.Seat, players.Player, error) {
	player, err := p.Players.Of(v.R)
	if err != nil && !errors.Is(err, players.ErrUnknown) {
		return seats.Seat{}, player, err
	}
	seat, found := p.Seats.WithCode(wire.SignInCode(v.R.PathValue("code")))
	if !found || seat.Player != "" && seat.Player != player.ID {
		return seat, player, deadCode()
	}
	return seat, player, nil
}

// showSignIn leaves the code as it is, since a preview or a prefetch may be all that has asked.
func (p *pages) showSignIn(v *site.Visit) error {
	seat, player, err := p.visitor(v)
	if err != nil {
		return err
	} else if seat.Player != "" {
		return v.Redirect(pathOf(player.ID))
	}
	// Another site must not be able to seat a player by sending the phone here.
	page := signInPage{Player: player.Name, AtOnce: player.ID != "" && players.CameDirectly(v.R)}
	page.Name.First = true
	return p.askAt(v, seat, page)
}

func (p *pages) askAt(v *site.Visit, seat seats.Seat, page signInPage) (err error) {
	if v.R.Method != http.MethodHead {
		p.Seats.Await(seat)
	}
	page.Code = seat.Code
	if page.Where, err = p.whereIs(v.Context(), seat); err != nil {
		return err
	}
	return p.signIn.Show(v, page)
}

func (p *pages) keepWaiting(v *site.Visit) error {
	seat, _, err := p.visitor(v)
	if err == nil {
		p.Seats.Await(seat)
		v.W.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (p *pages) useCode(v *site.Visit) error {
	seat, player, err := p.visitor(v)
	if err != nil {
		return err
	}
	var name nameField
	if player.ID == "" {
		if name = p.readName(v); name.Faulty() {
			return p.askAt(v, seat, signInPage{Name: name})
		} else if wait := p.changes.Take(v.Address()); wait > 0 {
			return site.TooOften(wait)
		}
	}
	if player, err = p.Players.OfOrCreate(v.W, v.R, name.Typed); err != nil {
		return err
	}
	profile, err := p.profileOf(v.Context(), player)
	if err != nil {
		return err
	}
	if err = p.Seats.SignIn(v.Context(), seat.Code, profile); errors.Is(err, seats.ErrDead) {
		return deadCode()
	} else if err != nil {
		v.Status = http.StatusGatewayTimeout
		return p.askAt(v, seat, signInPage{Player: player.Name, Unanswered: true})
	}
	return v.Redirect(pathOf(player.ID))
}

// profileOf leaves out a name that has been blocked since it was chosen.
func (p *pages) profileOf(ctx context.Context, player players.Player) (wire.Profile, error) {
	profile := wire.Profile{ID: player.ID, Preferences: player.Preferences}
	if !p.Games.IsBlocked(player.Name) {
		profile.Name = player.Name
	}
	bests, err := p.Games.Bests(ctx, player.ID)
	for _, best := range bests[:min(len(bests), wire.MaxBests)] {
		profile.Bests = append(profile.Bests, best.Game)
	}
	return profile, err
}
