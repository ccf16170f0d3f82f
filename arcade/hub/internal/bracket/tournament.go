// Package bracket is a tournament as a fold over its events: sign-up, a qualifier, and single or double elimination.
// It touches no clock, file or socket, so every hub that has the same events has the same bracket.
package bracket

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/wire"
)

// An ID names a tournament, in digits and letters.
type ID string

// An EntrantID counts a tournament's entrants from 1. The zero one is nobody.
type EntrantID int

// Format is what the operator has picked.
type Format struct {
	Title  string       `json:"title"`
	Mode   contest.Mode `json:"mode"`
	BestOf int          `json:"best_of"`
	Double bool         `json:"double,omitempty"`
	// Tries is 0 if there is no qualifier.
	Tries     int          `json:"tries,omitempty"`
	Qualifier contest.Mode `json:"qualifier,omitzero"`
	// Shuffled draws the seeds by lot, where there is no qualifier. Otherwise they are in the order of entry.
	Shuffled bool `json:"shuffled,omitempty"`
}

// Phase is how far a tournament has got.
type Phase string

// The phases.
const (
	SigningUp  Phase = "sign-up"
	Qualifying Phase = "qualifier"
	Playing    Phase = "bracket"
	Finished   Phase = "finished"
	Canceled   Phase = "canceled"
)

// Entrant is a player in a tournament.
type Entrant struct {
	ID EntrantID
	// Name is empty for a Player who signed up by phone, until the tournament is Named. So no event holds that name,
	// and it goes when the player is deleted.
	Name     string
	Player   wire.PlayerID
	Controls contest.Controls
	Tries    []contest.Outcome
	// Seed is the place in the draw, from 1. It is 0 before the draw, and for one who is not in it.
	Seed int
	// Dropped orders those who have left, from 1. It is 0 for the rest.
	Dropped int
}

// Call is a match, or some tries of the qualifier, that a cabinet has been asked to play.
type Call struct {
	ID      contest.CallID
	Cabinet wire.CabinetID
	// Match is 0 in the qualifier.
	Match   MatchID
	Players []EntrantID
	Seed    uint64
	// Played counts its results. In the qualifier there are to be Games of them.
	Played, Games int
	At            time.Time
}

// Tournament is the sum of its events. Only Apply changes it.
type Tournament struct {
	ID ID
	Format
	Phase Phase
	// Opened is when sign-up began, and Ended when it was won or canceled.
	Opened, Ended time.Time
	// Closed says that the operator has taken it off the TV.
	Closed   bool
	Cabinets []wire.CabinetID
	// Entrants are in the order of entry, and Matches in the order of play.
	Entrants []Entrant
	Matches  []Match
	Calls    []Call

	// seed decides the qualifier's pieces and the lots.
	seed           uint64
	entered, drops int
}

// Clone is a copy that Apply can change while others read the original.
func (t *Tournament) Clone() *Tournament {
	clone := *t
	clone.Entrants, clone.Matches, clone.Calls = slices.Clone(t.Entrants), slices.Clone(t.Matches), slices.Clone(t.Calls)
	return &clone
}

// with appends without writing to memory that a Clone shares.
func with[T any](list []T, item T) []T { return append(slices.Clip(list), item) }

// Running reports whether there is still something to play.
func (t *Tournament) Running() bool { return t.Phase != Finished && t.Phase != Canceled }

// Entrant returns nil if there is no such one.
func (t *Tournament) Entrant(id EntrantID) *Entrant {
	return find(t.Entrants, func(e *Entrant) bool { return e.ID == id })
}

// OfPlayer is the entrant that a player signed up as, or nil.
func (t *Tournament) OfPlayer(id wire.PlayerID) *Entrant {
	return find(t.Entrants, func(e *Entrant) bool { return id != "" && e.Player == id })
}

// Named is a Clone in which everyone has a name. A player who is not in the map has only a number.
func (t *Tournament) Named(names map[wire.PlayerID]string) *Tournament {
	named := t.Clone()
	for i := range named.Entrants {
		e := &named.Entrants[i]
		e.Name = cmp.Or(e.Name, names[e.Player], "#"+strconv.Itoa(int(e.ID)))
	}
	return named
}

// Name is an entrant's, or empty for nobody.
func (t *Tournament) Name(id EntrantID) string {
	if e := t.Entrant(id); e != nil {
		return e.Name
	}
	return ""
}

// CallAt is what a cabinet has been asked to play, or nil.
func (t *Tournament) CallAt(cabinet wire.CabinetID) *Call {
	return find(t.Calls, func(c *Call) bool { return c.Cabinet == cabinet })
}

// CallOf is where an entrant is wanted now, or nil.
func (t *Tournament) CallOf(id EntrantID) *Call {
	return find(t.Calls, func(c *Call) bool { return slices.Contains(c.Players, id) })
}

// CallFor is where a match is being played, or nil.
func (t *Tournament) CallFor(id MatchID) *Call {
	return find(t.Calls, func(c *Call) bool { return c.Match == id })
}

func find[T any](list []T, wanted func(*T) bool) *T {
	for i := range list {
		if wanted(&list[i]) {
			return &list[i]
		}
	}
	return nil
}

func (t *Tournament) withdraw(which func(Call) bool) { t.Calls = slices.DeleteFunc(t.Calls, which) }

// Present counts the entrants who have not been dropped.
func (t *Tournament) Present() (count int) {
	for _, e := range t.Entrants {
		if e.Dropped == 0 {
			count++
		}
	}
	return count
}
