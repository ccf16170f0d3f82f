package bracket

import (
	"cmp"
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/wire"
)

// A MatchID counts the matches from 1, in the order of play.
type MatchID int

// Match is a place in the bracket, and what has happened there.
type Match struct {
	ID    MatchID
	Round contest.Round
	// Row is its place from the top, among the Rows that its round would have with no byes.
	Row, Rows int
	From      [2]Source
	// Players has nobody on a side that is not yet known.
	Players [2]EntrantID
	// Games are those that were played, ties too. Wins counts them, unless the operator has Ruled otherwise.
	Games []Game
	Wins  [2]int
	Ruled bool
	// Winner is nobody while the match is open. Walkover says that the loser was dropped before it ended.
	Winner   EntrantID
	Walkover bool
	// KeptFor is the cabinet that the operator has moved it to, if any.
	KeptFor wire.CabinetID
}

// Game is one game of a match.
type Game struct {
	Cabinet  wire.CabinetID
	Outcomes [2]contest.Outcome
	// Winner is engine.Nobody for a tie.
	Winner engine.Side
}

// Known reports whether both players are.
func (m *Match) Known() bool { return m.Players[0] != 0 && m.Players[1] != 0 }

// Open reports whether the match can be played now.
func (m *Match) Open() bool { return m.Known() && m.Winner == 0 }

// Loser is nobody while there is no Winner.
func (m *Match) Loser() EntrantID {
	if m.Winner == 0 {
		return 0
	}
	return m.Players[0] + m.Players[1] - m.Winner
}

// Match returns nil if there is no such one.
func (t *Tournament) Match(id MatchID) *Match {
	if id < 1 || int(id) > len(t.Matches) {
		return nil
	}
	return &t.Matches[id-1]
}

// settle works out all that follows from the results.
func (t *Tournament) settle() {
	if t.Phase == Qualifying && find(t.Entrants, func(e *Entrant) bool { return t.TriesLeft(e) > 0 }) == nil {
		t.draw()
	}
	if t.Phase != Playing && t.Phase != Finished {
		return
	}
	for i := range t.Matches {
		m := &t.Matches[i]
		// A result stands only between the two who played it.
		if players := t.playersOf(m); players != m.Players {
			t.clear(m)
			m.Players = players
		}
		t.judge(m)
	}
	t.withdraw(func(c Call) bool { return !t.Match(c.Match).Open() })
	if t.Phase = Playing; t.Champion() != 0 {
		t.Phase = Finished
	}
}

func (t *Tournament) clear(m *Match) {
	m.Games, m.Wins, m.Ruled = nil, [2]int{}, false
	t.withdraw(func(c Call) bool { return c.Match == m.ID })
}

func (t *Tournament) playersOf(m *Match) (players [2]EntrantID) {
	if t.Needless(m) {
		return players
	}
	for side, from := range m.From {
		switch {
		case from.Seed > 0:
			players[side] = t.seeded(from.Seed)
		case from.Loser:
			players[side] = t.Match(from.Match).Loser()
		default:
			players[side] = t.Match(from.Match).Winner
		}
	}
	return players
}

func (t *Tournament) seeded(seed int) EntrantID {
	return find(t.Entrants, func(e *Entrant) bool { return e.Seed == seed }).ID
}

// Needless reports whether a match is the reset of a grand final that the unbeaten player has won.
func (t *Tournament) Needless(m *Match) bool {
	first := t.Match(m.ID - 1)
	return m.Round.Stage == contest.Reset && first.Winner != 0 && first.Winner == first.Players[0]
}

// judge gives a match its winner. Of two who were dropped, the first to go loses, so that a walkover stands when its
// winner leaves later.
func (t *Tournament) judge(m *Match) {
	m.Winner, m.Walkover = 0, false
	if !m.Known() {
		return
	}
	if side := slices.Index(m.Wins[:], contest.WinsNeeded(t.BestOf)); side >= 0 {
		m.Winner = m.Players[side]
		return
	}
	stayed := func(side int) int { return cmp.Or(t.Entrant(m.Players[side]).Dropped, t.drops+1) }
	if stayed(0) > stayed(1) {
		m.Winner, m.Walkover = m.Players[0], true
	} else if stayed(1) > stayed(0) {
		m.Winner, m.Walkover = m.Players[1], true
	}
}

