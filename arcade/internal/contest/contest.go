// Package contest is what a hub and its cabinets agree on in a tournament: the call to play, and its results.
// It is plain data. It is sent and stored as JSON, so a type may gain fields, and never loses or changes one.
package contest

import (
	"cmp"
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// The limits of a tournament. Names and titles are in characters.
const (
	MaxPlayers = 64
	MaxBestOf  = 9
	MaxTries   = 9
	MaxName    = 32
	MaxTitle   = 48
)

// Mode is what is played.
type Mode struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Rules is the fingerprint that every cabinet's mode of this name must have.
	Rules   string         `json:"rules"`
	Ranking ledger.Ranking `json:"ranking"`
	// Versus is false for a race, in which each plays alone on the same pieces.
	Versus bool `json:"versus,omitempty"`
	Level  int  `json:"level"`
}

// A Stage is a part of a tournament.
type Stage string

// The stages. With single elimination there are only Rounds, Semifinal and Final.
const (
	Qualifier    Stage = "qualifier"
	Rounds       Stage = "round"
	Semifinal    Stage = "semifinal"
	Final        Stage = "final"
	Winners      Stage = "winners"
	WinnersFinal Stage = "winners-final"
	Losers       Stage = "losers"
	LosersFinal  Stage = "losers-final"
	GrandFinal   Stage = "grand-final"
	// Reset is the second grand final, played if the unbeaten player loses the first.
	Reset Stage = "reset"
)

// Round is a column of the bracket.
type Round struct {
	Stage Stage `json:"stage"`
	// Number counts from 1, on the winners' side and the losers' apart.
	Number int `json:"number,omitempty"`
}

// Title is the round's name, and takes {number}.
func (r Round) Title() text.ID {
	switch r.Stage {
	case Qualifier:
		return "round.qualifier"
	case Semifinal:
		return "round.semifinal"
	case Final:
		return "round.final"
	case Winners:
		return "round.winners"
	case WinnersFinal:
		return "round.winners_final"
	case Losers:
		return "round.losers"
	case LosersFinal:
		return "round.losers_final"
	case GrandFinal:
		return "round.grand_final"
	case Reset:
		return "round.reset"
	case Rounds:
	}
	return "round.numbered"
}

// Controls is how a player likes the stick to act.
type Controls struct {
	Handling engine.Handling `json:"handling,omitempty"`
	UpDrop   input.UpDrop    `json:"up_drop,omitempty"`
}

// Valid reports whether each choice is one that exists.
func (c Controls) Valid() bool {
	return c.Handling < engine.Handlings && c.UpDrop <= input.UpDropsDiagonally
}

// Player is one side of a Call.
type Player struct {
	Name string `json:"name"`
	// ID is that in the venue, of one who signed up by phone.
	ID       string   `json:"id,omitempty"`
	Controls Controls `json:"controls,omitzero"`
	// Wins is the games won in this match so far. In a qualifier, Tried is the tries used before this Call.
	Wins  int `json:"wins,omitempty"`
	Tried int `json:"tried,omitempty"`
}

// A CallID names one Call, in digits and letters. A match that is moved or played again gets another.
type CallID string

// A Call asks one cabinet to play a match to its end, or some tries of a qualifier.
type Call struct {
	ID    CallID `json:"id"`
	Round Round  `json:"round"`
	Mode  Mode   `json:"mode"`
	Seed  uint64 `json:"seed"`
	// Players are the left seat's and the right's. A qualifier may have only one.
	Players []Player `json:"players"`
	// BestOf is a match's. A qualifier has Games to play, of the Tries that each player has in all.
	BestOf int `json:"best_of,omitempty"`
	Games  int `json:"games,omitempty"`
	Tries  int `json:"tries,omitempty"`
	// Played is how many of this Call's results the hub has.
	Played int `json:"played,omitempty"`
}

// SeedOf is the pieces of a game, counted from 1. Every try of a qualifier has the same.
func (c *Call) SeedOf(game int) uint64 {
	if c.Round.Stage == Qualifier {
		return c.Seed
	}
	seeds := engine.Random(c.Seed + uint64(game))
	return seeds.Next()
}

// WinsNeeded is the games that win a match of the best of so many.
func WinsNeeded(bestOf int) int { return bestOf/2 + 1 }

// Outcome is how one player's game ended.
type Outcome struct {
	// Game is its id in the venue, under which the hub has its replay.
	Game  string `json:"game,omitempty"`
	Score int    `json:"score"`
	Lines int    `json:"lines"`
	Level int    `json:"level"`
	Ticks int    `json:"ticks"`
	// Progress is how far it got towards the mode's goal.
	Progress   int      `json:"progress,omitempty"`
	Completed  bool     `json:"completed,omitempty"`
	Grade      int      `json:"grade,omitempty"`
	GradeName  string   `json:"grade_name,omitempty"`
	GradeTicks int      `json:"grade_ticks,omitempty"`
	Controls   Controls `json:"controls,omitzero"`
}

// Ranked is the outcome as a score table would have it.
func (o Outcome) Ranked(ranking ledger.Ranking) ledger.Game {
	return ledger.Game{
		Table: ledger.Table{Ranking: ranking}, Points: o.Score, Lines: o.Lines, Level: o.Level, Ticks: o.Ticks,
		Completed: o.Completed, Grade: o.Grade, GradeName: o.GradeName, GradeTicks: o.GradeTicks,
	}
}

// Compare is negative if a is the better game, and 0 for a tie. In a race for time, one who finishes beats one who
// does not, and of two who do not, the one who got further.
func Compare(ranking ledger.Ranking, a, b Outcome) int {
	switch {
	case ranking != ledger.ByTime || a.Completed && b.Completed:
		keyA, keyB := a.Ranked(ranking).SortKey(), b.Ranked(ranking).SortKey()
		return slices.Compare(keyA[:], keyB[:])
	case a.Completed:
		return -1
	case b.Completed:
		return 1
	default:
		return cmp.Compare(b.Progress, a.Progress)
	}
}

// Result is one game of a Call.
type Result struct {
	Call CallID `json:"call"`
	// Number counts the Call's games from 1, ties too.
	Number int `json:"number"`
	// Outcomes go with the Call's Players.
	Outcomes []Outcome `json:"outcomes"`
	// Winner indexes them. It is engine.Nobody for a tie, and in a qualifier.
	Winner engine.Side `json:"winner"`
}

// Orders are all that a tournament wants of a cabinet.
type Orders struct {
	// Title is the tournament's, and Modes are those that it plays. Without Modes, it has no use for this cabinet.
	Title string `json:"title,omitempty"`
	Modes []Mode `json:"modes,omitempty"`
	Call  *Call  `json:"call,omitempty"`
}

// Doing is what a cabinet is busy with.
type Doing string

// The things that a cabinet can be doing.
const (
	Idle Doing = "idle"
	// Occupied is a game of the public's, or the operator's menu.
	Occupied Doing = "occupied"
	Waiting  Doing = "waiting"
	Playing  Doing = "playing"
)

// Status is how a cabinet stands.
type Status struct {
	Doing Doing `json:"doing"`
	Seats int   `json:"seats"`
	// Unfit says that it lacks one of the tournament's modes, or has other rules for it.
	Unfit bool `json:"unfit,omitempty"`
	// Call is the one that it has taken up. Ready says which of its players have pressed Start.
	Call  CallID  `json:"call,omitempty"`
	Ready [2]bool `json:"ready"`
}
