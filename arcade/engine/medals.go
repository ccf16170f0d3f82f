package engine

import "math/bits"

// Medal is a feat that Master rules can reward.
type Medal uint8

// The medals.
const (
	// MedalAllClear is for emptied wells, MedalSection for a quick section and MedalSkill for four-line clears.
	MedalAllClear Medal = iota
	MedalSection
	MedalSkill
	// MedalRecovery is for digging out of a full well, MedalRotation for many turns and MedalCombo for a long run.
	MedalRecovery
	MedalRotation
	MedalCombo
	// MedalKinds is how many kinds there are.
	MedalKinds
)

// Metal is the class of a medal.
type Metal uint8

// The metals.
const (
	NoMetal Metal = iota
	Bronze
	Silver
	Gold
)

// Medals is the part of the medals' conditions that differs between modes.
type Medals struct {
	// Fours is the four-line clears that win MedalSkill in each metal.
	Fours [Gold]int
	// SectionTicks is the time to beat for a gold MedalSection. Silver is within 5 seconds of it, and bronze within 10.
	SectionTicks int
}

// trophies is the medals held, and the counts towards more.
type trophies struct {
	metals [MedalKinds]Metal
	// wonAt is the tick in which each medal last improved.
	wonAt [MedalKinds]int32

	recoveries int
	buried     bool
	// turns and pieces count from the last judging of MedalRotation, of which there have been judged.
	turns, pieces, judged int
}

// Medal is the metal held of one medal, and the tick in which it was won.
func (g *Game) Medal(m Medal) (metal Metal, tick int) {
	return g.trophies.metals[m], int(g.trophies.wonAt[m])
}

func (g *Game) win(m Medal, metal Metal) {
	if t := &g.trophies; g.rules.Medals != nil && metal > t.metals[m] {
		t.metals[m], t.wonAt[m] = metal, int32(g.stats.Ticks)
		g.signal(MedalWon)
	}
}

// metalFor is the best metal whose need a count meets.
func metalFor(count int, needs [Gold]int) (metal Metal) {
	for metal < Gold && count >= needs[metal] {
		metal++
	}
	return metal
}

// judgeLock follows each lock, once it has been scored.
func (g *Game) judgeLock() {
	if g.rules.Medals == nil {
		return
	}
	g.win(MedalAllClear, metalFor(g.stats.Perfects, [Gold]int{1, 2, 3}))
	g.win(MedalSkill, metalFor(g.stats.Clears[3], g.rules.Medals.Fours))
	g.win(MedalCombo, metalFor(g.career.comboStep, [Gold]int{4, 5, 7}))
	g.judgeRecovery()
	g.judgeRotation()
}

func (g *Game) judgeSection(s Section) {
	const step = 5 * TicksPerSecond
	if m := g.rules.Medals; m != nil {
		g.win(MedalSection, metalFor(m.SectionTicks-s.Ticks, [Gold]int{-2 * step, -step, 1}))
	}
}

func (g *Game) judgeRecovery() {
	const buriedCells, freeCells = 150, 70
	t, cells := &g.trophies, 0
	for _, row := range g.field.rows[:g.field.Top()] {
		cells += bits.OnesCount16(uint16(row))
	}
	switch {
	case cells >= buriedCells:
		t.buried = true
	case t.buried && cells <= freeCells:
		t.buried, t.recoveries = false, t.recoveries+1
		g.win(MedalRecovery, metalFor(t.recoveries, [Gold]int{1, 2, 4}))
	}
}

// maxCountedTurns is how many turns of one piece count towards MedalRotation.
const maxCountedTurns = 4

func (g *Game) judgeRotation() {
	const tenthsNeeded = 12
	t, levels := &g.trophies, [Gold]int{300, 700, MaxLevel}
	t.turns, t.pieces = t.turns+int(g.motion.turns), t.pieces+1
	if t.judged == len(levels) || g.level < levels[t.judged] {
		return
	}
	t.judged++
	if g.startLevel < levels[0] && 10*t.turns >= tenthsNeeded*t.pieces {
		g.win(MedalRotation, Metal(t.judged))
	}
	t.turns, t.pieces = 0, 0
}
