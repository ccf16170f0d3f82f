package engine

import (
	"slices"
	"testing"
)

// A move is a press for one tick, and then nothing until moveTicks have passed.
const moveTicks = 10

// makeMove reports whether the piece is still in play after a move.
func makeMove(g *Game, button Buttons) bool {
	for tick := range moveTicks {
		if tick > 0 {
			button = 0
		}
		g.Step(button)
		if g.report.Signals.Has(Locked | Ended) {
			return false
		}
	}
	return true
}

// stall is a way to keep a piece in play: some moves, and then a loop of them that may be empty.
type stall struct{ moves, loop []Buttons }

// stallSearch walks every state that moves can bring a piece to, on a game with no limit to a piece's life.
type stallSearch struct {
	path   []Buttons
	onPath map[motion]int
	// longest has, for each state that is done with, the first move and the length of the longest way on from it.
	longest map[motion]way
	cycle   *stall
}

type way struct {
	first  Buttons
	length int
}

// longestStall returns a cycle if the piece has one, and otherwise its longest life.
func longestStall(g Game) stall {
	s := stallSearch{onPath: map[motion]int{}, longest: map[motion]way{}}
	s.visit(&g)
	if s.cycle != nil {
		return *s.cycle
	}
	var found stall
	for alive := true; alive; {
		move := s.longest[g.motion].first
		found.moves = append(found.moves, move)
		alive = makeMove(&g, move)
	}
	return found
}

func (s *stallSearch) visit(g *Game) (length int) {
	state := g.motion
	if known, ok := s.longest[state]; ok {
		return known.length
	}
	if start, ok := s.onPath[state]; ok {
		s.cycle = &stall{slices.Clone(s.path[:start]), slices.Clone(s.path[start:])}
		return 0
	}
	s.onPath[state] = len(s.path)
	var best way
	moves := []Buttons{0, CW, CCW, Left, Right}
	if g.rules.SonicDrop {
		moves = append(moves, Drop)
	}
	for _, move := range moves {
		next := *g
		if s.cycle != nil || !makeMove(&next, move) {
			continue
		}
		s.path = append(s.path, move)
		if length := 1 + s.visit(&next); length > best.length {
			best = way{move, length}
		}
		s.path = s.path[:len(s.path)-1]
	}
	delete(s.onPath, state)
	s.longest[state] = best
	return best.length
}

// life plays a stall, and returns the ticks for which the piece lasted. It gives up after ten minutes.
func (s stall) life(g Game) int {
	const patience = 10 * 60 * TicksPerSecond
	for _, move := range s.moves {
		if !makeMove(&g, move) {
			return g.stats.Ticks
		}
	}
	for i := 0; g.stats.Ticks < patience && makeMove(&g, s.loop[i%len(s.loop)]); {
		i++
	}
	return g.stats.Ticks
}

// The limits are those in docs/rules.md, at the slowest level of the built-in modes, or at a speed that keeps the
// search short.
func TestNoStallOutlastsAPiecesLife(t *testing.T) {
	reset := func(to LockReset) func(*Rules) { return func(r *Rules) { r.LockReset = to } }
	for _, c := range []struct {
		name   string
		rules  *Rules
		limit  int
		cycles bool
	}{
		{"modern", rulesFor(Modern), 3000, true},
		{"versus", rulesFor(Modern, withVersus, gravity(1, 20)), 2120, true},
		{"modern, reset by steps", rulesFor(Modern, reset(ResetOnStep)), 3000, true},
		{"modern, reset always", rulesFor(Modern, reset(ResetAlways)), 9000, true},
		{"master", rulesFor(Master), 3088, false},
		{"master2", rulesFor(Master, later, gravity(1, 4)), 1768, false},
		{"inferno", rulesFor(Master, deadly), 1681, false},
		{"dig", rulesFor(Modern, goal(GoalDig, 2), gravity(1, 20)), 2120, true},
		{"classic", rulesFor(Classic), 2256, false},
		{"original", rulesFor(Original), 2256, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			unlimited := *c.rules
			unlimited.Revision = FirstRevision
			random, cycles := Random(1), 0
			for board := range 2 * Kinds {
				field := randomGrid(&random, c.rules.Height, random.Below(c.rules.Height-3)).field()
				start := Start{Queue: []Kind{Kind(board % Kinds)}, Board: field.rows[:field.Top()]}
				old, now := NewGame(&unlimited, start), NewGame(c.rules, start)
				old.Step(0)
				now.Step(0)
				found := longestStall(*old)
				if len(found.loop) > 0 {
					cycles++
				}
				if got, want := found.life(*now), min(found.life(*old), c.limit); got != want {
					t.Errorf("board %d: the piece lasted %d ticks, want %d", board, got, want)
				}
			}
			t.Logf("%d boards have a cycle", cycles)
			expect(t, "some board has a cycle", cycles > 0, c.cycles)
		})
	}
}

// climb turns an I on the floor so that it kicks upward, and lets it fall back, without ever resting.
func climb(tick int) Buttons {
	if tick <= 1100 {
		return 0
	}
	return map[int]Buttons{0: CW, 11: CCW, 22: Left}[(tick-1101)%120]
}

func TestAPieceThatOutlivesItsTimeDropsForNothing(t *testing.T) {
	s, old := begin(t, rulesFor(Modern), 1, "I", ""), begin(t, rulesFor(Modern, asFirstReleased), 1, "I", "")
	for tick := 1; tick <= 3000; tick++ {
		expect(t, "pieces locked early", s.stats.Pieces, 0)
		s.Step(climb(tick))
		old.Step(climb(tick))
	}
	expect(t, "pieces locked", s.stats.Pieces, 1)
	expect(t, "lowest row", s.geometry.bottom(s.report.Lock.Piece), 0)
	expect(t, "score", s.stats.Score, 0)
	expect(t, "pieces locked, as first released", old.stats.Pieces, 0)
}

func TestHoldGivesOneMoreLifeAndNoMore(t *testing.T) {
	s := begin(t, rulesFor(Modern, func(r *Rules) { r.LockReset = ResetAlways }), 1, "TT", "")
	for tick := 1; s.stats.Pieces == 0 && tick < 30_000; tick++ {
		held := map[int]Buttons{0: Left, 20: Right}[tick%40]
		if tick%9000 == 0 {
			held = Hold
		}
		s.Step(held)
	}
	expect(t, "tick of the lock", s.stats.Ticks, 2*9000-1)
}

func TestAPieceInTheRollHasALifeToo(t *testing.T) {
	s := begin(t, rulesFor(Modern, goal(GoalTicks, 1), func(r *Rules) { r.RollTicks = MaxRollTicks }), 1, "I", "")
	tick := 0
	for !s.report.Signals.Has(Locked) && !s.Over() {
		tick++
		s.Step(climb(tick))
	}
	expect(t, "tick of the lock", tick, 3000)
}

func TestSlowRulesAreNotCutShort(t *testing.T) {
	slow := rulesFor(Modern, gravity(1, 200), func(r *Rules) { r.LockDelay = MaxDelay })
	expect(t, "tick of the lock", begin(t, slow, 1, "T", "").until(Locked, 0), 19*200+MaxDelay-1)
}
