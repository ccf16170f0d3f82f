package guard

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"bitfall/arcade/hub/internal/view"
)

// Limits on tokens.
const (
	MostTokens       = 20
	LongestTokenName = 40
)

// Why a token is not made.
var (
	ErrTokenName     = errors.New("a token needs a short name")
	ErrTooManyTokens = errors.New("there are too many tokens")
)

// A Token lets a script read what API guards, until it is revoked.
type Token struct {
	Digest Digest
	Name   string
	issued int64
}

// Issued is when the token was made.
func (t Token) Issued() time.Time { return time.Unix(t.issued, 0) }

// Tokens lists those that are good, oldest first.
func (g *Guard) Tokens(ctx context.Context) ([]Token, error) {
	return view.Rows(ctx, g.house.View.DB, func(t *Token) []any { return []any{&t.Digest, &t.Name, &t.issued} },
		"SELECT digest, name, issued FROM operator_secrets WHERE use = ? AND NOT ended ORDER BY issued, name", forToken)
}

// NewToken returns the secret, which cannot be had again.
func (g *Guard) NewToken(ctx context.Context, name string) (string, error) {
	name = strings.Join(strings.Fields(name), " ")
	if name == "" || utf8.RuneCountInString(name) > LongestTokenName || strings.ContainsFunc(name, unicode.IsControl) {
		return "", ErrTokenName
	}
	tokens, err := g.Tokens(ctx)
	if err != nil {
		return "", err
	} else if len(tokens) >= MostTokens {
		return "", ErrTooManyTokens
	}
	p, err := g.password(ctx)
	if err != nil {
		return "", err
	}
	return g.issue(ctx, issued{Use: forToken, Era: p.era, Name: name})
}

// Revoke ends a token.
func (g *Guard) Revoke(ctx context.Context, token Digest) error {
	tokens, err := g.Tokens(ctx)
	if !slices.ContainsFunc(tokens, func(t Token) bool { return t.Digest == token }) {
		return err
	}
	return g.house.View.Commit(ctx, ended{token})
}
