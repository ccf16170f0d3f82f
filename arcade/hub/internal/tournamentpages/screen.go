package tournamentpages

import (
	"errors"
	"html/template"
	"slices"
	"time"

	"bitfall/arcade/hub/internal/bracket"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/hub/internal/tournaments"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

const (
	// turnLength is the TV's own, so that it fetches the page as each turn begins.
	turnLength = 12 * time.Second
	// The champion has the TV for championTime. Sign-up has it for signUpTime, and then for one turn in three.
	championTime, signUpTime = 30 * time.Minute, 2 * time.Hour
	// screenRanks and screenStations are how many of each fit.
	screenRanks, screenStations = 16, 4

	// noCabinet is the id of none.
	noCabinet wire.CabinetID = "-"
)

// screenPage is the TV's panel, and the page for streaming.
type screenPage struct {
	// Board is nil if there is nothing to show.
	Board *board
	// Feature is the match to watch, or nil.
	Feature *feature
	// Sheet, Ranks and Stations are this turn's share of each.
	Sheet    *sheet
	Ranks    []row
	Stations []station
}

type feature struct {
	*card
	ID wire.CabinetID
	// Alone says that there is only one well. LeadBy names the figure that is compared, and LeadIn words it.
	Alone  bool
	LeadBy string
	LeadIn text.ID
}

func turn() int { return int(time.Now().UnixMilli() / turnLength.Milliseconds()) }

// inTurn is this turn's share of a list.
func inTurn[T any](all []T, most int) []T {
	shares := slices.Collect(slices.Chunk(all, most))
	if len(shares) == 0 {
		return nil
	}
	return shares[turn()%len(shares)]
}

// screenOf features only one cabinet's match, or any for "".
func (p *pages) screenOf(v *site.Visit, only wire.CabinetID) (page screenPage, err error) {
	t, err := p.Tournaments.Latest(v.Context())
	if errors.Is(err, tournaments.ErrUnknown) || err == nil && t.Closed {
		return page, nil
	} else if err != nil {
		return page, err
	}
	b, err := p.boardOf(v, t, 0, false)
	if err != nil {
		return page, err
	}
	called := slices.DeleteFunc(slices.Clone(b.Stations), func(s station) bool { return s.Card == nil })
	page = screenPage{Board: b, Feature: b.feature(called, only), Stations: inTurn(called, screenStations)}
	rounds := screenColumns
	if page.Feature != nil || t.Phase == bracket.Finished {
		rounds-- // the bracket shares the screen
	}
	if sheets := inTurn(b.screenfuls(rounds), 1); sheets != nil {
		page.Sheet = &sheets[0]
	} else if t.Phase == bracket.Qualifying {
		page.Ranks = inTurn(b.Rows(), screenRanks)
	}
	return page, nil
}

// feature is the match that was called first of those that have begun, so that it stays up to its end.
func (b *board) feature(called []station, only wire.CabinetID) *feature {
	for _, call := range b.Calls {
		i := slices.IndexFunc(called, func(s station) bool { return s.ID == call.Cabinet })
		if i < 0 || only != "" && only != call.Cabinet {
			continue
		}
		s, mode := called[i], b.Describe(&call).Mode
		if !s.playing() && (call.Played == 0 || s.Troubled) {
			continue
		}
		f := &feature{card: s.Card, ID: s.ID, Alone: len(call.Players) < 2 || s.status.Seats < 2}
		switch {
		case mode.Versus:
			f.LeadBy, f.LeadIn = "sent", "results.rows_sent"
		case mode.Ranking == ledger.ByScore:
			f.LeadBy, f.LeadIn = "score", "scores.score"
		case mode.Ranking == ledger.ByTime:
			f.LeadBy, f.LeadIn = "progress", "tournament.lead"
		default:
			f.LeadBy, f.LeadIn = "level", "results.level"
		}
		return f
	}
	return nil
}

func (p *pages) panel(v *site.Visit) (template.HTML, error) {
	page, err := p.screenOf(v, "")
	if err != nil || page.Board == nil {
		return "", err
	}
	t := page.Board.Tournament
	if t.Phase == bracket.Finished && p.House.Now().Sub(t.Ended) > championTime ||
		t.Phase == bracket.SigningUp && p.House.Now().Sub(t.Opened) > signUpTime && turn()%3 != 0 {
		return "", nil
	}
	return p.screen.Block(v.Language, "panel", page)
}

// showStream has the match in progress alone, and between matches what the TV has.
func (p *pages) showStream(v *site.Visit) error {
	only := wire.CabinetID(v.R.FormValue("cabinet"))
	if v.R.FormValue("show") == "bracket" {
		only = noCabinet
	}
	page, err := p.screenOf(v, only)
	if err != nil {
		return err
	}
	if page.Feature != nil {
		page.Sheet, page.Ranks, page.Stations = nil, nil, nil
	}
	return p.screen.Show(v, page)
}
