package showcase

import (
	"slices"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
)

// battleScene begins the name of every scene of a battle.
const battleScene = "battle"

func firstBattle(s *arcade.Settings) *arcade.Mode {
	for i := range s.Modes {
		if s.Modes[i].Rules.SetupFor(1).Format == engine.Battle {
			return &s.Modes[i]
		}
	}
	return nil
}

// heavyAttacks makes every round of a versus mode short.
func heavyAttacks(s *arcade.Settings) {
	s.Modes = slices.Clone(s.Modes)
	for i := range s.Modes {
		if rules := &s.Modes[i].Rules; rules.Versus != nil {
			rules.Versus = new(*rules.Versus)
			rules.Versus.Lines, rules.Versus.LadderRounds = [4]int{0, 0, 0, engine.MaxAttack}, 1
		}
	}
}

// playUntil waits for something to be true of the left seat's match, while that lasts.
func (v *visitor) playUntil(ticks int, done func(*engine.Match) bool) {
	for s := &v.view.Stations[0]; ticks > 0 && s.Stage == arcade.StagePlaying && !done(s.Match); ticks-- {
		v.wait(1)
	}
}

func (v *visitor) meetOpponent() {
	v.choose(0)
	v.begin(0)
	v.wait(second)
}

func (v *visitor) beatOpponent() {
	v.meetOpponent()
	v.playUntil(patienceTicks, func(m *engine.Match) bool { return m.Interval() == second })
}

func (v *visitor) climbLadder() {
	v.meetOpponent()
	v.hands[0] = bot.New(bot.Top, v.seed)
	v.playUntil(patienceTicks, (*engine.Match).Over)
	v.wait(5 * second)
}

// attacking reports whether an attack to or from the left seat is about halfway.
func attacking(m *engine.Match) bool {
	for attack := range m.Attacks {
		if (attack.From == 0 || attack.To == 0) && attack.Age == engine.AttackTicks/2 {
			return true
		}
	}
	return false
}

func (v *visitor) playBattle() {
	v.playAlone()
	v.playUntil(4*warmUp, func(m *engine.Match) bool { return m.Standing() < int(m.Sides()) })
	v.playUntil(warmUp, attacking)
}

func (v *visitor) playBattleOfTwo() {
	v.playDuel()
	v.playUntil(warmUp, attacking)
}

func (v *visitor) pauseBattleOfTwo() {
	v.choose(0)
	v.choose(1)
	v.begin(0)
	v.begin(1)
	v.wait(5 * second)
	v.pressCabinet(input.Pause)
	v.wait(second)
}

func (v *visitor) joinBesideBattle() {
	v.meetOpponent()
	v.wait(5 * second)
	v.mode = v.view.Settings.Mode(v.view.Settings.Cabinet.Modes[0])
	v.choose(1)
	v.wait(second)
}
