package engine

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func newContest(format Format, changes ...func(*Rules)) *Match {
	rules := rulesFor(Modern, append([]func(*Rules){withVersus}, changes...)...)
	return NewMatch(Setup{Rules: *rules, Seed: 7, Level: 1, Format: format})
}

// playRound has the losers pile pieces up in the middle, until the round ends.
func playRound(t *testing.T, m *Match, losers ...Side) {
	t.Helper()
	for m.Interval() > 0 {
		m.Step([2]Buttons{})
	}
	for tick := 0; m.Interval() == 0 && !m.Over(); tick++ {
		var held [2]Buttons
		for _, side := range losers {
			held[side] = Drop * Buttons(tick%2)
		}
		m.Step(held)
		if tick > 100_000 {
			t.Fatal("the round does not end")
		}
	}
}

type standing struct {
	round  int
	wins   [2]int
	winner Side
	over   bool
}

func standingOf(m *Match) standing {
	return standing{m.Round(), [2]int{m.Wins(0), m.Wins(1)}, m.Winner(), m.Over()}
}

func TestBestOfThreeWithADraw(t *testing.T) {
	m := newContest(Duel)
	expect(t, "wins needed", m.WinsNeeded(), 2)
	pieces := 0
	for _, round := range []struct {
		losers []Side
		want   standing
	}{
		{[]Side{1}, standing{1, [2]int{1, 0}, 0, false}},
		{[]Side{0, 1}, standing{2, [2]int{1, 0}, Nobody, false}},
		{[]Side{0}, standing{3, [2]int{1, 1}, 1, false}},
		{[]Side{0}, standing{4, [2]int{1, 2}, 1, true}},
	} {
		playRound(t, m, round.losers...)
		expect(t, "standing", standingOf(m), round.want)
		pieces += m.Game(0).Stats().Pieces
	}
	expect(t, "pieces in all rounds", m.Total(0).Pieces, pieces)
	m.Step([2]Buttons{Continue, Continue})
	expect(t, "over, after asking to continue a duel", m.Over(), true)
}

func TestAnIdleMatchEnds(t *testing.T) {
	for format, rounds := range map[Format]int{Solo: 1, Duel: maxDraws, Ladder: maxDraws} {
		m := newContest(format)
		for range rounds {
			playRound(t, m)
		}
		expect(t, "standing", standingOf(m), standing{round: rounds, winner: Nobody, over: true})
	}
}

func TestLadder(t *testing.T) {
	m := newContest(Ladder)
	playRound(t, m, 1)
	firstWin := m.Total(0).Ticks
	playRound(t, m, 0)
	beaten, tick := m.Beaten()
	expect(t, "standing", standingOf(m), standing{1, [2]int{0, 1}, 1, true})
	expect(t, "beaten, and when", [2]int{beaten, tick}, [2]int{1, firstWin})

	m.Step([2]Buttons{1: Continue})
	expect(t, "over, after the CPU's side asks to continue", m.Over(), true)
	m.Step([2]Buttons{Continue})
	expect(t, "standing after a continue", standingOf(m), standing{round: 1, winner: Nobody})
	for stage := 2; stage <= Stages; stage++ {
		playRound(t, m, 1)
		beaten, _ = m.Beaten()
		expect(t, "beaten", beaten, stage)
		expect(t, "completed", m.Completed() && m.Over(), stage == Stages)
	}
	expect(t, "continues", m.Continues(), 1)
	expect(t, "can continue", m.CanContinue(), false)
}

func TestContinueKeepsTheScoreAndEmptiesTheWell(t *testing.T) {
	m := NewMatch(Setup{Rules: *rulesFor(Modern), Level: 4})
	m.Step([2]Buttons{Continue})
	expect(t, "continues, while still alive", m.Continues(), 0)
	playRound(t, m, 0)
	g := stage{m.Game(0), t}
	before := *g.Stats()
	g.run, g.backToBack = 3, true
	m.Step([2]Buttons{Continue})
	g.looks("")
	expect(t, "tiles", g.tiles, tiles{})
	expect(t, "totals", *g.Stats(), before)
	expect(t, "level", g.Level(), 4)
	expect(t, "a chain or combo survives", g.BackToBack() || g.Combo() > 0, false)
	expect(t, "over", m.Over(), false)
	expect(t, "tick of the next entry", g.until(Entered, 0), ReadyTicks+1)
}

func TestFirstToTheGoalWins(t *testing.T) {
	for side := range Side(2) {
		m := newContest(Duel, goal(GoalLines, 1))
		stage{m.Game(side), t}.arrange(0, "######IIII")
		playRound(t, m)
		expect(t, "winner", m.Winner(), side)
	}
}

