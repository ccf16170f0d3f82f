package wire

import (
	"time"

	"bitfall/arcade/ledger"
)

// A GameID names a game in the whole venue, in digits and letters. A cabinet knows it as soon as the game ends.
type GameID string

// A PlayerID names a player who has signed in, in digits and letters. It is public.
type PlayerID string

// Game is a finished game, as its cabinet has it on record.
type Game struct {
	ID GameID `json:"id"`
	// Mode, Rules and Ranking name the table. Rules is a fingerprint.
	Mode    string         `json:"mode"`
	Rules   string         `json:"rules"`
	Ranking ledger.Ranking `json:"ranking"`
	// At and Day are by the cabinet's clock, which may be years out.
	At  time.Time  `json:"at"`
	Day ledger.Day `json:"day"`

	Name   string   `json:"name,omitempty"`
	Player PlayerID `json:"player,omitempty"`
	// Listed says that it competes for a place: it is ranked, and has not been deleted or cleared.
	Listed bool `json:"listed"`

	Players    int    `json:"players"`
	Score      int    `json:"score"`
	Lines      int    `json:"lines"`
	Level      int    `json:"level"`
	Ticks      int    `json:"ticks"`
	Grade      int    `json:"grade,omitempty"`
	GradeName  string `json:"grade_name,omitempty"`
	GradeTicks int    `json:"grade_ticks,omitempty"`
	Stage      int    `json:"stage,omitempty"`
	Completed  bool   `json:"completed,omitempty"`
	Continues  int    `json:"continues,omitempty"`
}

// GameOf describes a game on record.
func GameOf(id GameID, s ledger.Score) Game {
	return Game{
		ID: id, Mode: s.Table.Mode, Rules: s.Table.Rules, Ranking: s.Table.Ranking, At: s.At, Day: s.Day,
		Name: s.Name, Listed: s.Ranked(), Players: s.Players, Score: s.Points, Lines: s.Lines, Level: s.Level,
		Ticks: s.Ticks, Grade: s.Grade, GradeName: s.GradeName, GradeTicks: s.GradeTicks, Stage: s.Stage,
		Completed: s.Completed, Continues: s.Continues,
	}
}

// Outcome is how the game ended, as a ledger ranks it.
func (g Game) Outcome() ledger.Game {
	return ledger.Game{
		Table: ledger.Table{Mode: g.Mode, Rules: g.Rules, Ranking: g.Ranking}, Players: g.Players, Points: g.Score,
		Lines: g.Lines, Level: g.Level, Ticks: g.Ticks, Grade: g.Grade, GradeName: g.GradeName, GradeTicks: g.GradeTicks,
		Stage: g.Stage, Completed: g.Completed, Continues: g.Continues, Unranked: !g.Listed,
	}
}
