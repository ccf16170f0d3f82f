package replay

import (
	"cmp"

	"bitfall/arcade/engine"
)

// storedExtras is the part of storedRules that most modes leave out altogether.
type storedExtras struct {
	DigRows             int             `json:"dig_rows,omitzero"`
	RisingPieces        int             `json:"rising_pieces,omitzero"`
	RisingRows          string          `json:"rising_rows,omitzero"`
	Delays              []storedDelays  `json:"delays,omitempty"`
	Overtime            int             `json:"overtime,omitzero"`
	SonicDrop           bool            `json:"sonic_drop,omitzero"`
	LockProtection      bool            `json:"lock_protection,omitzero"`
	LockProtectionLevel int             `json:"lock_protection_level,omitzero"`
	QuickCharge         bool            `json:"quick_charge,omitzero"`
	Scoring             string          `json:"scoring,omitzero"`
	Grading             string          `json:"grading,omitzero"`
	Medals              *storedMedals   `json:"medals,omitzero"`
	Barriers            []storedBarrier `json:"barriers,omitempty"`
	RollTicks           int             `json:"roll_ticks,omitzero"`
	Stack               string          `json:"stack,omitzero"`
	RollStack           string          `json:"roll_stack,omitzero"`
	Hints               bool            `json:"hints,omitzero"`
}

type storedDelays struct {
	Level           int `json:"level"`
	Entry           int `json:"entry"`
	EntryAfterClear int `json:"entry_after_clear"`
	Clear           int `json:"clear"`
	DAS             int `json:"das"`
	Lock            int `json:"lock"`
}

type storedMedals struct {
	Fours        [engine.Gold]int `json:"fours"`
	SectionTicks int              `json:"section_ticks"`
}

type storedBarrier struct {
	Level int `json:"level"`
	Ticks int `json:"ticks"`
}

// The zero value of each of these has no name, and so is left out.

func risingNames() names[engine.RisingRows] {
	return names[engine.RisingRows]{engine.RiseMessy: "messy"}
}

func scoringNames() names[engine.Scoring] { return names[engine.Scoring]{engine.ScoreSpeed: "speed"} }

func gradingNames() names[engine.Grading] {
	return names[engine.Grading]{engine.GradeByPoints: "points", engine.GradeByLevel: "level"}
}

func stackNames() names[engine.Stack] {
	return names[engine.Stack]{engine.StackFading: "fading", engine.StackInvisible: "invisible"}
}

func (n names[E]) loadIfNamed(into *E, what, name string) error {
	if name == "" {
		return nil
	}
	return n.load(into, what, name)
}

func storeExtras(r *engine.Rules) storedExtras {
	s := storedExtras{
		DigRows: r.DigRows, RisingPieces: r.RisingPieces, RisingRows: risingNames()[r.RisingRows],
		Overtime: r.Overtime, SonicDrop: r.SonicDrop, QuickCharge: r.QuickCharge,
		LockProtection: r.LockProtection, LockProtectionLevel: r.LockProtectionLevel,
		Scoring: scoringNames()[r.Scoring], Grading: gradingNames()[r.Grading], Medals: (*storedMedals)(r.Medals),
		RollTicks: r.RollTicks, Stack: stackNames()[r.Stack], RollStack: stackNames()[r.RollStack],
		Hints: r.Hints,
	}
	for _, step := range r.Delays {
		s.Delays = append(s.Delays, storedDelays(step))
	}
	for _, barrier := range r.Barriers {
		s.Barriers = append(s.Barriers, storedBarrier(barrier))
	}
	return s
}

func (s *storedExtras) loadExtras(r *engine.Rules) error {
	r.DigRows, r.RisingPieces, r.Overtime, r.SonicDrop = s.DigRows, s.RisingPieces, s.Overtime, s.SonicDrop
	r.LockProtection, r.LockProtectionLevel, r.QuickCharge = s.LockProtection, s.LockProtectionLevel, s.QuickCharge
	r.Medals, r.RollTicks = (*engine.Medals)(s.Medals), s.RollTicks
	r.Hints = s.Hints
	for _, step := range s.Delays {
		r.Delays = append(r.Delays, engine.Delays(step))
	}
	for _, barrier := range s.Barriers {
		r.Barriers = append(r.Barriers, engine.Barrier(barrier))
	}
	return cmp.Or(
		risingNames().loadIfNamed(&r.RisingRows, "kind of rising rows", s.RisingRows),
		scoringNames().loadIfNamed(&r.Scoring, "scoring", s.Scoring),
		gradingNames().loadIfNamed(&r.Grading, "grading", s.Grading),
		stackNames().loadIfNamed(&r.Stack, "kind of stack", s.Stack),
		stackNames().loadIfNamed(&r.RollStack, "kind of stack", s.RollStack),
	)
}
