package players

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"time"

	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
)

const (
	// CookieName is that of the cookie that holds a phone's secret.
	CookieName = "bitfall_player"
	// directCookie is left out by a browser that another site has sent here.
	directCookie = "bitfall_direct"
	// cookieLife is the longest that browsers allow. Each sign-in renews it.
	cookieLife = 400 * 24 * time.Hour
	// MoveLife is how long a code for moving to another phone works.
	MoveLife = 10 * time.Minute
)

// Of returns the player whose browser made a request, or ErrUnknown.
func (p *Players) Of(r *http.Request) (Player, error) {
	cookie, err := r.Cookie(CookieName)
	if err != nil {
		return Player{}, ErrUnknown
	}
	return p.findBy(r.Context(), "phone", string(hashOf(cookie.Value)))
}

// Create makes a new player of a browser, with a name as it was typed. A name that will not do gives a NameFault.
// The caller guards the form against other sites, and limits how often it is used.
func (p *Players) Create(w http.ResponseWriter, r *http.Request, typed string) (Player, error) {
	name, err := CleanName(typed)
	if err != nil {
		return Player{}, err
	}
	id, secret := newID(), rand.Text()
	if err := p.house.View.Commit(r.Context(), created{owned{id}, name, hashOf(secret)}); err != nil {
		return Player{}, err
	}
	setCookies(w, secret, cookieLife)
	return p.Find(r.Context(), id)
}

// OfOrCreate is Of for a browser that is somebody's, and Create for any other.
func (p *Players) OfOrCreate(w http.ResponseWriter, r *http.Request, typed string) (Player, error) {
	player, err := p.Of(r)
	if errors.Is(err, ErrUnknown) {
		return p.Create(w, r, typed)
	} else if cookie, missing := r.Cookie(CookieName); err == nil && missing == nil {
		setCookies(w, cookie.Value, cookieLife)
	}
	return player, err
}

// CameDirectly reports whether a player's browser came by a scan or from the hub's own pages, not from another site.
func CameDirectly(r *http.Request) bool {
	_, err := r.Cookie(directCookie)
	return err == nil
}

// SignOut makes a browser nobody's, for good. The player's page and games stay.
func (p *Players) SignOut(w http.ResponseWriter, r *http.Request, id wire.PlayerID) error {
	cookie, err := r.Cookie(CookieName)
	if err != nil {
		return ErrUnknown
	}
	if err := p.house.View.Commit(r.Context(), signedOut{owned{id}, hashOf(cookie.Value)}); err != nil {
		return err
	}
	Forget(w)
	return nil
}

// Forget takes the cookies off a browser.
func Forget(w http.ResponseWriter) { setCookies(w, "", -time.Second) }

// setCookies does not mark them Secure, since guests' phones reach the hub over plain HTTP.
func setCookies(w http.ResponseWriter, secret string, life time.Duration) {
	cookie := http.Cookie{
		Name: CookieName, Value: secret, Path: "/", MaxAge: int(life.Seconds()), HttpOnly: true,
		SameSite: http.SameSiteLaxMode,
	}
	http.SetCookie(w, &cookie)
	cookie.Name, cookie.Value, cookie.SameSite = directCookie, "1", http.SameSiteStrictMode
	http.SetCookie(w, &cookie)
}

// OfferMove returns a code that moves a player to the phone that uses it. It ends any earlier one.
func (p *Players) OfferMove(ctx context.Context, id wire.PlayerID) (code string, err error) {
	code = rand.Text()
	return code, p.house.View.Commit(ctx, moveOffered{owned{id}, hashOf(code), p.house.Now().Add(MoveLife).Unix()})
}

// Moving returns the player that a code would move, or ErrUnknown.
func (p *Players) Moving(ctx context.Context, code string) (Player, error) {
	ids, err := view.Rows(ctx, p.house.View.DB, view.Column[wire.PlayerID],
		"SELECT id FROM players WHERE move = ? AND move_until > ?", hashOf(code), p.house.Now().Unix())
	if err != nil {
		return Player{}, err
	} else if len(ids) == 0 {
		return Player{}, ErrUnknown
	}
	return p.Find(ctx, ids[0])
}

// Move uses a code up, or gives ErrUnknown. The browser becomes the player's, and the old one nobody's.
func (p *Players) Move(w http.ResponseWriter, r *http.Request, code string) (Player, error) {
	player, err := p.Moving(r.Context(), code)
	if err != nil {
		return Player{}, err
	}
	secret := rand.Text()
	if err := p.house.View.Commit(r.Context(), moved{owned{player.ID}, hashOf(code), hashOf(secret)}); err != nil {
		return Player{}, err
	}
	if player, err = p.findBy(r.Context(), "phone", string(hashOf(secret))); err == nil {
		setCookies(w, secret, cookieLife)
	}
	return player, err
}
