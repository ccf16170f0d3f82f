package engine

import (
	"errors"
	"fmt"
)

// Limits on Rules. Delays are in ticks.
const (
	MaxPreviews   = 5
	MaxLevel      = 999
	MaxDelay      = 600
	maxGoal       = 10_000_000
	MaxRounds     = 9
	MaxAttack     = 20
	MaxComboSteps = 32
)

// Rules is everything that decides how a game plays. A game never changes its Rules.
type Rules struct {
	System  System
	Gravity Curve
	// Height is the number of visible rows.
	Height     int
	Randomizer Randomizer
	Previews   int
	Hold       bool
	Ghost      bool
	HardDrop   bool
	// Hints suggest a place for each piece. They change nothing in the game, but are a help that a score table must know.
	Hints bool
	// A held direction shifts at once, again after DAS ticks, then every Repeat ticks.
	// A Repeat of 0 goes straight to the wall.
	DAS, Repeat int
	// LockDelay is the ticks a piece may rest. At 0 it locks when a step down is blocked.
	LockDelay int
	LockReset LockReset
	// EntryDelay is the ticks between the one in which a piece locks and the one in which the next enters.
	// A clear adds ClearDelay. Classic lengthens both, by height and by timing.
	EntryDelay, ClearDelay int
	// LinesPerLevel and TicksPerLevel raise the level; 0 turns either off.
	// Master counts pieces and lines itself, and ignores LinesPerLevel.
	LinesPerLevel, TicksPerLevel int
	Goal                         Goal
	// DigRows is how many rows of GoalDig show at a time. 0 means ten.
	DigRows int
	// RisingPieces locks that clear nothing raise a row, and one fewer for each hundred levels. At 0 none rises.
	RisingPieces int
	RisingRows   RisingRows

	// Delays replace the rules' own from each entry's level on. They are in rising order of level.
	Delays []Delays
	// After Overtime ticks, unless that is 0, the speed and the delays are those of MaxLevel.
	Overtime int
	// SonicDrop makes Drop bring a piece to rest without locking it. HardDrop overrides it.
	SonicDrop bool
	// LockProtection keeps a Down that was held at the last lock from locking again, from LockProtectionLevel on.
	// It, QuickCharge, Scoring, Grading and Medals, which is nil if there are none, are for Master rules.
	LockProtection      bool
	LockProtectionLevel int
	// QuickCharge lets the auto-repeat charge in all of the entry delay but its first tick and its last two.
	QuickCharge bool
	Scoring     Scoring
	Grading     Grading
	Medals      *Medals

	// Barriers are in rising order of level. They and the credit roll, of RollTicks, are not for Versus.
	Barriers  []Barrier
	RollTicks int
	// RollStack takes the place of Stack in the roll, which begins with an empty well if they differ.
	Stack, RollStack Stack

	// Versus is nil unless wells play against each other.
	Versus *Versus
	// Revision is zero except in the rules of an old replay.
	Revision Revision
}

// LockReset says what restarts the lock delay.
type LockReset uint8

// The lock reset rules. Under each of them, getting lower than before restarts the delay.
const (
	// ResetOnMove also restarts it for a shift or turn, 15 times.
	ResetOnMove LockReset = iota
	// ResetOnStep restarts it for nothing else.
	ResetOnStep
	// ResetAlways restarts it for any number of shifts and turns, within the piece's life.
	ResetAlways
)

// Versus is the rules of a match between wells. Attacks are in rows.
type Versus struct {
	// Rounds and LadderRounds are "best of", between two players and against each CPU opponent.
	Rounds, LadderRounds int
	// Lines, Spins and Minis give the attack of clearing 1, 2, ... lines.
	Lines      [4]int
	Spins      [3]int
	Minis      [2]int
	BackToBack int
	// Perfect replaces the rest of the attack.
	Perfect int
	// Combo is the bonus by combo count; its last value holds from there on.
	Combo []int
	// MaxRise is the most rows that rise after one lock.
	MaxRise int
	// HoleChange is the chance, in percent, that the hole moves between two rows of one attack.
	HoleChange int
	// Warning is the ticks for which an attack waits in its target's meter before it may rise.
	Warning int
	// Wells makes the mode a Battle of that many. At 0 it is a Duel for two players, and a Ladder for one.
	Wells int
	// MaxRivalSkill holds a Battle's CPU rivals to that skill, unless it is 0.
	MaxRivalSkill int
}

