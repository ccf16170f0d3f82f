package tournamentpages

import (
	"crypto/rand"
	"net/url"
	"strconv"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/bracket"
	"bitfall/arcade/hub/internal/namelist"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

const maxNonce = 32

// change is what the pages of a match and of a player share.
type change struct {
	Board   *board
	Problem text.Message
	// Nonce makes a form that is sent twice act once.
	Nonce string
	// Undone are the matches that the Form would strike out, if it is sent again.
	Undone []*card
	Form   url.Values
}

type matchPage struct {
	change
	Match *bracket.Match
	Card  *card
	Games []played
	// Needed is the games that the winner has won, and Losses those that the loser may have.
	Needed int
	Losses []int
}

type entrantPage struct {
	change
	Entrant     *bracket.Entrant
	Tries       []played
	LongestName int
}

// played is a game or a try.
type played struct {
	Number int
	Sides  []playedSide
}

type playedSide struct {
	Figure, Game string
	Won          bool
}

// prepare fills in the board, and gives the number in the address.
func (p *pages) prepare(v *site.Visit, c *change) (number int, err error) {
	t, err := p.Tournaments.Latest(v.Context())
	if err != nil {
		return 0, notFoundIfUnknown(err)
	}
	c.Nonce = rand.Text()
	c.Board, err = p.boardOf(v, t, 0, true)
	return pathNumber(v), err
}

func pathNumber(v *site.Visit) int {
	number, _ := strconv.Atoi(v.R.PathValue("number")) // 0 is nobody's
	return number
}

func (p *pages) showMatch(v *site.Visit, c change) error {
	number, err := p.prepare(v, &c)
	if err != nil {
		return err
	}
	b, m := c.Board, c.Board.Match(bracket.MatchID(number))
	if m == nil {
		return site.NotFound()
	}
	page := matchPage{change: c, Match: m, Card: b.cardOf(m), Needed: contest.WinsNeeded(b.BestOf)}
	for lost := range page.Needed {
		page.Losses = append(page.Losses, lost)
	}
	for i, game := range m.Games {
		row := played{Number: i + 1}
		for side, o := range game.Outcomes {
			row.Sides = append(row.Sides, playedSide{b.figure(b.Mode, o), o.Game, game.Winner == engine.Side(side)})
		}
		page.Games = append(page.Games, row)
	}
	return p.match.Show(v, page)
}

func (p *pages) changeMatch(v *site.Visit) error {
	e, id := eventOf(v), bracket.MatchID(pathNumber(v))
	switch v.R.PostFormValue("do") {
	case "rule":
		e.Rule = &bracket.Rule{Match: id, Winner: bracket.EntrantID(number(v, "winner")), Lost: max(number(v, "lost"), 0)}
	case "replay":
		e.Replay = id
	case "move":
		e.Move = &bracket.Move{Match: id, Cabinet: wire.CabinetID(v.R.PostFormValue("cabinet"))}
	}
	return p.carryOut(v, e, nil, p.showMatch)
}

func (p *pages) showEntrant(v *site.Visit, c change) error {
	number, err := p.prepare(v, &c)
	if err != nil {
		return err
	}
	b := c.Board
	page := entrantPage{change: c, Entrant: b.Entrant(bracket.EntrantID(number)), LongestName: contest.MaxName}
	if page.Entrant == nil {
		return site.NotFound()
	}
	for i, try := range page.Entrant.Tries {
		page.Tries = append(page.Tries, played{i + 1, []playedSide{{Figure: b.figure(b.Qualifier, try), Game: try.Game}}})
	}
	return p.entrant.Show(v, page)
}

func (p *pages) changeEntrant(v *site.Visit) (err error) {
	e, id := eventOf(v), bracket.EntrantID(pathNumber(v))
	switch v.R.PostFormValue("do") {
	case "rename":
		e.Rename = &bracket.Rename{Entrant: id, Name: namelist.Clean(v.R.PostFormValue("name"))}
		err = checkName(e.Rename.Name)
	case "drop":
		e.Drop = id
	case "restore":
		e.Restore = id
	case "retry":
		e.Retry = &bracket.Retry{Entrant: id, Try: number(v, "try")}
	}
	return p.carryOut(v, e, err, p.showEntrant)
}

// carryOut commits an event, unless its form had a fault. It first asks about any later match that would be undone.
func (p *pages) carryOut(v *site.Visit, e bracket.Event, fault error, show func(*site.Visit, change) error) error {
	var c change
	if _, err := p.prepare(v, &c); err != nil {
		return err
	}
	if e.Nonce = v.R.PostFormValue("nonce"); len(e.Nonce) > maxNonce {
		fault = invalid("web.error.bad_form")
	}
	if undone := c.Board.Undone(e); fault == nil && undone != nil && v.R.PostFormValue("sure") == "" {
		for _, m := range undone {
			c.Undone = append(c.Undone, c.Board.cardOf(m))
		}
		c.Form = v.R.PostForm
		return show(v, c)
	}
	if fault == nil {
		fault = p.Tournaments.Do(v.Context(), e)
	}
	if fault == nil {
		return v.Done(operatorPath, "tournament.done")
	}
	if c.Problem, fault = explain(v, fault); fault != nil {
		return fault
	}
	return show(v, c)
}
