package route

import (
	"slices"
	"strings"
	"testing"

	"bitfall/arcade/bot/internal/reach"
	"bitfall/arcade/engine"
)

const (
	spinDouble = "####....../###...####/####.#####"
	spinTriple = "##......../#........./#.########/#..#######/#.########"
	ledges     = "..##...##./........../#...##...#/#........#/##.#..#.##/#..#.##..#"
	cheese     = ".#..#...#./##..##.##./#....#..../#.##...#.#/..#..#.#../.###.#..##/##.#####.#"
)

func rulesFor(system engine.System, speed engine.Speed, lockDelay int) *engine.Rules {
	return &engine.Rules{
		System: system, Gravity: engine.Curve{{Speed: speed, LockDelay: engine.RulesDelay, EntryDelay: engine.RulesDelay}},
		Height: 20, Previews: 2, Hold: true, HardDrop: true, DAS: 8, Repeat: 1, LockDelay: lockDelay, EntryDelay: 20,
	}
}

// beforeEntry is a game near the end of its countdown.
func beforeEntry(t *testing.T, rules *engine.Rules, board string, kind engine.Kind) *engine.Game {
	t.Helper()
	rows, err := engine.ParseRows(board)
	if err != nil {
		t.Fatal(err)
	}
	return engine.NewGame(rules, engine.Start{Board: rows, Queue: []engine.Kind{kind, engine.L, engine.J}, Countdown: 20})
}

func explore(g *engine.Game, manner Manner) *Search {
	s := &Search{}
	s.Prepare(g.Geometry(), g.Field().Ceiling())
	s.Begin(g, Hand{Gap: 3}, manner)
	for !s.Done() {
		s.Explore(100)
	}
	return s
}

// follow plays a script on a copy of the game, lets the piece drop, and returns where it locked.
func follow(s *Search, g engine.Game, script []engine.Buttons) reach.Placement {
	for _, held := range script {
		g.Step(held)
	}
	for tick := 0; !g.Report().Signals.Has(engine.Locked | engine.Ended); tick++ {
		g.Step([...]engine.Buttons{0, 0, engine.Drop}[tick%3])
	}
	return s.finders[0].PlacementOf(g.Report().Lock.Piece, g.Report().Lock.Spin)
}

func TestEveryScriptEndsWherePromised(t *testing.T) {
	for system := range engine.Master + 1 {
		for _, pace := range []engine.Pace{
			{Speed: engine.Speed{Rows: 1, Ticks: 40}, LockDelay: 30}, {Speed: engine.Speed{Rows: 1, Ticks: 2}},
			{Speed: engine.Speed{Rows: 3, Ticks: 2}, LockDelay: 5}, {Speed: engine.Speed{Rows: 20, Ticks: 1}, LockDelay: 30},
		} {
			for _, board := range []string{spinDouble, spinTriple, ledges, cheese} {
				for kind := range engine.Kind(engine.Kinds) {
					g := beforeEntry(t, rulesFor(system, pace.Speed, pace.LockDelay), board, kind)
					s := explore(g, Manner{Swap: true, Early: true, Tuck: true})
					if len(s.Options()) == 0 {
						t.Fatalf("rule set %d at %+v: nowhere to put %v on %s", system, pace, kind, board)
					}
					for _, o := range s.Options() {
						if got := follow(s, *g, s.Script(&o)); got != o.Placement {
							t.Fatalf("rule set %d at %+v on %s: locked at %+v, want %+v", system, pace, board, got, o)
						}
					}
				}
			}
		}
	}
}

func TestGivenTimeTheHandReachesEveryPlacement(t *testing.T) {
	for system := range engine.Master + 1 {
		for _, board := range []string{spinDouble, spinTriple, ledges, cheese} {
			for kind := range engine.Kind(engine.Kinds) {
				g := beforeEntry(t, rulesFor(system, engine.Speed{Rows: 1, Ticks: 40}, 60), board, kind)
				s := explore(g, Manner{Tuck: true})
				for _, want := range s.finders[1].Placements(nil, &s.board, kind, false) {
					reached := func(o Option) bool {
						o.Placement.Spin, o.Placement.Tucked = want.Spin, want.Tucked
						return o.Placement == want
					}
					if !slices.ContainsFunc(s.Options(), reached) {
						t.Errorf("rule set %d on %s: no way to %+v", system, board, want)
					}
				}
			}
		}
	}
}

func TestEnteringTurnedAndChargedReachesTheWellAt20G(t *testing.T) {
	rules := rulesFor(engine.Master, engine.Speed{Rows: 20, Ticks: 1}, 30)
	rules.LockDelay, rules.LockReset = 7, engine.ResetOnStep
	g := beforeEntry(t, rules, strings.Repeat("#########./", 3)+"#########.", engine.I)
	inWell := func(o Option) bool { return o.Placement.X == 9 && o.Placement.Y == 0 }
	if slices.ContainsFunc(explore(g, Manner{}).Options(), inWell) {
		t.Error("the I reaches the well with no preparation, so this tests nothing")
	}
	s := explore(g, Manner{Early: true})
	i := slices.IndexFunc(s.Options(), inWell)
	if i < 0 {
		t.Fatal("the I does not reach the well")
	}
	const entry = 20
	if held := s.Script(&s.Options()[i])[entry]; !held.Has(engine.Right) || !held.Has(turns) {
		t.Errorf("the piece enters with buttons %07b held, want Right and a turn", held)
	}
}

func TestPlainDropsTakeNoNeedlessPress(t *testing.T) {
	rules := rulesFor(engine.Classic, engine.Speed{Rows: 1, Ticks: 40}, 0)
	rules.DAS, rules.Repeat = 16, 6
	for kind := range engine.Kind(engine.Kinds) {
		s := explore(beforeEntry(t, rules, "", kind), Manner{Tuck: true})
		for _, o := range s.Options() {
			hand, presses := Hand{}, 0
			for _, held := range s.Script(&o) {
				if hand.Move(held) {
					presses++
				}
			}
			if want := s.finders[0].Presses(o.Placement); presses != want {
				t.Errorf("%+v takes %d presses, want %d", o.Placement, presses, want)
			}
		}
	}
}
