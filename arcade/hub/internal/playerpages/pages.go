// Package playerpages is what a player's phone sees: the pages behind a cabinet's QR codes, and the player's own.
package playerpages

import (
	"context"
	"embed"
	"errors"
	"net/http"
	"net/url"
	"time"

	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/players"
	"bitfall/arcade/hub/internal/seats"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

const (
	// TryBurst is how many codes one address may try at once. It gets one more each second.
	TryBurst = 40
	// ChangeBurst is how often it may make or change players at once. It gets one more each changeInterval.
	ChangeBurst    = 20
	changeInterval = 5 * time.Second

	seatsTopic site.Topic = "seats"
)

//go:embed *.html *.css *.js
var files embed.FS

// Parts is what the pages use.
type Parts struct {
	Site    *site.Site
	Players *players.Players
	Seats   *seats.Seats
	Games   *games.Games
}

type pages struct {
	Parts
	house          *house.House
	tries, changes *site.Limiter

	signIn   *site.Page[signInPage]
	player   *site.Page[playerPage]
	move     *site.Page[movePage]
	nobody   *site.Page[struct{}]
	arriving *site.Page[struct{}]
}

// Add gives a hub its players' pages. Routes that a QR code holds are in capitals, which take less room in one.
func Add(h *house.House, parts Parts) {
	s := parts.Site
	p := &pages{
		Parts: parts, house: h,
		tries: site.NewLimiter(TryBurst, time.Second, h.Now), changes: site.NewLimiter(ChangeBurst, changeInterval, h.Now),
		signIn:   site.NewPage[signInPage](s, files, "signin.html", "name.html"),
		player:   site.NewPage[playerPage](s, files, "player.html", "owner.html", "name.html"),
		move:     site.NewPage[movePage](s, files, "move.html"),
		nobody:   site.NewPage[struct{}](s, files, "nobody.html"),
		arriving: site.NewPage[struct{}](s, files, "arriving.html"),
	}
	s.Assets(files)
	s.AddLink(site.Link{Path: "/me", Label: "players.my_page", Shown: func(v *site.Visit) bool {
		_, err := v.R.Cookie(players.CookieName)
		return err == nil
	}})
	s.Get("/G/{id}", p.showGame)
	s.Get("/S/{code}", limited(p.tries, p.showSignIn))
	s.Post("/S/{code}", limited(p.tries, p.useCode))
	s.Post("/S/{code}/typing", limited(p.tries, p.keepWaiting))
	s.Get("/M/{code}", limited(p.tries, p.showMove))
	s.Post("/M/{code}", limited(p.tries, p.useMove))
	s.Get("/me", p.showOwn)
	s.Get("/players/{id}", p.showPlayer)
	for action, act := range map[string]ownerHandler{
		"name": p.rename, "leave": p.leaveSeat, "move": p.offerMove, "sign-out": p.signOut, "delete": p.delete,
	} {
		s.Post("/players/{id}/"+action, limited(p.changes, p.forOwner(act)))
	}
	h.Workers = append(h.Workers, p.followSeats)
}

func limited(by *site.Limiter, handler site.Handler) site.Handler {
	return func(v *site.Visit) error {
		if wait := by.Take(v.Address()); wait > 0 {
			return site.TooOften(wait)
		}
		return handler(v)
	}
}

func (p *pages) followSeats(ctx context.Context) {
	for {
		changed := p.Seats.Changed()
		p.Site.Changed(seatsTopic)
		site.Pause(ctx, time.Second)
		select {
		case <-ctx.Done():
			return
		case <-changed:
		}
	}
}

// showGame waits for a game that its cabinet has yet to send.
func (p *pages) showGame(v *site.Visit) error {
	id := v.R.PathValue("id")
	if _, err := p.Games.Game(v.Context(), wire.GameID(id)); errors.Is(err, games.ErrNotFound) {
		v.Status = http.StatusAccepted
		return p.arriving.Show(v, struct{}{})
	} else if err != nil {
		return err
	}
	return v.Redirect("/games/" + url.PathEscape(id))
}

func (p *pages) showOwn(v *site.Visit) error {
	player, err := p.Players.Of(v.R)
	if errors.Is(err, players.ErrUnknown) {
		return p.nobody.Show(v, struct{}{})
	} else if err != nil {
		return err
	}
	return v.Redirect(pathOf(player.ID))
}

func pathOf(id wire.PlayerID) string { return "/players/" + string(id) }

// whereIs words a seat, as in "Corner, 2P".
func (p *pages) whereIs(ctx context.Context, seat seats.Seat) (text.Message, error) {
	names, err := view.Rows(ctx, p.house.View.DB, view.Column[string], "SELECT name FROM members WHERE id = ?",
		seat.Cabinet)
	names = append(names, "")
	return text.New("players.seat", text.Word("cabinet", names[0]), text.Digits("seat", seat.Number)), err
}

// nameField is the dot of name.html.
type nameField struct {
	Typed string
	Fault text.Message
	// First takes the focus.
	First bool
}

// Most is the characters that a name may have.
func (nameField) Most() int { return wire.MaxPlayerName }

// Faulty reports whether there is a Fault.
func (f nameField) Faulty() bool { return !f.Fault.IsZero() }

// readName gives a form's name, with its Fault if it will not do.
func (p *pages) readName(v *site.Visit) nameField {
	field := nameField{Typed: v.R.PostFormValue("name"), First: true}
	name, err := players.CleanName(field.Typed)
	if err == nil && p.Games.IsBlocked(name) {
		err = players.NameBlocked
	}
	if fault, faulty := errors.AsType[players.NameFault](err); faulty {
		v.Status = http.StatusUnprocessableEntity
		field.Fault = [...]text.Message{
			players.NameEmpty:       text.New("players.name.empty"),
			players.NameTooLong:     text.New("players.name.too_long", text.Number("limit", wire.MaxPlayerName)),
			players.NameUnprintable: text.New("players.name.unprintable"),
			players.NameBlocked:     text.New("players.name.blocked"),
		}[fault]
	}
	return field
}
