package bracket

import (
	"errors"
	"slices"
	"time"

	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/wire"
)

// Why an event changed nothing.
var (
	// ErrStale means that the tournament has moved on, so that the event no longer makes sense.
	ErrStale     = errors.New("the tournament has moved on")
	ErrClosed    = errors.New("sign-up has closed")
	ErrFull      = errors.New("the tournament is full")
	ErrNameTaken = errors.New("that name is taken")
	ErrEntered   = errors.New("this player has signed up already")
	ErrTooFew    = errors.New("there would be too few players")
)

// Event is one thing that happened to a tournament. It has exactly one of the actions.
type Event struct {
	Tournament ID `json:"tournament"`
	// Nonce is the same in two copies of one event, of which only the first may be applied.
	Nonce string `json:"nonce"`

	Open   *Open   `json:"open,omitempty"`
	Use    *Use    `json:"use,omitempty"`
	Enter  *Enter  `json:"enter,omitempty"`
	Rename *Rename `json:"rename,omitempty"`
	// Drop strikes an entrant off during sign-up, and later forfeits all that is left to play. Restore undoes that.
	Drop    EntrantID `json:"drop,omitempty"`
	Restore EntrantID `json:"restore,omitempty"`
	// Start ends sign-up. Draw ends the qualifier early.
	Start  bool    `json:"start,omitempty"`
	Draw   bool    `json:"draw,omitempty"`
	Assign *Assign `json:"assign,omitempty"`
	Report *Report `json:"report,omitempty"`
	Retry  *Retry  `json:"retry,omitempty"`
	Replay MatchID `json:"replay,omitempty"`
	Rule   *Rule   `json:"rule,omitempty"`
	Move   *Move   `json:"move,omitempty"`
	// Close cancels a tournament that is running, and takes any off the TV.
	Close bool `json:"close,omitempty"`
}

// Kind implements record.Fact.
func (Event) Kind() record.Kind { return "tournament" }

// Open begins sign-up.
type Open struct {
	// Follows is the tournament before it, if any. Of two that follow the same one, only the first opens.
	Follows  ID               `json:"follows,omitempty"`
	Format   Format           `json:"format"`
	Cabinets []wire.CabinetID `json:"cabinets"`
	Seed     uint64           `json:"seed"`
}

// Use changes the cabinets. What one that is left out was playing goes to another.
type Use struct {
	Cabinets []wire.CabinetID `json:"cabinets"`
}

// Enter adds a Name that the operator has typed, or a Player.
type Enter struct {
	Name     string           `json:"name,omitempty"`
	Player   wire.PlayerID    `json:"player,omitempty"`
	Controls contest.Controls `json:"controls,omitzero"`
}

// Rename mends a name.
type Rename struct {
	Entrant EntrantID `json:"entrant"`
	Name    string    `json:"name"`
}

// Assign makes a Call, whose ID is the event's Nonce.
type Assign struct {
	Cabinet wire.CabinetID `json:"cabinet"`
	Match   MatchID        `json:"match,omitempty"`
	Players []EntrantID    `json:"players"`
	Seed    uint64         `json:"seed"`
}

// Report is a game that a cabinet has played.
type Report struct {
	Cabinet wire.CabinetID `json:"cabinet"`
	Result  contest.Result `json:"result"`
}

// Retry strikes out one try of the qualifier, counted from 1, and so gives it back.
type Retry struct {
	Entrant EntrantID `json:"entrant"`
	Try     int       `json:"try"`
}

// Rule sets a match's result, whether or not it has been played.
type Rule struct {
	Match  MatchID   `json:"match"`
	Winner EntrantID `json:"winner"`
	// Lost is the games that the winner lost.
	Lost int `json:"lost,omitempty"`
}

// Move keeps a match for one cabinet. The games that it has had still count.
type Move struct {
	Match   MatchID        `json:"match"`
	Cabinet wire.CabinetID `json:"cabinet"`
}

// New begins a tournament.
func New(id ID, open Open, at time.Time) *Tournament {
	return &Tournament{
		ID: id, Format: open.Format, Phase: SigningUp, Opened: at, Cabinets: open.Cabinets, seed: open.Seed,
	}
}

// Apply takes the next event, and all that follows from it. After an error nothing has changed.
func (t *Tournament) Apply(e Event, at time.Time) error {
	if e.Tournament != t.ID || t.Closed {
		return ErrStale
	}
	if err := t.act(e, at); err != nil {
		return err
	}
	t.settle()
	if t.Running() {
		t.Ended = time.Time{}
	} else if t.Ended.IsZero() {
		t.Ended = at
	}
	return nil
}

func (t *Tournament) act(e Event, at time.Time) error {
	switch {
	case e.Use != nil:
		t.use(e.Use.Cabinets)
		return nil
	case e.Enter != nil:
		return t.enter(*e.Enter)
	case e.Rename != nil:
		return t.rename(*e.Rename)
	case e.Drop != 0:
		return t.drop(e.Drop)
	case e.Restore != 0:
		return t.restore(e.Restore)
	case e.Start:
		return t.start()
	case e.Draw && t.Phase == Qualifying:
		t.draw()
		return nil
	case e.Assign != nil:
		return t.assign(contest.CallID(e.Nonce), *e.Assign, at)
	case e.Report != nil:
		return t.report(*e.Report)
	case e.Retry != nil:
		return t.retry(*e.Retry)
	case e.Replay != 0:
		return t.replay(e.Replay)
	case e.Rule != nil:
		return t.rule(*e.Rule)
	case e.Move != nil:
		return t.move(*e.Move)
	case e.Close:
		if t.Closed, t.Calls = true, nil; t.Running() {
			t.Phase = Canceled
		}
		return nil
	default:
		return ErrStale
	}
}

func (t *Tournament) use(cabinets []wire.CabinetID) {
	t.Cabinets = cabinets
	t.withdraw(func(c Call) bool { return !slices.Contains(cabinets, c.Cabinet) })
	for i := range t.Matches {
		if m := &t.Matches[i]; !slices.Contains(cabinets, m.KeptFor) {
			m.KeptFor = ""
		}
	}
}

func (t *Tournament) start() error {
	switch {
	case t.Phase != SigningUp:
		return ErrStale
	case t.Present() < 2:
		return ErrTooFew
	case t.Tries > 0:
		t.Phase = Qualifying
	default:
		t.draw()
	}
	return nil
}
