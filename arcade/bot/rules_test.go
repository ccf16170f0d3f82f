package bot_test

import (
	"fmt"
	"testing"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
)

func pick[T comparable](random *engine.Random, choices ...T) T {
	return choices[random.Below(len(choices))]
}

// anyRules are rules that an operator could write, playable or not.
func anyRules(random *engine.Random) *engine.Rules {
	speed := pick(random, engine.Speed{Rows: 1, Ticks: 600}, engine.Speed{Rows: 1, Ticks: 20},
		engine.Speed{Rows: 1, Ticks: 4},
		engine.Speed{Rows: 1, Ticks: 1}, engine.Speed{Rows: 20, Ticks: 1})
	return &engine.Rules{
		System:     engine.System(random.Below(4)),
		Gravity:    engine.Curve{{Speed: speed, LockDelay: engine.RulesDelay, EntryDelay: engine.RulesDelay}},
		Height:     pick(random, engine.MinHeight, 15, 20, engine.MaxHeight),
		Randomizer: engine.Randomizer(random.Below(4)),
		Previews:   random.Below(engine.MaxPreviews + 1),
		Hold:       pick(random, false, true), HardDrop: pick(random, false, true),
		DAS: pick(random, 1, 5, 16, engine.MaxDelay), Repeat: pick(random, 0, 1, 6, engine.MaxDelay),
		LockDelay: pick(random, 0, 1, 8, 30, engine.MaxDelay), LockReset: engine.LockReset(random.Below(3)),
		EntryDelay: pick(random, 0, 1, 6, 30, engine.MaxDelay), ClearDelay: pick(random, 0, 20, engine.MaxDelay),
	}
}

// playable reports whether a hand has the time to steer, and the well the room to put a bad run of pieces.
func playable(r *engine.Rules) bool {
	speed := r.Gravity[0].Speed
	slow := speed.Ticks >= 20 || speed.Ticks >= 4 && r.Height >= 20
	return r.Height >= 15 && (slow || r.LockDelay >= 30 && r.Previews > 0)
}

func TestPlaysUnderAnyRules(t *testing.T) {
	t.Parallel()
	const cases, pieces = 40, 50
	for seed := range uint64(cases) {
		random := engine.Random(seed)
		rules := anyRules(&random)
		if err := rules.Validate(); err != nil {
			t.Fatal(err)
		}
		name := fmt.Sprintf("seed %d, %+v", seed, *rules)
		checkHand(t, name, newTable(rules, 1, bot.Beginner+bot.Skill(seed%4), seed).record(10))
		table := newTable(rules, 1, bot.Top, seed)
		checkHand(t, name, table.record(pieces))
		if stats := table.game.Stats(); playable(rules) && (stats.Pieces < pieces || stats.Lines < 6) {
			t.Errorf("%s: %d lines from %d pieces", name, stats.Lines, stats.Pieces)
		}
	}
}

func TestTimeMayRunOutInAnyTick(t *testing.T) {
	for ticks := 1; ticks <= 90; ticks++ {
		for _, skill := range []bot.Skill{3, bot.Top} {
			random := engine.Random(ticks)
			rules := anyRules(&random)
			rules.Goal, rules.Previews = engine.Goal{Kind: engine.GoalTicks, Amount: ticks}, min(rules.Previews, 2)
			stats := newTable(rules, 1, skill, 1).playTo(ticks + 1)
			if stats.Ticks > ticks || stats.Ticks < ticks && playable(rules) {
				t.Errorf("%+v: the game ended in tick %d", *rules, stats.Ticks)
			}
		}
	}
}

func TestMatchesEndUnderAnyRules(t *testing.T) {
	t.Parallel()
	for seed := range uint64(40) {
		random := engine.Random(seed)
		rules := anyRules(&random)
		rules.EntryDelay, rules.ClearDelay, rules.LockDelay = rules.EntryDelay%50, rules.ClearDelay%50, rules.LockDelay%50
		rules.Gravity = append(rules.Gravity, engine.Pace{Level: 4, Speed: engine.Speed{Rows: 20, Ticks: 1}})
		rules.TicksPerLevel, rules.LinesPerLevel = 200, pick(&random, 0, 3)
		rules.Goal = engine.Goal{Kind: engine.GoalKind(random.Below(4)), Amount: pick(&random, 2, 9, 500)}
		rules.Versus = &engine.Versus{
			Rounds: 1, LadderRounds: 1, Lines: [4]int{3, 6, 12, 20}, MaxRise: pick(&random, 1, 20), HoleChange: 50,
		}
		if err := rules.Validate(); err != nil {
			t.Fatal(err)
		}
		if _, ticks := playRound(rules, bot.Top, bot.Beginner+bot.Skill(seed%5), seed); ticks == 0 {
			t.Errorf("seed %d: no tick was played", seed)
		}
	}
}
