package config

import (
	"slices"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/ledger"
	"bitfall/config/lenient"
)

const longHistory = "history6"

func modeNames(modes []arcade.Mode) []string {
	return mapped(modes, func(m arcade.Mode) string { return m.Name })
}

func level(target *int) field { return whole(target, 0, engine.MaxLevel) }

func frames(target *int) field { return whole(target, 0, engine.MaxDelay) }

func tune(target *arcade.Tune) field {
	names := []string{arcade.NoTune: "speed"}
	for t := arcade.TuneTitle; t < arcade.AllTunes; t++ {
		names = append(names, t.String())
	}
	return choice(target, "tune", names...)
}

func ruleSet(target *engine.System) field {
	return choice(target, "rule set", "original", "modern", "classic", "master")
}

// modeTable binds the keys that a mode has, apart from its base.
func modeTable(m *arcade.Mode, curves []arcade.Curve) table {
	r := &m.Rules
	rankings := mapped([]ledger.Ranking{
		ledger.ByScore, ledger.ByTime, ledger.ByGrade, ledger.ByStage, ledger.ByLevel, ledger.ByPlace,
	}, ledger.Ranking.String)
	t := table{path: "modes." + m.Name, help: "A mode. A built-in mode's name changes that mode.", keys: []key{
		{"title", translatable(&m.Title, &m.TitleIn, 60),
			"Its name on screen. A new mode's comes from the name of its table."},
		{"description", translatable(&m.Description, &m.DescriptionIn, 200),
			"One line on the select screen. With a new goal, the default describes that goal."},
		{"how_hard", choice(&m.Hardness, "hardness", "auto", "easy", "medium", "hard", "expert"),
			"How hard the select screen says it is. Auto works that out from the rules and the start level."},
		{"typical_minutes", whole(&m.Minutes, 0, 999),
			"How long the select screen says it lasts. 0 works that out in the same way."},
		{"credits", modeCredits(m), "The price of a game or a continue, for each player."},
		{"rules", ruleSet(&r.System), "How pieces turn, and how clears score."},
		{"goal", goal(&r.Goal), "What finishes the game."},
		{"ranking", choice(&m.Ranking, "ranking", rankings...),
			"The order of the score table. Time needs a goal of lines, garbage rows or a level, " +
				"grade needs Master rules, stage is for versus, and place for a battle."},
		{"start_level", level(&m.StartLevel), "The level first offered."},
		{"min_start_level", level(&m.MinLevel), "The lowest level on offer."},
		{"max_start_level", level(&m.MaxLevel), "The highest level on offer."},
		{"demo_level", level(&m.DemoLevel), "Where the attract show starts."},
		{"lines_per_level", whole(&r.LinesPerLevel, 0, 1000),
			"Lines that raise the level. 0 turns that off. Master rules count levels themselves."},
		{"seconds_per_level", scaled(&r.TicksPerLevel, engine.TicksPerSecond, 0, hourSeconds),
			"Time that raises the level. 0 turns that off."},
		{"height", whole(&r.Height, engine.MinHeight, engine.MaxHeight), "Rows in the well."},
		{"randomizer", choice(&r.Randomizer, "randomizer", "uniform", "bag", "classic", "history", longHistory),
			"How pieces are dealt. The histories try 4 or 6 times for a piece that is not among the last four."},
		{"music", tune(&m.Music), "The tune. With speed, game1, game2 and game3 follow how fast the pieces fall."},
		{"daily", toggle(&m.Daily), "Deals the same pieces in every game of one day, on every cabinet."},
		{"previews", whole(&r.Previews, 0, engine.MaxPreviews), "Coming pieces that are shown."},
		{"hold", toggle(&r.Hold), "Whether a piece can be put aside."},
		{"ghost", toggle(&r.Ghost), "Shows where the piece would land."},
		{"hard_drop", toggle(&r.HardDrop), "Whether a piece can be dropped at once."},
		{"das_frames", whole(&r.DAS, 1, engine.MaxDelay), "How long a direction is held before it repeats."},
		{"repeat_frames", frames(&r.Repeat), "The time between repeats. 0 goes straight to the wall."},
		{"lock_delay_frames", frames(&r.LockDelay), "How long a piece may rest. At 0 it locks when a step down is blocked."},
		{"lock_reset", choice(&r.LockReset, "lock reset rule", "move", "step", "always"),
			"What restarts the lock delay, besides getting lower: 15 moves, nothing, or any number of moves."},
		{"entry_delay_frames", frames(&r.EntryDelay), "The wait before each piece."},
		{"clear_delay_frames", frames(&r.ClearDelay), "The extra wait after a clear."},
		{"show_when_paused", toggle(&m.ShowWhenPaused),
			"Leaves the well in view in a pause. Otherwise it is hidden, and the game is counted back in."},
	}}
	t.keys = append(t.keys, extraKeys(r)...)
	t.keys = slices.Insert(t.keys, 3, gravityKeys(m, curves)...)
	if r.Versus != nil {
		t.keys = append(t.keys, versusKeys(m)...)
	}
	return t
}

