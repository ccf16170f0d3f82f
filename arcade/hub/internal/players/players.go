// Package players knows the venue's players, and which phone is whose. A player has no email or password: the phone
// holds a secret in a cookie, and the stream holds its hash.
package players

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"time"

	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
)

// idLength characters of base 32 are 60 bits.
const idLength = 12

// ErrUnknown means that there is no such player, or that the browser is nobody's.
var ErrUnknown = errors.New("no such player")

// Player is someone who has given a name.
type Player struct {
	ID          wire.PlayerID
	Name        string
	Preferences wire.Preferences
	Since       time.Time
}

// Players may be used by any goroutine.
type Players struct {
	house *house.House
	// unswept wakes the sweeper.
	unswept chan struct{}
}

// New adds the players to a hub.
func New(h *house.House) *Players {
	p := &Players{house: h, unswept: make(chan struct{}, 1)}
	h.View.Define(schema)
	p.applyFacts()
	h.Workers = append(h.Workers, p.sweep)
	return p
}

// Find returns a player, or ErrUnknown.
func (p *Players) Find(ctx context.Context, id wire.PlayerID) (Player, error) {
	return p.findBy(ctx, "id", string(id))
}

func (p *Players) findBy(ctx context.Context, column, value string) (Player, error) {
	var since int64
	found, err := view.Rows(ctx, p.house.View.DB, func(p *Player) []any {
		return []any{&p.ID, &p.Name, &p.Preferences.Handling, &p.Preferences.UpDrop, &p.Preferences.Language, &since}
	}, "SELECT id, name, handling, up_drop, language, since FROM players WHERE "+column+" = ?", value)
	if err != nil {
		return Player{}, err
	} else if len(found) == 0 {
		return Player{}, ErrUnknown
	}
	found[0].Since = time.Unix(since, 0)
	return found[0], nil
}

// Rename gives a player a name as it was typed. A name that will not do gives a NameFault.
func (p *Players) Rename(ctx context.Context, id wire.PlayerID, typed string) error {
	name, err := CleanName(typed)
	if err != nil {
		return err
	}
	return p.house.View.Commit(ctx, renamed{owned{id}, name})
}

// SavePreferences keeps those that are not empty, and leaves the others as they were.
func (p *Players) SavePreferences(ctx context.Context, id wire.PlayerID, changed wire.Preferences) error {
	if _, err := p.Find(ctx, id); err != nil {
		return err
	}
	return p.house.View.Commit(ctx, preferred{owned{id}, changed})
}

// A hash stands for a secret in the stream and the tables, so that neither can be used to pose as a player.
type hash string

func hashOf(secret string) hash {
	sum := sha256.Sum256([]byte(secret))
	return hash(hex.EncodeToString(sum[:]))
}

func newID() wire.PlayerID { return wire.PlayerID(rand.Text()[:idLength]) }
