package console

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"bitfall/arcade/hub/internal/desk"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

const namesPath = desk.Home + "/names"

type namesPage struct {
	Names                  []games.NameInUse
	ByOperator, ByCabinets []string
	// Name is the one whose Games are listed. With none, they are the hidden ones.
	Name    string
	Blocked bool
	Games   []gameRow
	Pager   pager
	Problem text.Message
}

// gameRow is a game in a list.
type gameRow struct {
	games.Game
	Result string
	Why    text.ID
}

func gameRows(l *text.Language, list []games.Game) (rows []gameRow) {
	for _, game := range list {
		result, _ := scores.Figures(l, game.Outcome())
		rows = append(rows, gameRow{Game: game, Result: result, Why: whyRefused(game.Fault)})
	}
	return rows
}

func (c *Console) addNames() {
	c.parts.Desk.AddPage(namesPath, "console.names.title")
	c.addModeration(namesPath, newPage[namesPage](c, "names"), c.recentNames)
	c.addModeration(namesPath+"/games", newPage[namesPage](c, "named"), c.namedGames)
}

// addModeration adds a page whose forms come back to it.
func (c *Console) addModeration(path string, page *site.Page[namesPage], fill func(*site.Visit, *namesPage) error) {
	show := func(v *site.Visit, p namesPage) error {
		if err := fill(v, &p); err != nil {
			return err
		}
		return page.Show(v, p)
	}
	c.parts.Desk.Get(path, func(v *site.Visit) error { return show(v, namesPage{}) })
	c.parts.Desk.Post(path, func(v *site.Visit) error {
		var problem text.Message
		switch notice, err := c.moderate(v); {
		case err == nil:
			return v.Done(v.R.URL.RequestURI(), notice)
		case errors.Is(err, games.ErrBadName):
			problem = text.New("console.names.bad_name", text.Number("most", wire.MaxPlayerName))
		case errors.Is(err, games.ErrTooManyBlocked):
			problem = text.New("console.names.too_many", text.Number("most", games.MaxBlocked))
		case errors.Is(err, games.ErrNotFound):
			return site.NotFound()
		default:
			return err
		}
		v.Status = http.StatusUnprocessableEntity
		return show(v, namesPage{Problem: problem})
	})
}

func (c *Console) moderate(v *site.Visit) (notice text.ID, err error) {
	ctx, g := v.Context(), c.parts.Games
	name, game := v.R.PostFormValue("name"), wire.GameID(v.R.PostFormValue("game"))
	switch v.R.PostFormValue("do") {
	case "block":
		return "console.names.now_blocked", g.Block(ctx, name, true)
	case "unblock":
		return "console.names.now_unblocked", g.Block(ctx, name, false)
	case "rename":
		return "console.names.now_renamed", g.Rename(ctx, game, name)
	case "hide":
		return "console.names.now_hidden", g.Hide(ctx, game, true)
	case "show":
		return "console.names.now_shown", g.Hide(ctx, game, false)
	default:
		return "", badForm()
	}
}

func (c *Console) recentNames(v *site.Visit, p *namesPage) error {
	offset := offsetOf(v)
	names, err := c.parts.Games.RecentNames(v.Context(), games.Span{Offset: offset, Limit: pageLength + 1})
	p.Names, p.Pager = names[:min(len(names), pageLength)], pagerAt(v, offset, len(names) > pageLength)
	p.ByOperator, p.ByCabinets = c.parts.Games.Blocked()
	return err
}

func (c *Console) namedGames(v *site.Visit, p *namesPage) (err error) {
	span, typed := games.Span{Offset: offsetOf(v), Limit: pageLength + 1}, strings.TrimSpace(v.R.URL.Query().Get("name"))
	var list []games.Game
	if typed == "" {
		list, err = c.parts.Games.Hidden(v.Context(), span)
	}
	// Initials are in capitals, however the operator types them.
	for _, name := range slices.Compact([]string{typed, strings.ToUpper(typed)}) {
		if name != "" && len(list) == 0 && err == nil {
			p.Name, p.Blocked = name, c.parts.Games.IsBlocked(name)
			list, err = c.parts.Games.WithName(v.Context(), name, span)
		}
	}
	p.Games = gameRows(v.Language, list[:min(len(list), pageLength)])
	p.Pager = pagerAt(v, span.Offset, len(list) > pageLength)
	return err
}
