package tournamentpages

import (
	"errors"
	"slices"
	"strconv"

	"bitfall/arcade/hub/internal/bracket"
	"bitfall/arcade/hub/internal/cabinets"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// mostNext is how many of those who wait are shown.
const mostNext = 4

// board is a tournament as one visitor's page shows it.
type board struct {
	*bracket.Tournament
	Stations []station
	// Address is where players sign up.
	Address string

	language *text.Language
	// me is the entrant whom the visitor follows, if any.
	me bracket.EntrantID
	// operates links every match and player to the page that changes it.
	operates bool
}

// station is one of the tournament's cabinets.
type station struct {
	ID    wire.CabinetID
	Name  string
	State text.ID
	// Troubled says that the State wants the operator.
	Troubled bool
	// Card is nil if it has no call.
	Card   *card
	call   *bracket.Call
	status contest.Status
}

// card is a match, or a heat of the qualifier.
type card struct {
	Number bracket.MatchID
	Round  text.Message
	Sides  []side
	// Cabinet is where it has been called to if Called, and otherwise the one that it is kept for.
	Cabinet                 string
	Called, Walkover, Ruled bool
	Link                    string
}

// side is one player of a card.
type side struct {
	ID   bracket.EntrantID
	Name string
	// From says who will play here, while there is no Name.
	From text.Message
	// Wins is empty until the match has begun.
	Wins                   string
	Won, Lost, Mine, Ready bool
	Link                   string
}

// row is an entrant in a list.
type row struct {
	*bracket.Entrant
	// Rank is 0 where there is none yet.
	Rank int
	Best string
	Mine bool
	Link string
}

func (p *pages) boardOf(v *site.Visit, t *bracket.Tournament, me bracket.EntrantID, operates bool) (*board, error) {
	b := &board{Tournament: t, Address: p.House.URL() + publicPath, language: v.Language, me: me, operates: operates}
	for _, id := range t.Cabinets {
		cabinet, err := p.Cabinets.Find(v.Context(), id)
		if err != nil && !errors.Is(err, cabinets.ErrUnknown) {
			return nil, err
		}
		status, online := p.Tournaments.Status(id)
		s := station{ID: id, Name: cabinet.Name, call: t.CallAt(id), status: status}
		s.State, s.Troubled = s.state(t, online)
		b.Stations = append(b.Stations, s)
	}
	for i := range b.Stations {
		if s := &b.Stations[i]; s.call != nil {
			s.Card = b.cardOfCall(s)
		}
	}
	return b, nil
}

func (s *station) state(t *bracket.Tournament, online bool) (state text.ID, troubled bool) {
	switch {
	case !online:
		return "tournament.cabinet.silent", true
	case s.status.Unfit:
		return "tournament.cabinet.unfit", true
	case t.Mode.Versus && s.status.Seats < 2 && t.Phase == bracket.Playing:
		return "tournament.cabinet.one_seat", true
	case s.status.Doing == contest.Occupied:
		return "tournament.cabinet.occupied", false
	case s.call == nil:
		return "tournament.cabinet.free", false
	case s.playing():
		return "tournament.cabinet.playing", false
	default:
		return "tournament.cabinet.waiting", false
	}
}

func (s *station) playing() bool {
	return s.call != nil && s.status.Call == s.call.ID && s.status.Doing == contest.Playing
}

func (b *board) cabinetName(id wire.CabinetID) string {
	if i := slices.IndexFunc(b.Stations, func(s station) bool { return s.ID == id }); i >= 0 {
		return b.Stations[i].Name
	}
	return ""
}

func roundTitle(r contest.Round) text.Message {
	return text.New(r.Title(), text.Digits("number", r.Number))
}

func (b *board) sideOf(id bracket.EntrantID) side {
	s := side{ID: id, Name: b.Name(id), Mine: id != 0 && id == b.me}
	if b.operates && id != 0 {
		s.Link = operatorPath + "/players/" + strconv.Itoa(int(id))
	}
	return s
}

func (b *board) cardOf(m *bracket.Match) *card {
	c := &card{Number: m.ID, Round: roundTitle(m.Round), Walkover: m.Walkover, Ruled: m.Ruled}
	if call := b.CallFor(m.ID); call != nil {
		c.Cabinet, c.Called = b.cabinetName(call.Cabinet), true
	} else if m.Winner == 0 {
		c.Cabinet = b.cabinetName(m.KeptFor)
	}
	if b.operates {
		c.Link = operatorPath + "/matches/" + strconv.Itoa(int(m.ID))
	}
	for i, id := range m.Players {
		s, from := b.sideOf(id), text.Digits("match", int(m.From[i].Match))
		if s.From = text.New("tournament.winner_of", from); m.From[i].Loser {
			s.From = text.New("tournament.loser_of", from)
		}
		if m.Wins != [2]int{} || c.Called {
			s.Wins = strconv.Itoa(m.Wins[i])
		}
		s.Won, s.Lost = id != 0 && id == m.Winner, id != 0 && id == m.Loser()
		c.Sides = append(c.Sides, s)
	}
	return c
}

func (b *board) cardOfCall(s *station) *card {
	c := &card{Round: roundTitle(contest.Round{Stage: contest.Qualifier}), Cabinet: s.Name, Called: true}
	if m := b.Match(s.call.Match); m != nil {
		c = b.cardOf(m)
	} else {
		for _, id := range s.call.Players {
			c.Sides = append(c.Sides, b.sideOf(id))
		}
	}
	for i := range c.Sides {
		c.Sides[i].Ready = s.status.Call == s.call.ID && s.status.Ready[i]
	}
	return c
}

// Next is who waits for a cabinet.
func (b *board) Next() (next []*card) {
	for _, m := range b.Queue() {
		next = append(next, b.cardOf(m))
	}
	for _, id := range b.Waiting() {
		next = append(next, &card{Sides: []side{b.sideOf(id)}})
	}
	return next[:min(len(next), mostNext)]
}

// Terms say what is played, a phrase each.
func (b *board) Terms() []string {
	l, elimination := b.language, text.ID("tournament.single")
	if b.Double {
		elimination = "tournament.double"
	}
	length := l.Say("tournament.best_of", text.Digits("games", b.BestOf))
	terms := []string{l.Name(b.Mode.Title), l.Say(elimination), length}
	if b.Tries > 0 {
		mode := text.Word("mode", l.Name(b.Qualifier.Title))
		terms = append(terms, l.Say("tournament.qualifier_terms", mode, text.Count(b.Tries)))
	}
	return terms
}

// Rows are the entrants: in the order of entry, of the qualifier or of the bracket, as far as things have got.
func (b *board) Rows() (rows []row) {
	for i, e := range b.Standings() {
		s := b.sideOf(e.ID)
		r := row{Entrant: e, Rank: b.Place(e.ID), Mine: s.Mine, Link: s.Link}
		if len(e.Tries) > 0 {
			r.Best = b.figure(b.Qualifier, b.BestFirst(e)[0])
		}
		if b.Phase == bracket.Qualifying && len(e.Tries) > 0 && e.Dropped == 0 {
			r.Rank = i + 1
		}
		rows = append(rows, r)
	}
	return rows
}

// figure is what a game is judged by.
func (b *board) figure(mode contest.Mode, o contest.Outcome) string {
	switch {
	case mode.Versus || mode.Ranking == ledger.ByTime && o.Completed:
		return site.Clock(b.language, o.Ticks)
	case mode.Ranking == ledger.ByTime:
		return b.language.Say("tournament.unfinished")
	default:
		figure, _ := scores.Figures(b.language, o.Ranked(mode.Ranking))
		return figure
	}
}

// Winner is the champion's name, or empty.
func (b *board) Winner() string { return b.Name(b.Champion()) }

// Podium is those who came second and third.
func (b *board) Podium() []row {
	return slices.DeleteFunc(b.Rows(), func(r row) bool { return r.Rank < 2 || r.Rank > 3 })
}
