package playerpages

import (
	"errors"
	"slices"
	"strconv"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/players"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// gamesPerPage is how many of a player's games are listed at a time.
const gamesPerPage = 10

type playerPage struct {
	players.Player
	// Shown is the name as the public may see it.
	Shown  string
	Path   string
	Totals games.Totals

	Bests, Recent []gameRow
	// Newer and Older are the numbers of the pages of Recent on either side, or 0.
	Newer, Older int
	// Charts are the tables that have one. Chart is nil if there are none.
	Charts []games.Table
	Chart  *chart

	// Owner is nil for anyone else.
	Owner *ownerPart
}

// Minutes is the time in play.
func (p playerPage) Minutes() int { return (p.Totals.Ticks/engine.TicksPerSecond + 30) / 60 }

type ownerPart struct {
	Seats   []text.Message
	Name    nameField
	Blocked bool
}

type gameRow struct {
	games.Game
	// Value is the figure that the game is ranked by.
	Value string
}

func rowsOf(l *text.Language, list []games.Game) (rows []gameRow) {
	for _, game := range list {
		value, _ := scores.Figures(l, game.Outcome())
		if game.Ranking == ledger.ByTime && !game.Completed {
			value = l.Say("results.unfinished")
		}
		rows = append(rows, gameRow{game, value})
	}
	return rows
}

func (p *pages) showPlayer(v *site.Visit) error {
	player, err := p.Players.Find(v.Context(), wire.PlayerID(v.R.PathValue("id")))
	if errors.Is(err, players.ErrUnknown) {
		return site.NotFound()
	} else if err != nil {
		return err
	}
	return p.showPage(v, player, nil)
}

// showPage takes the name that the owner has just typed, if it was refused.
func (p *pages) showPage(v *site.Visit, player players.Player, refused *nameField) (err error) {
	page := playerPage{Player: player, Shown: p.Games.ShownName(player.Name), Path: pathOf(player.ID)}
	if err := p.addGames(v, &page); err != nil {
		return err
	}
	if own, err := p.Players.Of(v.R); err != nil || own.ID != player.ID {
		return p.player.Show(v, page)
	}
	page.Owner = &ownerPart{Name: nameField{Typed: player.Name}, Blocked: page.Shown != player.Name}
	if refused != nil {
		page.Owner.Name = *refused
	}
	for _, seat := range p.Seats.Of(player.ID) {
		where, err := p.whereIs(v.Context(), seat)
		if err != nil {
			return err
		}
		page.Owner.Seats = append(page.Owner.Seats, where)
	}
	return p.player.Show(v, page)
}

func (p *pages) addGames(v *site.Visit, page *playerPage) (err error) {
	ctx, query := v.Context(), v.R.URL.Query()
	if page.Totals, err = p.Games.TotalsOf(ctx, page.ID); err != nil {
		return err
	}
	bests, err := p.Games.Bests(ctx, page.ID)
	if err != nil {
		return err
	}
	last := max((page.Totals.Games+gamesPerPage-1)/gamesPerPage, 1)
	number, _ := strconv.Atoi(query.Get("page")) // nonsense is the first
	number = min(max(number, 1), last)
	if page.Newer = number - 1; number < last {
		page.Older = number + 1
	}
	recent, err := p.Games.OfPlayer(ctx, page.ID, games.Span{Offset: (number - 1) * gamesPerPage, Limit: gamesPerPage})
	if err != nil {
		return err
	}
	page.Bests, page.Recent = rowsOf(v.Language, bests), rowsOf(v.Language, recent)

	latest, err := p.Games.OfPlayer(ctx, page.ID, games.Span{Limit: games.MaxRows})
	latest = slices.DeleteFunc(latest, func(g games.Game) bool { return !g.Outcome().Ranked() || g.Continues > 0 })
	page.Charts, page.Chart = chartsOf(v.Language, latest, games.TableID(query.Get("table")))
	return err
}
