package arcade_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/ledger"
	"bitfall/config/configtest"
)

// crowd works a cabinet at random, and checks each tick.
type crowd struct {
	*rig
	random *rand.Rand
	// configs counts on from the seed, so that each list of modes has its turn.
	configs int
	// charges, freeHours and operates say whether games are paid for, only at some hours, and with the door open.
	charges, freeHours, operates bool
	// met counts what has come up, so that a test can tell that it has.
	met map[string]int
	// stages are each seat's in the last tick, and owed is the full price of all that was played.
	stages [arcade.Seats]arcade.Stage
	owed   int
}

func newCrowd(t *testing.T, seed uint64, met map[string]int) *crowd {
	c := &crowd{
		random: rand.New(rand.NewPCG(seed, 0)), configs: int(seed), met: met,
		charges: seed%4 != 1, freeHours: seed%4 == 3, operates: seed%3 == 0,
	}
	c.rig = newRig(t, c.config()...)
	return c
}

// config has other modes, prices and layout each time.
func (c *crowd) config() []string {
	pick := func(of ...string) string { return of[c.random.IntN(len(of))] }
	toml := []string{
		"cabinet.allow_exit = false", "timers.operator_seconds = 30", "attract.skill = 1", "timers.results_seconds = 5",
		"coins.continue = " + pick("true", "false"), "timers.select_seconds = 8",
		"modes.battle.max_rival_skill = 1", "modes.battle.wells = " + pick("2", "3"), "modes.versus.rounds = 1",
		"display.rotation = " + pick("0", "90"), "coins.bonus = " + pick("[]", `["3 for 2"]`),
	}
	lists := []string{"versus marathon classic", "battle versus", "battle daily", "easy battle",
		"versus battle easy", "daily classic versus", "battle", "marathon"}
	modes := strings.Fields(lists[c.configs%len(lists)])
	c.configs++
	toml = append(toml, `cabinet.modes = ["`+strings.Join(modes, `", "`)+`"]`)
	for _, mode := range modes {
		toml = append(toml, fmt.Sprintf("modes.%s.credits = %d", mode, 1+c.random.IntN(3)))
	}
	if c.charges {
		toml = append(toml, paid)
	}
	if c.freeHours {
		toml = append(toml, `coins.free_hours = ["00:00-12:00"]`)
	}
	return toml
}

// act does one thing, at either seat or to the cabinet.
func (c *crowd) act() {
	seat := c.random.IntN(arcade.Seats)
	p := keysOf(seat)
	switch roll := c.random.IntN(200); {
	case roll == 0:
		c.keeper.pending = &arcade.SettingsUpdate{Settings: configtest.Settings(c.T, c.config()...)}
	case roll == 1:
		c.clock.machine, c.clock.up = c.clock.machine.Add(12*time.Hour), c.clock.up+12*time.Hour
	case roll < 4:
		var lost input.Frame
		lost.Seats[seat].Lost, lost.Seats[seat].Unplugged = true, true
		c.feed(lost)
		c.events = append(c.events, c.view.Events...)
		c.check()
	case roll < 12, roll < 100 && c.view.Screen.Attract():
		c.meet(p, keysOf(1-seat))
	default:
		keys := []key{p.left, p.right, p.right, p.down, p.up, p.ccw, p.cw, p.start, p.coin}
		if c.stages[seat] == arcade.StagePlaying && c.view.Screen == arcade.ScreenPlay {
			for range 24 {
				keys = append(keys, p.drop)
			}
		}
		if c.operates {
			keys = append(keys, keyPause, keyTest, keyService)
		}
		c.press(keys[c.random.IntN(len(keys))])
	}
}

// meet has two friends pay, sit down together, and agree on a mode.
func (c *crowd) meet(first, second controls) {
	for range 1 + c.random.IntN(4) {
		c.press(first.coin, second.coin)
	}
	c.press(first.start, second.start)
	for range c.random.IntN(3) {
		c.press(first.down, second.down)
	}
	// In versus and battle this takes a handicap.
	for range c.random.IntN(2) * 2 {
		c.press(second.right)
	}
	c.press(first.start)
	c.press(second.start)
}

func (c *crowd) press(keys ...key) {
	c.set(true, keys...)
	for range 1 + c.random.IntN(12) {
		c.tick()
	}
	c.set(false, keys...)
	for range 4 {
		c.tick()
	}
}

func (c *crowd) tick() {
	c.wait(1)
	c.check()
}

func (c *crowd) check() {
	for _, e := range c.view.Events {
		switch {
		case e.Demo:
		case e.Kind == arcade.EventGameOver && e.ID == 0:
			c.Errorf("tick %d: seat %d's game ended without an id", c.view.Tick, e.Seat)
		case e.Kind == arcade.EventStart:
			c.began(e.Seat, e.Mode)
		}
	}
	for seat, s := range c.view.Stations {
		if s.ByCPU || c.view.Screen.Attract() {
			s.Stage = arcade.StageVacant
		}
		if c.stages[seat] == arcade.StageContinue && s.Stage == arcade.StagePlaying {
			c.owe(s.Mode.Name)
			c.met["a continue"]++
		}
		// A challenger's half shows the CPU until the duel has been announced.
		if s.ByCPU && s.BannerKind == arcade.BannerReady {
			s.Stage = arcade.StagePlaying
		}
		c.stages[seat] = s.Stage
	}
}

// began charges whoever comes from select or from an empty seat. A winner stays on free, as does one who is challenged.
func (c *crowd) began(seat int, mode string) {
	c.met[mode]++
	switch match := c.station(seat).Match; {
	case c.stages[seat] == arcade.StageVacant:
		c.met["a challenge"]++
	case c.stages[seat] != arcade.StageChoosing:
		return
	case match.Handicapped():
		c.met["a handicap"]++
	case match.Setup().Format == engine.Duel:
		c.met["a duel"]++
	case match.Setup().Format == engine.Battle && c.station(1-seat).Match == match:
		c.met["a battle of two"]++
	}
	c.owe(mode)
}

func (c *crowd) owe(mode string) {
	if s := c.view.Settings; !s.Coins.FreePlay {
		c.owed += s.Mode(mode).Credits
	}
}

// audit is for a cabinet that everyone has left.
func (c *crowd) audit() {
	b := c.ledger.Books(ledger.Lifetime)
	if b.Coins != c.count(arcade.EventCoin, false) ||
		b.CreditsBought+b.ServiceCredits != b.CreditsSpent+b.CreditsCleared+c.ledger.Credits() {
		c.Errorf("the books do not balance: %+v", b)
	}
	if b.CreditsSpent > c.owed || b.CreditsSpent < c.owed && !c.freeHours {
		c.Errorf("%d credits were spent on games worth %d", b.CreditsSpent, c.owed)
	}
	for _, mode := range b.Modes {
		if mode.Finished != mode.Games {
			c.Errorf("%d games of %s began, and %d were recorded", mode.Games, mode.Mode, mode.Finished)
		}
	}
	began, ended := c.count(arcade.EventStart, false), c.count(arcade.EventGameOver, false)
	if began+b.Continues != ended {
		c.Errorf("%d starts and %d continues had %d game overs", began, b.Continues, ended)
	}
	if c.cabinet.Done() {
		c.Error("a locked cabinet exited")
	}
}
