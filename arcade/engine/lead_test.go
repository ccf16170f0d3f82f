package engine_test

import (
	"slices"
	"testing"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/config/configtest"
)

// playedAhead is a match between bots whose every clear attacks, with the buttons of each step.
func playedAhead(t *testing.T, mode string, seed uint64) (setup engine.Setup, steps [][]engine.Buttons) {
	rules := configtest.Settings(t, "[modes."+mode+"]", "garbage_lines = [3, 5, 7, 9]").Mode(mode).Rules
	setup = rules.SetupFor(2)
	setup.Seed, setup.Level, setup.AttackDelay, setup.Sides = seed, 1, 60, min(setup.Sides, 4)
	m, hands := engine.NewMatch(setup), []*bot.Player{}
	for side := range m.Sides() {
		hands = append(hands, bot.New(bot.Skill(2+side%2), seed+uint64(side)))
	}
	for !m.Over() {
		held := make([]engine.Buttons, len(hands))
		for side, hand := range hands {
			held[side] = hand.Buttons(m.Game(engine.Side(side)))
		}
		m.StepAll(held)
		steps = append(steps, held)
	}
	return setup, steps
}

func TestALeadsWellDoesJustWhatItWillInTheMatch(t *testing.T) {
	for _, mode := range []string{"battle", "versus"} {
		setup, steps := playedAhead(t, mode, 1)
		truth, agreed := engine.NewMatch(setup), engine.NewMatch(setup)
		sides := truth.Sides() / 2
		lead, random := engine.NewLead(agreed, sides), engine.Random(7)
		for _, held := range steps {
			// The match lags by anything up to the whole delay.
			for !lead.CanStep() || agreed.Steps() < truth.Steps() && random.Below(100) < 45 {
				agreed.StepAll(steps[agreed.Steps()])
				lead.Follow()
			}
			lead.Step(held)
			if truth.StepAll(held); truth.Interval() > 0 || truth.Over() {
				continue
			}
			for side := range sides {
				got, want := lead.Match().Game(side), truth.Game(side)
				if !got.Agrees(want) || got.Incoming() != want.Incoming() || *got.Stats() != *want.Stats() {
					t.Fatalf("%s: side %d differs at step %d", mode, side, truth.Steps())
				}
			}
		}
		for agreed.Steps() < truth.Steps() {
			agreed.StepAll(steps[agreed.Steps()])
			lead.Follow()
		}
		if shown := lead.Match(); shown.Hash() != truth.Hash() || !lead.Done() || shown.Winner() != truth.Winner() {
			t.Errorf("%s: the picture does not end as the match does", mode)
		}
		if truth.Total(0).Risen == 0 || mode == "versus" && truth.Round() < 2 {
			t.Errorf("%s: no garbage rose or no round ended, so the test shows little", mode)
		}
	}
}

func TestAMatchPlaysTheSameWithItsSidesTurned(t *testing.T) {
	for _, mode := range []string{"battle", "versus"} {
		setup, steps := playedAhead(t, mode, 2)
		plain, turned := engine.NewMatch(setup), engine.NewMatch(setup)
		for _, held := range steps {
			plain.StepAll(held)
			turned.StepAll(slices.Concat(held[1:], held[:1]))
			if plain.HashFrom(1) != turned.Hash() {
				t.Fatalf("%s: they differ at step %d", mode, plain.Steps())
			}
		}
	}
}

func TestOnlyADuelWithADelayCanBeResigned(t *testing.T) {
	setup := configtest.Settings(t).Mode("versus").Rules.SetupFor(2)
	for _, setup.AttackDelay = range []int{0, 60} {
		m := engine.NewMatch(setup)
		m.Step([2]engine.Buttons{engine.Resign, 0})
		if resigned := m.Over() && m.Winner() == 1; resigned != (setup.AttackDelay > 0) {
			t.Errorf("with a delay of %d, resigned is %v", setup.AttackDelay, resigned)
		}
	}
}
