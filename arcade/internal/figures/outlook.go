package figures

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// An ordinary player, as the select screen imagines one. Times are in ticks.
const (
	minute = 60 * engine.TicksPerSecond
	// A piece takes pieceTicks to place, and slowDropTicks more where it cannot be dropped at once.
	pieceTicks, slowDropTicks = 110, 30
	// The player is beaten once a piece falls freeRows and locks in less than leastTicks.
	freeRows, leastTicks = 12, 100
	// longestMinutes is as far as the game is followed.
	longestMinutes = 15
)

// fillOutlook says how hard a mode is from a start level, and how long it lasts.
func fillOutlook(o *model.Outlook, mode *model.Mode, level int, l *text.Language) {
	ticks, beaten := ordinaryGame(&mode.Rules, level)
	hardness := mode.Hardness
	if hardness == model.DerivedHardness {
		hardness = deriveHardness(mode, ticks, beaten)
	}
	o.Hardness = l.Say([...]text.ID{
		model.Easy: "outlook.easy", model.Medium: "outlook.medium", model.Hard: "outlook.hard",
		model.Expert: "outlook.expert",
	}[hardness])
	o.Done, o.Pips = int(hardness), int(model.Expert)
	var room [128]byte
	id, count := length(mode, ticks, beaten)
	o.Length.Set(l.Append(room[:0], id, text.Count(count)))
}

func length(mode *model.Mode, ticks int, beaten bool) (id text.ID, count int) {
	goal, versus := mode.Rules.Goal, mode.Rules.Versus
	timed := goal.Kind == engine.GoalTicks && !beaten && versus == nil
	switch {
	case mode.Minutes > 0:
		return "outlook.about", mode.Minutes
	case timed && goal.Amount%minute == 0:
		return "outlook.minutes", goal.Amount / minute
	case timed:
		return "outlook.seconds", goal.Amount / engine.TicksPerSecond
	case versus != nil:
		ticks *= (versus.Rounds + 1) / 2
	}
	if ticks >= longestMinutes*minute {
		return "outlook.longer", longestMinutes
	}
	return "outlook.about", max((ticks+minute/2)/minute, 1)
}

func deriveHardness(mode *model.Mode, ticks int, beaten bool) model.Hardness {
	rules := &mode.Rules
	contest := rules.Versus != nil || mode.Ranking == ledger.ByTime || rules.Goal.Kind == engine.GoalTicks
	unforgiving := rules.LockDelay == 0 || !rules.Hold && !rules.Ghost
	switch {
	case beaten && ticks < minute/2:
		return model.Expert
	case beaten && (unforgiving || ticks < 4*minute && rules.Versus == nil):
		return model.Hard
	case beaten || contest || unforgiving:
		return model.Medium
	default:
		return model.Easy
	}
}

// ordinaryGame follows an ordinary player a piece at a time, until the goal is reached or the pace is too much.
func ordinaryGame(rules *engine.Rules, start int) (ticks int, beaten bool) {
	for pieces := 0; ticks < longestMinutes*minute; pieces++ {
		lines := pieces * 4 / engine.Width
		level := start + levelsGained(rules, pieces, lines, ticks)
		if reached(rules.Goal, level, lines, ticks) {
			break
		}
		pace := rules.Gravity.At(level)
		if pace.LockDelay == engine.RulesDelay {
			pace.LockDelay = rules.LockDelay
		}
		if freeRows*pace.Speed.Ticks/pace.Speed.Rows+int64(pace.LockDelay) < leastTicks {
			return ticks, true
		}
		ticks += pieceTicks + rules.EntryDelay
		if !rules.HardDrop {
			ticks += slowDropTicks
		}
	}
	return ticks, false
}

func levelsGained(rules *engine.Rules, pieces, lines, ticks int) (levels int) {
	if rules.LinesPerLevel > 0 {
		levels += lines / rules.LinesPerLevel
	}
	if rules.TicksPerLevel > 0 {
		levels += ticks / rules.TicksPerLevel
	}
	// With a level for a goal and nothing else to raise it, the rules count pieces and lines themselves.
	if rules.Goal.Kind == engine.GoalLevel && rules.LinesPerLevel == 0 && rules.TicksPerLevel == 0 {
		return pieces + lines
	}
	return levels
}

func reached(goal engine.Goal, level, lines, ticks int) bool {
	switch goal.Kind {
	case engine.Endless:
		return false
	case engine.GoalTicks:
		return ticks >= goal.Amount
	case engine.GoalLevel:
		return level >= goal.Amount
	case engine.GoalDig:
		// Every other line is spent uncovering the next hole.
		return lines/2 >= goal.Amount
	default:
		return lines >= goal.Amount
	}
}