// Validate reports every value that the engine cannot play with. Rules from outside the program must pass it first.
func (r *Rules) Validate() error {
	var c checks
	c.within("rule set", int(r.System), 0, int(Master))
	c.within("well height", r.Height, MinHeight, MaxHeight)
	c.within("randomizer", int(r.Randomizer), 0, int(DealLongHistory))
	c.within("previews", r.Previews, 0, MaxPreviews)
	c.within("DAS", r.DAS, 1, MaxDelay)
	c.within("repeat", r.Repeat, 0, MaxDelay)
	c.within("lock delay", r.LockDelay, 0, MaxDelay)
	c.within("lock reset", int(r.LockReset), 0, int(ResetAlways))
	c.within("entry delay", r.EntryDelay, 0, MaxDelay)
	c.within("clear delay", r.ClearDelay, 0, MaxDelay)
	c.within("lines per level", r.LinesPerLevel, 0, maxGoal)
	c.within("ticks per level", r.TicksPerLevel, 0, maxGoal)
	c.within("kind of goal", int(r.Goal.Kind), 0, int(GoalKinds-1))
	if r.Goal.Kind != Endless {
		c.within("goal", r.Goal.Amount, 1, maxGoal)
	}
	c.within("revision", int(r.Revision), 0, int(LatestRevision()))
	c.curve(r.Gravity)
	c.extras(r)
	if r.Versus != nil {
		c.versus(r.Versus)
	}
	return errors.Join(c...)
}

type checks []error

func (c *checks) within(what string, value, low, high int) {
	if value < low || value > high {
		*c = append(*c, fmt.Errorf("%s is %d, outside %d to %d", what, value, low, high))
	}
}

// extras checks the rules that most modes leave at zero.
func (c *checks) extras(r *Rules) {
	c.within("rows to dig at a time", r.DigRows, 0, MaxHeight-DigHeadroom)
	c.within("pieces for a rising row", r.RisingPieces, 0, MaxRisingPieces)
	c.within("kind of rising rows", int(r.RisingRows), 0, int(RiseMessy))
	c.delays(r.Delays)
	c.within("overtime", r.Overtime, 0, maxGoal)
	c.within("level of lock protection", r.LockProtectionLevel, 0, MaxLevel)
	c.within("scoring", int(r.Scoring), 0, int(ScoreSpeed))
	c.within("grading", int(r.Grading), 0, int(GradeByLevel))
	if m := r.Medals; m != nil {
		for _, fours := range m.Fours {
			c.within("four-line clears for a medal", fours, 1, maxGoal)
		}
		c.within("section time for a medal", m.SectionTicks, 1, maxGoal)
	}
	c.barriers(r.Barriers)
	c.within("length of the roll", r.RollTicks, 0, MaxRollTicks)
	c.within("kind of stack", int(max(r.Stack, r.RollStack)), 0, int(StackInvisible))
	if r.Versus != nil && (len(r.Barriers) > 0 || r.RollTicks > 0) {
		*c = append(*c, errors.New("a versus match cannot have barriers or a credit roll"))
	}
}

func (c *checks) curve(curve Curve) {
	c.within("number of gravity points", len(curve), 1, MaxLevel+1)
	lowest := 0
	for _, pace := range curve {
		c.within("gravity level", pace.Level, lowest, MaxLevel)
		lowest = pace.Level + 1
		c.within("lock delay", pace.LockDelay, RulesDelay, MaxDelay)
		c.within("entry delay", pace.EntryDelay, RulesDelay, MaxDelay)
		if s := pace.Speed; s.Ticks < 1 || s.Ticks > MaxSpeedTicks || s.Rows < 1 || s.Rows > MaxRowsPerTick*s.Ticks {
			*c = append(*c, fmt.Errorf("gravity at level %d is %d rows in %d ticks, not above 0 and up to 20G",
				pace.Level, s.Rows, s.Ticks))
		}
	}
}

func (c *checks) versus(v *Versus) {
	c.within("rounds", v.Rounds, 1, MaxRounds)
	c.within("ladder rounds", v.LadderRounds, 1, MaxRounds)
	c.within("number of combo bonuses", len(v.Combo), 0, MaxComboSteps)
	c.within("rows rising at once", v.MaxRise, 1, MaxAttack)
	c.within("hole change", v.HoleChange, 0, 100)
	c.within("garbage warning", v.Warning, 0, MaxDelay)
	c.within("number of wells", v.Wells, 0, MaxSides)
	c.within("rivals' skill", v.MaxRivalSkill, 0, Stages)
	for _, table := range [][]int{v.Lines[:], v.Spins[:], v.Minis[:], v.Combo, {v.BackToBack, v.Perfect}} {
		for _, rows := range table {
			c.within("attack", rows, 0, MaxAttack)
		}
	}
}
