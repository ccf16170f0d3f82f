package bot_test

import (
	"fmt"
	"testing"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
)

// playRound is one round of versus. The skills change seats with the seed.
// It returns the winner's skill, or 0 for a draw.
func playRound(rules *engine.Rules, a, b bot.Skill, seed uint64) (winner bot.Skill, ticks int) {
	skills := [2]bot.Skill{a, b}
	if seed%2 == 1 {
		skills = [2]bot.Skill{b, a}
	}
	m := engine.NewMatch(engine.Setup{Rules: *rules, Seed: seed, Level: 1, Format: engine.Duel})
	left, right := bot.New(skills[0], 2*seed), bot.New(skills[1], 2*seed+1)
	for !m.Over() && m.Interval() == 0 {
		m.Step([2]engine.Buttons{left.Buttons(m.Game(0)), right.Buttons(m.Game(1))})
	}
	if m.Winner() != engine.Nobody {
		winner = skills[m.Winner()]
	}
	return winner, m.Total(0).Ticks
}

func TestEachSkillBeatsTheOneBelow(t *testing.T) {
	t.Parallel()
	const rounds, needed = 7, 5
	rules := modeRules(t, "versus")
	for skill := bot.Beginner + 1; skill <= bot.Top; skill++ {
		wins := 0
		for seed := uint64(1); seed <= rounds && wins < needed; seed++ {
			if winner, _ := playRound(rules, skill, skill-1, seed); winner == skill {
				wins++
			}
		}
		if wins < needed {
			t.Errorf("skill %d beat skill %d in %d of %d rounds", skill, skill-1, wins, rounds)
		}
	}
}

func TestEqualsWithDifferentSeedsPlayDifferently(t *testing.T) {
	m := engine.NewMatch(engine.Setup{Rules: *modeRules(t, "versus"), Seed: 1, Level: 1, Format: engine.Duel})
	left, right := bot.New(bot.Top, 1), bot.New(bot.Top, 2)
	for *m.Game(0).Field() == *m.Game(1).Field() {
		if m.Total(0).Pieces > 100 {
			t.Fatal("two top bots mirror each other, so every round would be a draw")
		}
		m.Step([2]engine.Buttons{left.Buttons(m.Game(0)), right.Buttons(m.Game(1))})
	}
}

// BenchmarkLadder plays one round an iteration: run it with -benchtime=100x.
func BenchmarkLadder(b *testing.B) {
	rules := modeRules(b, "versus")
	for skill := bot.Beginner + 1; skill <= bot.Top; skill++ {
		b.Run(fmt.Sprintf("%d-against-%d", skill, skill-1), func(b *testing.B) {
			var rounds, wins, ticks int
			for b.Loop() {
				rounds++
				winner, length := playRound(rules, skill, skill-1, uint64(rounds))
				ticks += length
				if winner == skill {
					wins++
				}
			}
			b.ReportMetric(100*float64(wins)/float64(rounds), "%won")
			b.ReportMetric(float64(ticks)/engine.TicksPerSecond/float64(rounds), "game-s/round")
		})
	}
}
