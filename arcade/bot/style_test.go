package bot_test

import (
	"fmt"
	"testing"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
)

type fighter struct {
	skill bot.Skill
	style bot.Style
}

// ladder is the cabinet's five opponents.
func ladder() []fighter {
	return []fighter{{1, bot.Plain}, {2, bot.Digger}, {3, bot.Chainer}, {4, bot.Spinner}, {5, bot.Watcher}}
}

// habits is what one side did, summed over rounds.
type habits struct {
	rounds, wins, pieces, spins, sent, risen int
	// chained counts clears that were the third or later of a run, and longest sums each round's best combo.
	chained, longest int
	// dug is rows of garbage cleared, and timed the rows sent at a well that was half full.
	dug, timed int
}

func (h *habits) per100Pieces(n int) float64 { return 100 * float64(n) / float64(h.pieces) }

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }

// fight plays a round of at most so many seconds, and adds what the first fighter did.
func (h *habits) fight(rules *engine.Rules, own, other fighter, seed uint64, seconds int) {
	m := engine.NewMatch(engine.Setup{Rules: *rules, Seed: seed, Level: 1, Format: engine.Duel})
	a, b := bot.NewStyled(own.skill, own.style, 2*seed), bot.NewStyled(other.skill, other.style, 2*seed+1)
	g, target := m.Game(0), m.Game(1)
	for !m.Over() && m.Interval() == 0 && m.Steps() < seconds*engine.TicksPerSecond {
		a.Watch(target)
		b.Watch(g)
		exposed := 2*(target.Field().Top()+target.Incoming()) >= rules.Height
		m.Step([2]engine.Buttons{a.Buttons(g), b.Buttons(target)})
		lock := &g.Report().Lock
		if lock.Combo >= 2 {
			h.chained++
		}
		if exposed {
			h.timed += lock.Sent
		}
	}
	s := g.Stats()
	h.rounds, h.wins, h.pieces, h.spins = h.rounds+1, h.wins+m.Wins(0), h.pieces+s.Pieces, h.spins+s.Spins
	h.sent, h.risen, h.longest, h.dug = h.sent+s.Sent, h.risen+s.Risen, h.longest+s.BestCombo, h.dug+s.Risen
	for y := range g.Field().Top() {
		if g.Tile(0, y) == engine.Garbage || g.Tile(1, y) == engine.Garbage {
			h.dug--
		}
	}
}

func TestEachStyleShowsAgainstThePlainOneOfItsSkill(t *testing.T) {
	t.Parallel()
	rules := modeRules(t, "versus")
	for _, c := range []struct {
		fighter
		what    string
		measure func(*habits) float64
		factor  float64
	}{
		{fighter{2, bot.Digger}, "garbage cleared", func(h *habits) float64 { return percent(h.dug, h.risen) }, 1.1},
		{fighter{3, bot.Chainer}, "combos", func(h *habits) float64 { return h.per100Pieces(h.chained) }, 3},
		{fighter{4, bot.Spinner}, "spins", func(h *habits) float64 { return h.per100Pieces(h.spins) }, 1.3},
	} {
		var styled, plain habits
		for seed := range uint64(3) {
			styled.fight(rules, c.fighter, fighter{c.skill, bot.Plain}, seed, 120)
			plain.fight(rules, fighter{c.skill, bot.Plain}, fighter{c.skill, bot.Plain}, seed, 120)
		}
		if got, usual := c.measure(&styled), c.measure(&plain); got <= c.factor*usual {
			t.Errorf("%s: %.1f with the style, and %.1f without", c.what, got, usual)
		}
	}
}

func TestTheWatcherAttacksSoonerWhenItsTargetIsExposed(t *testing.T) {
	t.Parallel()
	rules := modeRules(t, "versus")
	tall := make([]engine.Row, rules.Height/2)
	for y := range tall {
		tall[y] = engine.ColumnBit(0)
	}
	piecesToAttack := func(target *engine.Game) (pieces int) {
		for seed := range uint64(6) {
			g, player := engine.NewGame(rules, engine.Start{Seed: seed, Level: 1}), bot.NewStyled(bot.Top, bot.Watcher, seed)
			for g.Stats().Sent == 0 && !g.Over() {
				player.Watch(target)
				g.Step(player.Buttons(g))
			}
			pieces += g.Stats().Pieces
		}
		return pieces
	}
	guarded := piecesToAttack(engine.NewGame(rules, engine.Start{}))
	if exposed := piecesToAttack(engine.NewGame(rules, engine.Start{Board: tall})); 4*exposed > 3*guarded {
		t.Errorf("it took %d pieces against a tall stack, and %d against none", exposed, guarded)
	}
}

func TestEachOpponentBeatsTheOneBelow(t *testing.T) {
	t.Parallel()
	const rounds, needed = 7, 5
	rules, all := modeRules(t, "versus"), ladder()
	for i, below := range all[:len(all)-1] {
		var h habits
		for h.rounds < rounds && h.wins < needed {
			h.fight(rules, all[i+1], below, uint64(h.rounds), 600)
		}
		if h.wins < needed {
			t.Errorf("opponent %d won %d of %d rounds", i+2, h.wins, rounds)
		}
	}
}

// BenchmarkOpponents plays each against the one below, a round an iteration: run it with -benchtime=20x.
func BenchmarkOpponents(b *testing.B) {
	rules, all := modeRules(b, "versus"), ladder()
	for i, own := range all[1:] {
		b.Run(fmt.Sprint(own.skill), func(b *testing.B) {
			var h habits
			for b.Loop() {
				h.fight(rules, own, all[i], uint64(h.rounds), 600)
			}
			b.ReportMetric(percent(h.wins, h.rounds), "%won")
		})
	}
}

// BenchmarkStyles plays up to 90 s against the plain bot of the same skill, with the style and without it.
// Run it with -benchtime=10x.
func BenchmarkStyles(b *testing.B) {
	rules := modeRules(b, "versus")
	for _, styled := range ladder()[1:] {
		plain := fighter{styled.skill, bot.Plain}
		for i, own := range []fighter{styled, plain} {
			b.Run(fmt.Sprint(own.skill, "/", [...]string{"styled", "plain"}[i]), func(b *testing.B) {
				var h habits
				for b.Loop() {
					h.fight(rules, own, plain, uint64(h.rounds), 90)
				}
				b.ReportMetric(h.per100Pieces(h.spins), "spins/100")
				b.ReportMetric(h.per100Pieces(h.chained), "chained/100")
				b.ReportMetric(h.per100Pieces(h.sent), "sent/100")
				b.ReportMetric(float64(h.longest)/float64(h.rounds), "best-combo")
				b.ReportMetric(percent(h.dug, h.risen), "%dug")
				b.ReportMetric(percent(h.timed, h.sent), "%timed")
			})
		}
	}
}
