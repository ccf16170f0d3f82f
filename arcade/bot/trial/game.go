package trial

import (
	"cmp"
	"context"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/runner"
)

// A game that the bot does not lose must still end.
const (
	// endlessLines stops a game with no goal.
	endlessLines = 1000
	// maxTicks stops any game, after two hours of play.
	maxTicks = 2 * 60 * 60 * engine.TicksPerSecond
	// maxout is the highest score that Classic can show, which is its finish when it has no other.
	maxout = 999_999
)

// ending is why a game stopped.
type ending uint8

const (
	lost ending = iota
	completed
	capped
)

// MarshalText is the ending as JSON has it.
func (e ending) MarshalText() ([]byte, error) {
	return []byte([...]string{lost: "lost", completed: "completed", capped: "capped"}[e]), nil
}

// result is one game, as JSON has it.
type result struct {
	Seed      uint64 `json:"seed"`
	Score     int    `json:"score"`
	Lines     int    `json:"lines"`
	Level     int    `json:"level"`
	Pieces    int    `json:"pieces"`
	Ticks     int    `json:"ticks"`
	Completed bool   `json:"completed"`
	Ending    ending `json:"ending"`
	// Grade is empty where the rules have none.
	Grade         string `json:"grade"`
	BigClearLines int    `json:"big_clear_lines"`
	// Beaten is the opponents beaten on a ladder, and absent elsewhere.
	Beaten *int `json:"beaten,omitempty"`
	// Place and KnockOuts are absent except in a battle.
	Place     int  `json:"place,omitzero"`
	KnockOuts *int `json:"knock_outs,omitempty"`
	// Dug is the garbage rows cleared, and absent unless they are the goal.
	Dug *int `json:"dug,omitempty"`
	*duelResult

	grade engine.Grade
}

func play(ctx context.Context, plan *Plan, seed uint64) result {
	setup := plan.Rules.SetupFor(1)
	setup.Seed, setup.Level = seed, plan.Level
	game := runner.New(setup, runner.WithRivals(&setup, runner.Bot{Player: bot.New(bot.Top, seed)})...)
	m := game.Match()
	for m.Place(0) == 0 && !stopped(m) && ctx.Err() == nil {
		game.Step()
	}
	return resultOf(m)
}

func endless(m *engine.Match) bool {
	return m.Sides() == 1 && m.Setup().Rules.Goal.Kind == engine.Endless
}

func maxedOut(m *engine.Match) bool {
	return endless(m) && m.Setup().Rules.System == engine.Classic && m.Game(0).Stats().Score >= maxout
}

func stopped(m *engine.Match) bool {
	return maxedOut(m) || endless(m) && m.Game(0).Stats().Lines >= endlessLines || m.Steps() >= maxTicks
}

func resultOf(m *engine.Match) result {
	total, g := m.Total(0), m.Game(0)
	r := result{
		Seed: m.Setup().Seed, Score: total.Score, Lines: total.Lines, Level: g.Level(),
		Pieces: total.Pieces, Ticks: total.Ticks,
		Completed: m.Completed() || maxedOut(m), BigClearLines: total.BigClearLines, grade: engine.Ungraded,
	}
	if m.Setup().Format == engine.Battle {
		r.Place, r.KnockOuts, r.Completed = cmp.Or(m.Place(0), m.Standing()), new(m.KnockOuts(0)), m.Winner() == 0
	}
	switch {
	case r.Completed:
		r.Ending = completed
	case m.Place(0) == 0:
		r.Ending = capped
	}
	if grade, _, graded := g.Grade(); graded {
		r.Grade, r.grade = grade.String(), grade
	}
	if m.Setup().Rules.Goal.Kind == engine.GoalDig {
		r.Dug = new(g.Progress())
	}
	if m.Setup().Format == engine.Ladder {
		beaten, _ := m.Beaten()
		r.Beaten = &beaten
	}
	return r
}
