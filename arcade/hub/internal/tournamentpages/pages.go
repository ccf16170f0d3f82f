// Package tournamentpages is a tournament as people see it: on phones, on the TV, in a stream, and at the operator's.
package tournamentpages

import (
	"embed"
	"errors"
	"net/http"
	"time"

	"bitfall/arcade/hub/internal/bracket"
	"bitfall/arcade/hub/internal/cabinets"
	"bitfall/arcade/hub/internal/desk"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/intake"
	"bitfall/arcade/hub/internal/players"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/hub/internal/tournaments"
	"bitfall/arcade/hub/internal/tv"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/text"
)

//go:embed *.html *.css
var files embed.FS

const (
	publicPath   = "/tournament"
	operatorPath = desk.Home + publicPath

	topic site.Topic = "tournament"
	// listed is how many earlier tournaments a page links to.
	listed = 20
	// One address may sign up or withdraw joinBurst times at once, and once more each joinInterval.
	joinBurst, joinInterval = 8, 20 * time.Second
)

// Parts is what the pages need.
type Parts struct {
	House       *house.House
	Site        *site.Site
	Desk        *desk.Desk
	TV          *tv.TV
	Tournaments *tournaments.Tournaments
	Cabinets    *cabinets.Cabinets
	Players     *players.Players
	Games       *games.Games
	Intake      *intake.Intake
}

type pages struct {
	Parts
	joins *site.Limiter

	public  *site.Page[publicPage]
	screen  *site.Page[screenPage]
	opening *site.Page[openingPage]
	control *site.Page[controlPage]
	match   *site.Page[matchPage]
	entrant *site.Page[entrantPage]
}

// Add adds the pages to a hub.
func Add(parts Parts) {
	s := parts.Site
	s.Assets(files)
	p := &pages{
		Parts: parts, joins: site.NewLimiter(joinBurst, joinInterval, time.Now),
		public:  site.NewPage[publicPage](s, files, "public.html", "shared.html"),
		screen:  site.NewPage[screenPage](s, files, "screen.html", "shared.html"),
		opening: site.NewPage[openingPage](s, files, "opening.html", "shared.html"),
		control: site.NewPage[controlPage](s, files, "control.html", "shared.html"),
		match:   site.NewPage[matchPage](s, files, "match.html", "shared.html"),
		entrant: site.NewPage[entrantPage](s, files, "entrant.html", "shared.html"),
	}
	s.Get(publicPath, func(v *site.Visit) error { return p.showPublic(v, publicPage{}) })
	s.Post(publicPath, p.joinOrLeave)
	s.Get(publicPath+"/stream", p.showStream)
	s.Get(publicPath+"/{id}", p.showEarlier)
	s.AddLink(site.Link{
		Path: publicPath, Label: "tournament.title", Shown: func(*site.Visit) bool { return p.Tournaments.Any() },
	})
	p.TV.AddPanel(p.panel, "tournament.css")

	p.Desk.AddPage(operatorPath, "tournament.title")
	p.Desk.Get(operatorPath, func(v *site.Visit) error { return p.showControl(v, controlPage{}) })
	p.Desk.Post(operatorPath, p.command)
	p.Desk.Get(operatorPath+"/new", func(v *site.Visit) error { return p.showOpening(v, text.Message{}) })
	p.Desk.Post(operatorPath+"/new", p.open)
	p.Desk.Get(operatorPath+"/matches/{number}", func(v *site.Visit) error { return p.showMatch(v, change{}) })
	p.Desk.Post(operatorPath+"/matches/{number}", p.changeMatch)
	p.Desk.Get(operatorPath+"/players/{number}", func(v *site.Visit) error { return p.showEntrant(v, change{}) })
	p.Desk.Post(operatorPath+"/players/{number}", p.changeEntrant)
	p.Desk.Get(operatorPath+"/export/{id}/{file}", p.export)

	p.Tournaments.Watch(func() {
		s.Changed(topic)
		p.TV.Changed()
	})
}

// explain words a refusal, and gives the answer its status. Any other error comes back as it is.
func explain(v *site.Visit, err error) (text.Message, error) {
	for _, refusal := range []struct {
		err     error
		message text.Message
	}{
		{bracket.ErrStale, text.New("tournament.refused.stale")},
		{bracket.ErrClosed, text.New("tournament.refused.closed")},
		{bracket.ErrFull, text.New("tournament.refused.full", text.Number("most", contest.MaxPlayers))},
		{bracket.ErrNameTaken, text.New("tournament.refused.taken")},
		{bracket.ErrTooFew, text.New("tournament.refused.too_few")},
		{tournaments.ErrRunning, text.New("tournament.refused.running")},
	} {
		if errors.Is(err, refusal.err) {
			v.Status = http.StatusConflict
			return refusal.message, nil
		}
	}
	if refusal, ok := errors.AsType[*site.Refusal](err); ok {
		v.Status = refusal.Status
		return refusal.Message, nil
	}
	return text.Message{}, err
}

// invalid is a form that cannot be used as it was filled in.
func invalid(id text.ID, args ...text.Arg) error {
	return site.Refuse(http.StatusUnprocessableEntity, id, args...)
}

func notFoundIfUnknown(err error) error {
	if errors.Is(err, tournaments.ErrUnknown) {
		return site.NotFound()
	}
	return err
}

// eventOf begins the event that a form asks for. The form names its tournament, so that a page left open since an
// earlier one changes nothing.
func eventOf(v *site.Visit) bracket.Event {
	return bracket.Event{Tournament: bracket.ID(v.R.PostFormValue("tournament"))}
}
