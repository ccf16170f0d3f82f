package tournaments

import (
	"fmt"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/bracket"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/wire"
)

const exportVersion = 1

// Export is a tournament's results as they are published. Players go by name.
type Export struct {
	Version     int           `json:"version"`
	ID          bracket.ID    `json:"id"`
	Title       string        `json:"title"`
	Phase       bracket.Phase `json:"phase"`
	Opened      time.Time     `json:"opened"`
	Ended       time.Time     `json:"ended,omitzero"`
	Mode        contest.Mode  `json:"mode"`
	Qualifier   contest.Mode  `json:"qualifier,omitzero"`
	Tries       int           `json:"tries"`
	BestOf      int           `json:"best_of"`
	Elimination string        `json:"elimination"`
	Champion    string        `json:"champion,omitempty"`
	Standings   []Standing    `json:"standings"`
	Matches     []Match       `json:"matches"`
	Games       []Game        `json:"games"`
}

// Standing is one player's.
type Standing struct {
	Place   int    `json:"place,omitempty"`
	Name    string `json:"name"`
	Seed    int    `json:"seed,omitempty"`
	Won     int    `json:"won"`
	Lost    int    `json:"lost"`
	Dropped bool   `json:"dropped"`
}

// Match is one whose players are both known.
type Match struct {
	Number  bracket.MatchID `json:"match"`
	Round   string          `json:"round"`
	Players [2]string       `json:"players"`
	Wins    [2]int          `json:"wins"`
	Winner  string          `json:"winner,omitempty"`
	// Decided is "played", "walkover" or "operator", or empty while it is open.
	Decided string `json:"decided,omitempty"`
}

// Game is one player's side of a game of a match, or a try of the qualifier.
type Game struct {
	// Match is 0 for a try.
	Match  bracket.MatchID `json:"match,omitempty"`
	Round  string          `json:"round"`
	Number int             `json:"game"`
	Player string          `json:"player"`
	// Result is "won", "lost" or "tied", or empty for a try.
	Result    string      `json:"result,omitempty"`
	Score     int         `json:"score"`
	Lines     int         `json:"lines"`
	Level     int         `json:"level"`
	Ticks     int         `json:"ticks"`
	Completed bool        `json:"completed"`
	Grade     string      `json:"grade,omitempty"`
	ID        wire.GameID `json:"id"`
	// Replay is its file in the archive. No name is part of it.
	Replay string `json:"replay"`
}

// ExportOf takes a tournament in which everyone is named.
func ExportOf(t *bracket.Tournament) Export {
	e := Export{
		Version: exportVersion, ID: t.ID, Title: t.Title, Phase: t.Phase, Opened: t.Opened, Ended: t.Ended, Mode: t.Mode,
		Qualifier: t.Qualifier, Tries: t.Tries, BestOf: t.BestOf, Elimination: "single", Champion: t.Name(t.Champion()),
		Standings: []Standing{}, Matches: []Match{}, Games: []Game{},
	}
	if t.Double {
		e.Elimination = "double"
	}
	for _, entrant := range t.Entrants {
		for i, try := range entrant.Tries {
			game := gameOf(contest.Round{Stage: contest.Qualifier}, i+1, entrant.Name, try)
			game.Replay = fmt.Sprintf("replays/qualifier-%02d-try-%d.replay", entrant.ID, i+1)
			e.Games = append(e.Games, game)
		}
	}
	won, lost := map[bracket.EntrantID]int{}, map[bracket.EntrantID]int{}
	for i := range t.Matches {
		if m := &t.Matches[i]; m.Known() {
			won[m.Winner]++
			lost[m.Loser()]++
			e.addMatch(t, m)
		}
	}
	for _, entrant := range t.Standings() {
		id := entrant.ID
		e.Standings = append(e.Standings,
			Standing{t.Place(id), entrant.Name, entrant.Seed, won[id], lost[id], entrant.Dropped > 0})
	}
	return e
}

func (e *Export) addMatch(t *bracket.Tournament, m *bracket.Match) {
	match := Match{
		Number: m.ID, Round: roundName(m.Round), Players: [2]string{t.Name(m.Players[0]), t.Name(m.Players[1])},
		Wins: m.Wins, Winner: t.Name(m.Winner),
	}
	switch {
	case m.Ruled:
		match.Decided = "operator"
	case m.Walkover:
		match.Decided = "walkover"
	case m.Winner != 0:
		match.Decided = "played"
	}
	e.Matches = append(e.Matches, match)
	for i, played := range m.Games {
		for side, outcome := range played.Outcomes {
			game, seat := gameOf(m.Round, i+1, match.Players[side], outcome), [...]string{"-left", "-right"}[side]
			if t.Mode.Versus {
				seat = "" // one replay has both wells
			}
			game.Match, game.Replay = m.ID, fmt.Sprintf("replays/match-%03d-game-%d%s.replay", m.ID, i+1, seat)
			switch played.Winner {
			case engine.Nobody:
				game.Result = "tied"
			case engine.Side(side):
				game.Result = "won"
			default:
				game.Result = "lost"
			}
			e.Games = append(e.Games, game)
		}
	}
}

func gameOf(round contest.Round, number int, player string, o contest.Outcome) Game {
	return Game{
		Round: roundName(round), Number: number, Player: player, Score: o.Score, Lines: o.Lines, Level: o.Level,
		Ticks: o.Ticks, Completed: o.Completed, Grade: o.GradeName, ID: wire.GameID(o.Game),
	}
}

func roundName(r contest.Round) string {
	if r.Number == 0 {
		return string(r.Stage)
	}
	return fmt.Sprintf("%s-%d", r.Stage, r.Number)
}
