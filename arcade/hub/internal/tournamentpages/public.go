package tournamentpages

import (
	"errors"
	"slices"
	"strconv"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/bracket"
	"bitfall/arcade/hub/internal/players"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/hub/internal/tournaments"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

type publicPage struct {
	// Board is nil if there has been no tournament.
	Board *board
	// Player is the phone's name, if it has one, and Entered says that it has signed up.
	Player  string
	Entered bool
	// Me is whom the page follows, and News what that player should know. Up says that it is to go and play.
	Me   string
	News text.Message
	Up   bool

	Typed       string
	LongestName int
	Problem     text.Message
	Earlier     []tournaments.Summary
}

func (p *pages) showPublic(v *site.Visit, page publicPage) error {
	t, err := p.Tournaments.Latest(v.Context())
	if errors.Is(err, tournaments.ErrUnknown) {
		return p.public.Show(v, page)
	} else if err != nil {
		return err
	}
	return p.showTournament(v, t, page)
}

func (p *pages) showEarlier(v *site.Visit) error {
	t, err := p.Tournaments.Find(v.Context(), bracket.ID(v.R.PathValue("id")))
	if err != nil {
		return notFoundIfUnknown(err)
	} else if t.Running() {
		return v.Redirect(publicPath)
	}
	return p.showTournament(v, t, publicPage{})
}

func (p *pages) showTournament(v *site.Visit, t *bracket.Tournament, page publicPage) error {
	player, err := p.Players.Of(v.R)
	if err != nil && !errors.Is(err, players.ErrUnknown) {
		return err
	}
	// Anyone may follow anyone, as one whose name the operator typed must.
	me, _ := strconv.Atoi(v.R.URL.Query().Get("me"))
	own := t.OfPlayer(player.ID)
	if own != nil && me == 0 {
		me = int(own.ID)
	}
	if page.Board, err = p.boardOf(v, t, bracket.EntrantID(me), false); err != nil {
		return err
	}
	if e := t.Entrant(bracket.EntrantID(me)); e != nil && t.Phase != bracket.Canceled {
		page.Me, page.News, page.Up = e.Name, page.Board.news(e), t.CallOf(e.ID) != nil
	}
	page.Player, page.Entered, page.LongestName = player.Name, own != nil, wire.MaxPlayerName
	if page.Earlier, err = p.earlier(v, t.ID); err != nil {
		return err
	}
	return p.public.Show(v, page)
}

func (p *pages) earlier(v *site.Visit, but bracket.ID) ([]tournaments.Summary, error) {
	recent, err := p.Tournaments.Recent(v.Context(), listed)
	return slices.DeleteFunc(recent, func(s tournaments.Summary) bool { return s.ID == but }), err
}

// news is what an entrant most needs to know.
func (b *board) news(e *bracket.Entrant) text.Message {
	queue := b.Queue()
	waits := slices.IndexFunc(queue, func(m *bracket.Match) bool { return slices.Contains(m.Players[:], e.ID) })
	switch call, place := b.CallOf(e.ID), b.Place(e.ID); {
	case call != nil:
		return text.New("tournament.news.up", text.Word("cabinet", b.cabinetName(call.Cabinet)))
	case place == 1:
		return text.New("tournament.news.champion")
	case e.Dropped > 0:
		return text.New("tournament.dropped")
	case place > 0:
		return text.New("tournament.news.out", text.Number("place", place))
	case waits >= 0:
		rival := b.Name(queue[waits].Players[0] + queue[waits].Players[1] - e.ID)
		return text.New("tournament.news.against", text.Word("name", rival), text.Number("position", waits+1))
	case slices.Contains(b.Waiting(), e.ID):
		return text.New("tournament.news.queue", text.Number("position", slices.Index(b.Waiting(), e.ID)+1))
	case b.Phase == bracket.SigningUp:
		return text.New("tournament.news.in")
	default:
		return text.New("tournament.news.waiting")
	}
}

func (p *pages) joinOrLeave(v *site.Visit) error {
	// A proxy on the hub's own machine speaks for every guest at once.
	if from := v.Address(); !from.IsLoopback() {
		if wait := p.joins.Take(from); wait > 0 {
			return site.TooOften(wait)
		}
	}
	t, err := p.Tournaments.Latest(v.Context())
	if err != nil {
		return notFoundIfUnknown(err)
	}
	if v.R.PostFormValue("do") == "leave" {
		err = p.leave(v, t)
	} else {
		err = p.join(v, t)
	}
	if err == nil || errors.Is(err, bracket.ErrEntered) {
		return v.Redirect(publicPath)
	}
	page := publicPage{Typed: v.R.PostFormValue("name")}
	if page.Problem, err = explain(v, err); err != nil {
		return err
	}
	return p.showPublic(v, page)
}

func (p *pages) join(v *site.Visit, t *bracket.Tournament) error {
	player, err := p.Players.Of(v.R)
	if errors.Is(err, players.ErrUnknown) {
		player.Name, err = p.cleanName(v.R.PostFormValue("name"))
	}
	if err != nil {
		return err
	}
	// A trial with the name comes first, so that nobody is made a player only to be turned away.
	e := eventOf(v)
	e.Enter = &bracket.Enter{Name: player.Name, Player: player.ID}
	if err := t.Apply(e, p.House.Now()); err != nil {
		return err
	}
	if player, err = p.Players.OfOrCreate(v.W, v.R, player.Name); err != nil {
		return err
	}
	e.Enter = &bracket.Enter{Player: player.ID, Controls: controlsOf(player.Preferences)}
	return p.Tournaments.Do(v.Context(), e)
}

func (p *pages) cleanName(typed string) (string, error) {
	name, err := players.CleanName(typed)
	if fault, _ := errors.AsType[players.NameFault](err); fault == players.NameBlocked || p.Games.IsBlocked(name) {
		return "", invalid("tournament.refused.blocked")
	} else if err != nil {
		return "", invalid("tournament.refused.name", text.Number("most", wire.MaxPlayerName))
	}
	return name, nil
}

func controlsOf(preferred wire.Preferences) (c contest.Controls) {
	for handling := range engine.Handlings {
		if handling.String() == preferred.Handling {
			c.Handling = handling
		}
	}
	for upDrop := range input.UpDropsDiagonally + 1 {
		if upDrop.String() == preferred.UpDrop {
			c.UpDrop = upDrop
		}
	}
	return c
}

// leave is only for sign-up. Later it would forfeit matches, which is for the operator to do.
func (p *pages) leave(v *site.Visit, t *bracket.Tournament) error {
	player, err := p.Players.Of(v.R)
	if err != nil && !errors.Is(err, players.ErrUnknown) {
		return err
	}
	own, e := t.OfPlayer(player.ID), eventOf(v)
	if own == nil || t.Phase != bracket.SigningUp {
		return bracket.ErrStale
	}
	e.Drop = own.ID
	return p.Tournaments.Do(v.Context(), e)
}
