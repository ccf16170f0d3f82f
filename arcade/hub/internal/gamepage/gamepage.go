// Package gamepage serves /games/ID: one game, with its replay, its graph and the coach's review.
package gamepage

import (
	"embed"
	"errors"
	"net/http"
	"regexp"
	"strings"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/live"
	"bitfall/arcade/hub/internal/scoreboard"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

//go:embed game.html awaited.html game.css replay.js
var files embed.FS

type pages struct {
	games     *games.Games
	board     *scoreboard.Board
	projector *projector
	reviews   *reviews
	page      *site.Page[game]
	awaited   *site.Page[struct{}]
	id        *regexp.Regexp
}

// New adds the routes.
func New(h *house.House, s *site.Site, g *games.Games, board *scoreboard.Board) {
	p := &pages{
		games: g, board: board, projector: newProjector(g), reviews: newReviews(h, s, g),
		id: regexp.MustCompile(`^[0-9A-Za-z]{1,40}$`),
	}
	s.Assets(files)
	p.page, p.awaited = site.NewPage[game](s, files, "game.html"), site.NewPage[struct{}](s, files, "awaited.html")
	s.Get("/games/{id}", p.serve)
	s.Get("/games/{id}/frames", p.serveFrames)
	s.Get("/games/{id}/replay", p.serveReplay)
}

// game is the page's.
type game struct {
	scoreboard.Row
	// Heading names the Value, unless that is a whole result by itself.
	Heading          string
	Ranks            []rank
	Figures          []model.Item
	Waiting, Refused bool
	Playable         bool
	Words            string
	// Reviewing says that the coach has yet to finish. Review is nil until then, and if it could not.
	Reviewing bool
	Review    *shownReview
}

type rank struct{ Words, Address string }

// find gives games.ErrNotFound for a game that may yet arrive.
func (p *pages) find(v *site.Visit) (games.Game, error) {
	id := v.R.PathValue("id")
	if !p.id.MatchString(id) {
		return games.Game{}, site.NotFound()
	}
	found, err := p.games.Game(v.Context(), wire.GameID(id))
	if errors.Is(err, games.ErrNotFound) {
		found, err = p.games.Game(v.Context(), wire.GameID(strings.ToUpper(id)))
	}
	if err == nil && found.Hidden {
		return games.Game{}, site.NotFound()
	}
	return found, err
}

func (p *pages) serve(v *site.Visit) error {
	found, err := p.find(v)
	if errors.Is(err, games.ErrNotFound) {
		// A phone can scan the code before the cabinet has sent the game.
		v.Status = http.StatusNotFound
		return p.awaited.Show(v, struct{}{})
	} else if err != nil {
		return err
	}
	l := v.Language
	heading, _ := scores.Headings(found.Ranking)
	g := game{
		Row: p.board.RowOf(l, found), Heading: l.Say(heading), Ranks: p.ranks(l, found), Words: live.Words(l),
		Waiting: found.Verdict == games.Waiting, Refused: found.Verdict == games.Refused, Playable: playable(found),
		Figures: []model.Item{
			{Label: l.Say("scores.score"), Value: l.Number(found.Score)},
			{Label: l.Say("scores.lines"), Value: l.Number(found.Lines)},
			{Label: l.Say("results.level"), Value: l.Number(found.Level)},
			{Label: l.Say("scores.time"), Value: engine.Stopwatch(found.Ticks)},
		},
	}
	if g.Playable {
		s := p.reviews.of(v.Context(), found)
		if g.Reviewing = s == nil; s != nil && s.review != nil {
			results := scores.Summary(l, s.ending, engine.Side(found.Side), found.Ranking)
			if results.Headline != g.Value {
				g.Value, g.Heading = results.Headline, ""
			}
			g.Figures, g.Review = results.Rows, show(l, s.review)
		}
	}
	return p.page.Show(v, g)
}

// playable keeps the engine to replays that the hub has played through, within its limits.
func playable(g games.Game) bool { return g.Verdict == games.Verified && g.HasReplay }

// ranks are the places of a game of all time, and on its own day.
func (p *pages) ranks(l *text.Language, g games.Game) (ranks []rank) {
	add := func(place int, id text.ID, query string) {
		ordinal := text.Phrase("place", text.New(text.Ordinal(place), text.Count(place)))
		if place > ordinals {
			ordinal = text.Phrase("place", text.New("game.place", text.Count(place)))
		}
		year, month, day := g.Day.Time().Date()
		words := l.Say(id, ordinal, text.Word("date", l.Date(year, int(month), day)))
		ranks = append(ranks, rank{words, scoreboard.AddressOf(g.Table.ID, place) + query})
	}
	if g.Rank == 0 {
		return nil
	}
	all := p.games.RanksOf(g)
	if !g.Table.Daily {
		add(all.AllTime, "dialog.rank_all_time", "&period=all")
	}
	if all.Day > 0 && g.Day == p.games.Today() {
		add(all.Day, "dialog.rank_today", "&period=today")
	} else if all.Day > 0 {
		add(all.Day, "game.rank_on", "&period=today&day="+g.Day.String())
	}
	return ranks
}

// ordinals is the last place that the catalogues' ordinals are right for: after it comes 21st.
const ordinals = 20

// findPlayable refuses a game that has no replay to show.
func (p *pages) findPlayable(v *site.Visit) (games.Game, error) {
	found, err := p.find(v)
	if errors.Is(err, games.ErrNotFound) || err == nil && !playable(found) {
		return found, site.NotFound()
	}
	return found, err
}

func (p *pages) serveReplay(v *site.Visit) error {
	found, err := p.findPlayable(v)
	if err != nil {
		return err
	}
	var file []byte
	err = p.projector.inTurn(v.Context(), func() (err error) {
		file, err = p.games.Replay(v.Context(), found.ID)
		return err
	})
	if err != nil {
		return err
	}
	return v.Download(string(found.ID)+".replay", "application/octet-stream", file)
}
