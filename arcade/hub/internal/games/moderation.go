package games

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"bitfall/arcade/hub/internal/players"
	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/wire"
)

// MaxBlocked is how many names the operator may block.
const MaxBlocked = 1000

// What the operator can get wrong.
var (
	ErrBadName        = errors.New("a name has up to 12 characters, with a letter or digit among them")
	ErrTooManyBlocked = errors.New("no more than 1,000 names can be blocked")
)

type renamed struct {
	Game wire.GameID `json:"game"`
	Name string      `json:"name"`
}

func (renamed) Kind() record.Kind { return "game-renamed" }

type hidden struct {
	Game   wire.GameID `json:"game"`
	Hidden bool        `json:"hidden"`
}

func (hidden) Kind() record.Kind { return "game-hidden" }

type blocked struct {
	Name    string `json:"name"`
	Blocked bool   `json:"blocked"`
}

func (blocked) Kind() record.Kind { return "name-blocked" }

// cleanName takes a name as people type it. Initials are in capitals.
func cleanName(typed string) (string, error) {
	if name := strings.ToUpper(strings.TrimSpace(typed)); len(name) <= model.NameLength &&
		strings.Trim(name, scores.Alphabet) == "" {
		return name, nil
	}
	name, err := players.CleanName(typed)
	if err != nil {
		return "", ErrBadName
	}
	return name, nil
}

// Rename changes one game's name for good, or with "" blanks it. The cabinet's own table is not changed.
func (g *Games) Rename(ctx context.Context, id wire.GameID, name string) error {
	name, err := cleanName(name)
	if err != nil {
		return err
	}
	return g.commitAbout(ctx, id, renamed{id, name})
}

// Hide takes a game off every table and list, or puts it back.
func (g *Games) Hide(ctx context.Context, id wire.GameID, hide bool) error {
	return g.commitAbout(ctx, id, hidden{id, hide})
}

func (g *Games) commitAbout(ctx context.Context, id wire.GameID, fact record.Fact) error {
	if _, err := g.Game(ctx, id); err != nil {
		return err
	}
	return g.house.View.Commit(ctx, fact)
}

// Block hides a name and its look-alikes on every game, past and future, or shows them again.
func (g *Games) Block(ctx context.Context, name string, block bool) error {
	if name = scores.Bare(name); name == "" || utf8.RuneCountInString(name) > wire.MaxPlayerName {
		return ErrBadName
	}
	if _, byOperator := g.customs.blockedNames(); block && len(byOperator) >= MaxBlocked {
		return ErrTooManyBlocked
	}
	return g.house.View.Commit(ctx, blocked{name, block})
}

// Blocked lists, in order, the names that the operator has blocked here, and the others that some cabinet's
// blocked_names has. Block can only undo the first.
func (g *Games) Blocked() (byOperator, byCabinets []string) {
	all, own := g.customs.blockedNames()
	byCabinets = slices.DeleteFunc(slices.Clone(all), func(name string) bool { return slices.Contains(own, name) })
	return slices.Sorted(slices.Values(own)), byCabinets
}

// IsBlocked reports whether a name reads as a blocked one.
func (g *Games) IsBlocked(name string) bool {
	all, _ := g.customs.blockedNames()
	return len(all) > 0 && name != "" && scores.NameBlocked(all, name)
}

// ShownName is a name as the public may see it: scores.NoName for none, or for one that is blocked.
func (g *Games) ShownName(name string) string {
	if name == "" || g.IsBlocked(name) {
		return scores.NoName
	}
	return name
}

func (g *Games) applyRenamed(tx *view.Tx, r renamed) error {
	return g.update(tx, r.Game, "name = ?, renamed = 1", r.Name)
}

func (g *Games) applyHidden(tx *view.Tx, h hidden) error {
	return g.update(tx, h.Game, "hidden = ?", h.Hidden)
}

func (g *Games) applyBlocked(tx *view.Tx, b blocked) error {
	g.changeCustoms(tx, func() {
		names := slices.DeleteFunc(slices.Clone(g.customs.byOperator), func(name string) bool { return name == b.Name })
		if b.Blocked {
			names = append(names, b.Name)
		}
		g.customs.byOperator = names
	})
	if b.Blocked {
		return tx.Do("REPLACE INTO blocked_names VALUES (?)", b.Name)
	}
	return tx.Do("DELETE FROM blocked_names WHERE name = ?", b.Name)
}

// forgetPlayer takes a player's id and name off their games, which keep their ranks.
func (g *Games) forgetPlayer(tx *view.Tx, gone players.Deleted) error {
	tx.After(func() { g.edit(func() { g.revision++ }) })
	return tx.Do("UPDATE games SET player = '', name = '', renamed = 1 WHERE player = ? AND player != ''", gone.Player)
}