func TestReachingTheGoalTogetherIsDecidedByRowsSentThenScore(t *testing.T) {
	for _, format := range []Format{Duel, Ladder} {
		for _, end := range []Goal{{GoalTicks, 600}, {GoalLevel, 2}, {GoalLines, 1}} {
			winner := func(a, b Stats, changes ...func(*Rules)) Side {
				m := newContest(format, append(changes, func(r *Rules) { r.Goal, r.TicksPerLevel = end, 600 })...)
				idle(m, ReadyTicks+1)
				a.Lines, b.Lines = 1, 1
				m.Game(0).stats, m.Game(1).stats = a, b
				playRound(t, m)
				return m.Winner()
			}
			expect(t, "winner by rows", winner(Stats{Sent: 3, Score: 900}, Stats{Sent: 4, Score: 800}), 1)
			expect(t, "winner by score", winner(Stats{Sent: 4, Score: 900}, Stats{Sent: 4, Score: 800}), 0)
			expect(t, "winner of a dead heat", winner(Stats{Sent: 4, Score: 900}, Stats{Sent: 4, Score: 900}), Nobody)
			expect(t, "winner, as first released", winner(Stats{Sent: 4}, Stats{}, asFirstReleased), Nobody)
		}
	}
}

func TestToppingOutTogetherIsADrawWhateverWasSent(t *testing.T) {
	m := newContest(Duel)
	m.Game(0).stats.Sent = 5
	playRound(t, m, 0, 1)
	expect(t, "winner", m.Winner(), Nobody)
}

func TestBothSidesGetTheSamePieces(t *testing.T) {
	for randomizer := range DealHistory + 1 {
		m := newContest(Duel, func(r *Rules) { r.Randomizer = randomizer })
		var dealt [2][]Kind
		var players [2]player
		for len(dealt[1]) < 20 && !m.Over() {
			held := [2]Buttons{players[0].buttons(m.Game(0))}
			if m.Steps()%4 == 0 {
				held[1] = players[1].buttons(m.Game(1))
			}
			m.Step(held)
			for side := range m.Sides() {
				if g := m.Game(side); g.Report().Signals.Has(Entered) {
					dealt[side] = append(dealt[side], g.motion.piece.Kind)
				}
			}
		}
		if len(dealt[0]) <= len(dealt[1]) || !slices.Equal(dealt[0][:len(dealt[1])], dealt[1]) {
			t.Errorf("randomizer %d dealt %v to the fast side and %v to the slow", randomizer, dealt[0], dealt[1])
		}
	}
}

func TestMatchesMirrorAndConserveGarbage(t *testing.T) {
	var total Stats
	seeded(t, func(t *rapid.T) {
		rules := drawRules(t, System(rapid.IntRange(0, int(Master)).Draw(t, "rule set")))
		withVersus(rules)
		rules.Versus.Lines[0] = rapid.IntRange(0, 3).Draw(t, "rows for a single")
		rules.Versus.MaxRise = rapid.IntRange(1, MaxAttack).Draw(t, "rise")
		rules.Versus.HoleChange = rapid.IntRange(0, 100).Draw(t, "hole change")
		setup := Setup{Rules: *rules, Seed: rapid.Uint64().Draw(t, "seed"), Format: Duel}
		m, mirror := NewMatch(setup), NewMatch(setup)
		for _, held := range script(setup, 10, 6000) {
			m.Step(held)
			mirror.Step([2]Buttons{held[1], held[0]})
			for side := range m.Sides() {
				g, image, sent := m.Game(side), mirror.Game(1-side), m.Game(1-side).stats.Sent
				if g.tiles != image.tiles || g.stats != image.stats || m.Wins(side) != mirror.Wins(1-side) ||
					(m.Winner() == side) != (mirror.Winner() == 1-side) || m.Over() != mirror.Over() {
					t.Fatalf("step %d: side %d differs from its mirror image", m.Steps(), side)
				}
				if sent != g.stats.Cancelled+g.stats.Risen+g.Incoming() {
					t.Fatalf("step %d: %d rows sent, but %d cancelled, %d risen and %d waiting",
						m.Steps(), sent, g.stats.Cancelled, g.stats.Risen, g.Incoming())
				}
			}
		}
		total = total.plus(m.Total(0))
	})
	if total.Cancelled < 20 || total.Risen < 20 {
		t.Errorf("the matches were too dull to prove much: %+v", total)
	}
}
