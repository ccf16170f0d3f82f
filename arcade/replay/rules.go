package replay

import (
	"cmp"
	"fmt"

	"bitfall/arcade/engine"
)

// storedRules is engine.Rules as files and fingerprints spell them. Its names and their order never change.
// A new field must be left out at its zero value, and that value must mean the old behaviour.
type storedRules struct {
	System        string        `json:"system"`
	Gravity       storedCurve   `json:"gravity"`
	Height        int           `json:"height,omitzero"`
	Randomizer    string        `json:"randomizer"`
	Previews      int           `json:"previews,omitzero"`
	Hold          bool          `json:"hold,omitzero"`
	Ghost         bool          `json:"ghost,omitzero"`
	HardDrop      bool          `json:"hard_drop,omitzero"`
	DAS           int           `json:"das,omitzero"`
	Repeat        int           `json:"repeat,omitzero"`
	LockDelay     int           `json:"lock_delay,omitzero"`
	LockReset     string        `json:"lock_reset"`
	EntryDelay    int           `json:"entry_delay,omitzero"`
	ClearDelay    int           `json:"clear_delay,omitzero"`
	LinesPerLevel int           `json:"lines_per_level,omitzero"`
	TicksPerLevel int           `json:"ticks_per_level,omitzero"`
	Goal          string        `json:"goal"`
	GoalAmount    int           `json:"goal_amount,omitzero"`
	Versus        *storedVersus `json:"versus,omitzero"`
	storedExtras
}

// storedCurve is a curve by columns, as it may have a thousand entries.
type storedCurve struct {
	Level      []int   `json:"level"`
	Rows       []int64 `json:"rows"`
	Ticks      []int64 `json:"ticks"`
	LockDelay  []int   `json:"lock_delay"`
	EntryDelay []int   `json:"entry_delay"`
}

// storedVersus converts to and from engine.Versus, so the compiler notices a field added there.
type storedVersus struct {
	Rounds       int    `json:"rounds,omitzero"`
	LadderRounds int    `json:"ladder_rounds,omitzero"`
	Lines        [4]int `json:"lines,omitzero"`
	Spins        [3]int `json:"spins,omitzero"`
	Minis        [2]int `json:"minis,omitzero"`
	BackToBack   int    `json:"back_to_back,omitzero"`
	Perfect      int    `json:"perfect,omitzero"`
	Combo        []int  `json:"combo,omitempty"`
	MaxRise      int    `json:"max_rise,omitzero"`
	HoleChange   int    `json:"hole_change,omitzero"`

	Warning       int `json:"warning,omitzero"`
	Wells         int `json:"wells,omitzero"`
	MaxRivalSkill int `json:"max_rival_skill,omitzero"`
}

func systemNames() names[engine.System] {
	return names[engine.System]{
		engine.Original: "original", engine.Modern: "modern", engine.Classic: "classic", engine.Master: "master",
	}
}

func randomizerNames() names[engine.Randomizer] {
	return names[engine.Randomizer]{
		engine.DealUniform: "uniform", engine.DealBag: "bag",
		engine.DealClassic: "classic", engine.DealHistory: "history", engine.DealLongHistory: "history6",
	}
}

func lockResetNames() names[engine.LockReset] {
	return names[engine.LockReset]{engine.ResetOnMove: "move", engine.ResetOnStep: "step", engine.ResetAlways: "always"}
}

func goalNames() (all names[engine.GoalKind]) {
	for kind := range engine.GoalKinds {
		all = append(all, kind.String())
	}
	return all
}

func storeRules(r *engine.Rules) storedRules {
	return storedRules{
		System: systemNames()[r.System], Gravity: storeCurve(r.Gravity), Height: r.Height,
		Randomizer: randomizerNames()[r.Randomizer], Previews: r.Previews,
		Hold: r.Hold, Ghost: r.Ghost, HardDrop: r.HardDrop, DAS: r.DAS, Repeat: r.Repeat,
		LockDelay: r.LockDelay, LockReset: lockResetNames()[r.LockReset], EntryDelay: r.EntryDelay, ClearDelay: r.ClearDelay,
		LinesPerLevel: r.LinesPerLevel, TicksPerLevel: r.TicksPerLevel,
		Goal: r.Goal.Kind.String(), GoalAmount: r.Goal.Amount,
		Versus: (*storedVersus)(r.Versus), storedExtras: storeExtras(r),
	}
}

func (s *storedRules) load(r *engine.Rules) error {
	*r = engine.Rules{
		Height: s.Height, Previews: s.Previews,
		Hold: s.Hold, Ghost: s.Ghost, HardDrop: s.HardDrop, DAS: s.DAS, Repeat: s.Repeat,
		LockDelay: s.LockDelay, EntryDelay: s.EntryDelay, ClearDelay: s.ClearDelay,
		LinesPerLevel: s.LinesPerLevel, TicksPerLevel: s.TicksPerLevel,
		Goal:   engine.Goal{Amount: s.GoalAmount},
		Versus: (*engine.Versus)(s.Versus),
	}
	return cmp.Or(
		systemNames().load(&r.System, "rule set", s.System),
		randomizerNames().load(&r.Randomizer, "randomizer", s.Randomizer),
		lockResetNames().load(&r.LockReset, "lock reset", s.LockReset),
		goalNames().load(&r.Goal.Kind, "goal", s.Goal),
		s.Gravity.load(&r.Gravity),
		s.loadExtras(r),
	)
}

func storeCurve(curve engine.Curve) (s storedCurve) {
	for _, pace := range curve {
		s.Level = append(s.Level, pace.Level)
		s.Rows = append(s.Rows, pace.Speed.Rows)
		s.Ticks = append(s.Ticks, pace.Speed.Ticks)
		s.LockDelay = append(s.LockDelay, pace.LockDelay)
		s.EntryDelay = append(s.EntryDelay, pace.EntryDelay)
	}
	return s
}

func (s *storedCurve) load(curve *engine.Curve) error {
	n := len(s.Level)
	if n > engine.MaxLevel+1 || len(s.Rows) != n || len(s.Ticks) != n || len(s.LockDelay) != n || len(s.EntryDelay) != n {
		return fmt.Errorf("%w (its gravity curve is not a table of up to %d levels)", errDamaged, engine.MaxLevel+1)
	}
	for i, level := range s.Level {
		*curve = append(*curve, engine.Pace{
			Level: level, Speed: engine.Speed{Rows: s.Rows[i], Ticks: s.Ticks[i]},
			LockDelay: s.LockDelay[i], EntryDelay: s.EntryDelay[i],
		})
	}
	return nil
}
