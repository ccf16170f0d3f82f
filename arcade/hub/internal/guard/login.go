package guard

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"
)

// The length of a password, in characters.
const (
	ShortestPassword = 10
	LongestPassword  = 200
)

// Why a password is not taken.
var (
	ErrWrongPassword  = errors.New("the password is wrong")
	ErrNoPassword     = errors.New("no password has been set")
	ErrPasswordLength = errors.New("the password is too short or too long")
)

const (
	sessionCookie = "bitfall-operator"
	// deviceCookie marks a browser that has logged in. It opens nothing, and only gives the browser tries of its own.
	deviceCookie = "bitfall-device"
	deviceLife   = 400 * 24 * time.Hour
)

// LogIn checks a password, and gives the browser a session. Its error may be a *TooManyTries.
func (g *Guard) LogIn(w http.ResponseWriter, r *http.Request, typed string) error {
	p, err := g.check(r, typed)
	if err != nil {
		return err
	}
	return g.openSession(w, r, p)
}

// LogOut ends the request's session.
func (g *Guard) LogOut(w http.ResponseWriter, r *http.Request) error {
	if err := g.house.View.Commit(r.Context(), ended{digestOf(cookie(r, sessionCookie))}); err != nil {
		return err
	}
	setCookie(w, r, sessionCookie, "", -time.Second)
	return nil
}

// SetPassword spends a link's code. It ends every session, and gives this browser a new one.
func (g *Guard) SetPassword(w http.ResponseWriter, r *http.Request, code, chosen string) error {
	era, err := g.linkEra(r.Context(), code)
	if err != nil {
		return err
	}
	return g.replace(w, r, era, chosen, ErrLinkSpent)
}

// ChangePassword is SetPassword for one who knows the old password.
func (g *Guard) ChangePassword(w http.ResponseWriter, r *http.Request, old, chosen string) error {
	p, err := g.check(r, old)
	if err != nil {
		return err
	}
	return g.replace(w, r, p.era, chosen, ErrWrongPassword)
}

// replace returns beaten if someone else has replaced that era's password first.
func (g *Guard) replace(w http.ResponseWriter, r *http.Request, era, chosen string, beaten error) error {
	if length := utf8.RuneCountInString(tidy(chosen)); length < ShortestPassword || length > LongestPassword {
		return ErrPasswordLength
	}
	hash, err := g.hasher.hash(r.Context(), chosen)
	if err != nil {
		return err
	}
	fact := passwordSet{Replaces: era, Era: rand.Text(), Hash: hash}
	if err := g.house.View.Commit(r.Context(), fact); err != nil {
		return err
	}
	p, err := g.password(r.Context())
	if err != nil {
		return err
	} else if p.era != fact.Era {
		return beaten
	}
	g.house.Log.Info("the operator's password was set", "from", addressOf(r))
	return g.openSession(w, r, p)
}

func (g *Guard) check(r *http.Request, typed string) (password, error) {
	p, err := g.password(r.Context())
	if err != nil {
		return p, err
	} else if p.hash == "" {
		return p, ErrNoPassword
	}
	from := askerOf(r, p)
	if err := g.attempts.take(from, g.house.Now()); err != nil {
		return p, err
	}
	right, err := g.hasher.matches(r.Context(), from, typed, p.hash)
	if err != nil {
		return p, err
	} else if !right {
		g.house.Log.Warn("a wrong password was given for the operator", "from", addressOf(r))
		return p, ErrWrongPassword
	}
	g.attempts.forgive(from)
	return p, nil
}

func (g *Guard) openSession(w http.ResponseWriter, r *http.Request, p password) error {
	secret, err := g.issue(r.Context(), issued{Use: forSession, Era: p.era, Expires: g.house.Now().Add(SessionLife)})
	if err != nil {
		return err
	}
	setCookie(w, r, sessionCookie, secret, SessionLife)
	setCookie(w, r, deviceCookie, p.mark(rand.Text()), deviceLife)
	return nil
}

// mark signs a browser's name with the hash, which only the venue's hubs know.
func (p password) mark(name string) string {
	mac := hmac.New(sha256.New, []byte(p.hash))
	mac.Write([]byte(name))
	return name + "." + hex.EncodeToString(mac.Sum(nil))
}

func askerOf(r *http.Request, p password) asker {
	mark := cookie(r, deviceCookie)
	if name, _, _ := strings.Cut(mark, "."); hmac.Equal([]byte(mark), []byte(p.mark(name))) {
		return asker{name: name}
	}
	if local(r) {
		return asker{name: "this machine"}
	}
	return asker{name: addressOf(r).String(), stranger: true}
}

// cookieName has a prefix over HTTPS, which keeps a plain page at the same address from setting the cookie.
func cookieName(r *http.Request, name string) string {
	if r.TLS != nil {
		return "__Host-" + name
	}
	return name
}

func cookie(r *http.Request, name string) string {
	c, err := r.Cookie(cookieName(r, name))
	if err != nil {
		return ""
	}
	return c.Value
}

func setCookie(w http.ResponseWriter, r *http.Request, name, value string, life time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name: cookieName(r, name), Value: value, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, Secure: r.TLS != nil, SameSite: http.SameSiteLaxMode,
	})
}

func (g *Guard) holds(ctx context.Context, secret string, as use) (bool, error) {
	_, good, err := g.eraOf(ctx, secret, as)
	return good, err
}