// Champion is nobody until the last match is won.
func (t *Tournament) Champion() EntrantID {
	switch last := t.Match(MatchID(len(t.Matches))); {
	case t.Phase != Playing && t.Phase != Finished:
		return 0
	case last == nil:
		return t.seeded(1)
	case t.Needless(last):
		return t.Match(last.ID - 1).Winner
	default:
		return last.Winner
	}
}

func (t *Tournament) replay(id MatchID) error {
	m := t.Match(id)
	if m == nil || !m.Known() || m.Walkover {
		return ErrStale
	}
	t.clear(m)
	return nil
}

func (t *Tournament) rule(r Rule) error {
	m, needed := t.Match(r.Match), contest.WinsNeeded(t.BestOf)
	if m == nil || !m.Known() || !slices.Contains(m.Players[:], r.Winner) || r.Lost < 0 || r.Lost >= needed {
		return ErrStale
	}
	side := slices.Index(m.Players[:], r.Winner)
	m.Wins[side], m.Wins[1-side], m.Ruled = needed, r.Lost, true
	return nil
}

func (t *Tournament) move(to Move) error {
	m := t.Match(to.Match)
	if m == nil || m.Winner != 0 || !slices.Contains(t.Cabinets, to.Cabinet) {
		return ErrStale
	}
	m.KeptFor = to.Cabinet
	t.withdraw(func(c Call) bool { return c.Match == m.ID && c.Cabinet != to.Cabinet })
	return nil
}

// Undone lists the later matches whose games or results an event would strike out.
func (t *Tournament) Undone(e Event) (undone []*Match) {
	after := t.Clone()
	if after.Apply(e, t.Opened) != nil {
		return nil
	}
	for i := range t.Matches {
		m, now := &t.Matches[i], after.Match(t.Matches[i].ID)
		begun := len(m.Games) > 0 || m.Ruled || t.CallFor(m.ID) != nil
		if begun && (now == nil || now.Players != m.Players) {
			undone = append(undone, m)
		}
	}
	return undone
}

// Place is where an entrant finished, or 0 while that is open and for one who was not in the draw.
// Those who go out in the same round share a place.
func (t *Tournament) Place(id EntrantID) int {
	if id == t.Champion() {
		return 1
	}
	out := find(t.Matches, func(m *Match) bool { return m.Loser() == id && t.eliminates(m) })
	if out == nil {
		return 0
	}
	place := 2
	for i := int(out.ID); i < len(t.Matches); i++ {
		// The grand final puts one player out, whether or not it is played twice.
		if m := &t.Matches[i]; m.Round != out.Round && !upper(m.Round) && m.Round.Stage != contest.Reset {
			place++
		}
	}
	return place
}

func upper(r contest.Round) bool {
	return r.Stage == contest.Winners || r.Stage == contest.WinnersFinal
}

func (t *Tournament) eliminates(m *Match) bool {
	return !upper(m.Round) && (m.Round.Stage != contest.GrandFinal || m.Winner == m.Players[0])
}

// Standings has those still in by seed, then those who are out by place, then any who were not in the draw.
func (t *Tournament) Standings() []*Entrant {
	standings := t.Qualifiers()
	rank := map[EntrantID]int{}
	for _, e := range standings {
		if rank[e.ID] = t.Place(e.ID); e.Seed == 0 {
			rank[e.ID] = contest.MaxPlayers + 1
		}
	}
	slices.SortStableFunc(standings, func(a, b *Entrant) int { return cmp.Or(rank[a.ID]-rank[b.ID], a.Seed-b.Seed) })
	return standings
}
