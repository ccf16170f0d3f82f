// Package guard keeps guests out of the operator's routes: the password, sessions, tokens for scripts, and the
// checks that every such request passes. All of it is in the stream, so it holds on every hub of a venue.
package guard

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"time"

	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/view"
)

// How long each secret is good for.
const (
	LinkLife    = 24 * time.Hour
	SessionLife = 30 * 24 * time.Hour
)

const (
	// secretLength is the least that rand.Text gives.
	secretLength = 26
	// lagAllowance is how long a secret that is not known yet waits for this hub to catch up with the others.
	lagAllowance = time.Second
)

// ErrLinkSpent means that a link for setting the password has been used, has expired, or never was one.
var ErrLinkSpent = errors.New("the link has been used, or has expired")

// Guard may be used by any goroutine.
type Guard struct {
	house    *house.House
	attempts *attempts
	hasher   *hasher
}

// New adds the guard to a hub.
func New(h *house.House) *Guard {
	h.View.Define(schema)
	view.On(h.View, applyIssued)
	view.On(h.View, applyEnded)
	view.On(h.View, applyPassword)
	return &Guard{house: h, attempts: newAttempts(), hasher: newHasher()}
}

// password has an empty hash until one is set.
type password struct{ era, hash string }

func (g *Guard) password(ctx context.Context) (p password, err error) {
	err = g.house.View.DB.QueryRowContext(ctx, "SELECT era, hash FROM operator_password").Scan(&p.era, &p.hash)
	return p, err
}

// HasPassword reports whether the operator has set one.
func (g *Guard) HasPassword(ctx context.Context) (bool, error) {
	p, err := g.password(ctx)
	return p.hash != "", err
}

func digestOf(secret string) Digest {
	sum := sha256.Sum256([]byte(secret))
	return Digest(hex.EncodeToString(sum[:]))
}

// issue makes a secret, and fills in the fact's digest.
func (g *Guard) issue(ctx context.Context, fact issued) (secret string, err error) {
	secret = rand.Text()
	fact.Digest = digestOf(secret)
	return secret, g.house.View.Commit(ctx, fact)
}

// eraOf returns the era in which a secret is good, if it is.
func (g *Guard) eraOf(ctx context.Context, secret string, as use) (era string, good bool, err error) {
	if len(secret) < secretLength {
		return "", false, nil
	}
	find := func() ([]string, error) {
		return view.Rows(ctx, g.house.View.DB, view.Column[string], `
			SELECT era FROM operator_secrets, operator_password
			WHERE digest = ? AND use = ? AND NOT ended AND (expires IS NULL OR expires > ?)`,
			digestOf(secret), as, g.house.Now().Unix())
	}
	eras, err := find()
	if err == nil && len(eras) == 0 && g.caughtUp(ctx) {
		eras, err = find()
	}
	if len(eras) == 0 {
		return "", false, err
	}
	return eras[0], true, nil
}

// caughtUp waits briefly for what another hub may have issued a moment ago.
func (g *Guard) caughtUp(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, lagAllowance)
	defer cancel()
	return g.house.View.CatchUp(ctx) == nil
}

// NewLink returns the path and query of a link that sets the password once. The old one holds until then.
func (g *Guard) NewLink(ctx context.Context) (string, error) {
	p, err := g.password(ctx)
	if err != nil {
		return "", err
	}
	code, err := g.issue(ctx, issued{Use: forLink, Era: p.era, Expires: g.house.Now().Add(LinkLife)})
	return SetupPath + "?code=" + code, err
}

// CheckLink takes the code of a link, and returns ErrLinkSpent unless it is good.
func (g *Guard) CheckLink(ctx context.Context, code string) error {
	_, err := g.linkEra(ctx, code)
	return err
}

func (g *Guard) linkEra(ctx context.Context, code string) (string, error) {
	era, good, err := g.eraOf(ctx, code, forLink)
	if err == nil && !good {
		err = ErrLinkSpent
	}
	return era, err
}