func versusKeys(m *arcade.Mode) []key {
	v := m.Rules.Versus
	combo := wholes(func() []int { return v.Combo }, func(rows []int) { v.Combo = rows }, span{0, engine.MaxComboSteps},
		span{0, engine.MaxAttack})
	return []key{
		{"rounds", wholeAmong(&v.Rounds, 1, 3, 5, 7, engine.MaxRounds), "Two players play the best of this many."},
		{"ladder_rounds", wholeAmong(&v.LadderRounds, 1, 3, 5, 7, engine.MaxRounds), "The same, against each CPU opponent."},
		{"winner_stays", toggle(&m.WinnerStays), "Whether the winner plays on without paying."},
		{"wells", wholeAmong(&v.Wells, 0, 2, 3, 4, 5, 6, 7, engine.MaxSides),
			"Makes the mode a battle of this many wells, which CPU rivals fill up. 0 plays duels and the ladder."},
		{"max_rival_skill", whole(&v.MaxRivalSkill, 0, engine.Stages),
			"No rival in a battle plays above this skill. 0 sets no limit."},
		{"garbage_warning_frames", frames(&v.Warning),
			"How long an attack shows in the meter before it can rise. More than 60 starts a new score table."},
		{"garbage_lines", row(v.Lines[:], 0, engine.MaxAttack), "Rows sent for one to four lines."},
		{"garbage_spins", row(v.Spins[:], 0, engine.MaxAttack), "Rows sent for a T-spin of one to three lines."},
		{"garbage_minis", row(v.Minis[:], 0, engine.MaxAttack), "Rows sent for a mini T-spin of one or two lines."},
		{"garbage_back_to_back", whole(&v.BackToBack, 0, engine.MaxAttack), "Extra rows for a back-to-back clear."},
		{"garbage_perfect", whole(&v.Perfect, 0, engine.MaxAttack), "Rows for a perfect clear, in place of the rest."},
		{"garbage_combo", combo, "Extra rows for each clear of a run. The last number holds from there on."},
		{"garbage_max_rise", whole(&v.MaxRise, 1, engine.MaxAttack), "The most rows that rise after one piece."},
		{"garbage_hole_change", whole(&v.HoleChange, 0, 100),
			"The chance, in percent, that the hole moves between two rows of one attack."},
	}
}

func curveName(m *arcade.Mode, curves []arcade.Curve) field {
	names := mapped(curves, func(c arcade.Curve) string { return c.Name })
	return field{
		read: func(n *lenient.Node) problems {
			i, bad := lookUp(n, "curve", names)
			if bad == nil {
				m.Curve, m.Rules.Gravity = curves[i].Name, curves[i].Paces
			}
			return bad
		},
		literal: func() string { return lenient.Quote(m.Curve) },
		allowed: "the name of a curve",
		shape:   openChoice(names),
	}
}

// baseKey shows a mode's base, which has been read before its other keys.
func baseKey(base string, modes []string) key {
	return key{"base", field{
		read:    func(*lenient.Node) problems { return nil },
		literal: func() string { return lenient.Quote(base) },
		allowed: "the name of a mode",
		shape:   openChoice(modes),
	}, "The mode to start from, as this file leaves it. Every other key defaults to that mode's."}
}

// withBase puts the base key first.
func withBase(t table, base string, modes []string) table {
	t.keys = append([]key{baseKey(base, modes)}, t.keys...)
	return t
}
