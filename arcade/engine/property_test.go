package engine

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"bitfall/internal/alloctest"
)

// player stacks greedily, so that games clear lines, and mashes the buttons for a share of the pieces.
type player struct {
	random Random
	// wild is the percentage of pieces played at random.
	wild int

	pieces  int
	planned bool
	mashing bool
	target  Piece
	held    Buttons
}

func (p *player) buttons(g *Game) Buttons {
	piece, ok := g.Piece()
	if ok && (!p.planned || g.stats.Pieces != p.pieces) {
		p.planned, p.pieces, p.mashing, p.target = true, g.stats.Pieces, p.random.Below(100) < p.wild, flattest(g, piece)
	}
	p.planned = p.planned && ok
	switch {
	case p.mashing:
		if p.random.Below(4) == 0 {
			noise := p.random.Next()
			p.held = Buttons(noise & (noise >> 8))
		}
	case !ok || p.held&^Down != 0:
		p.held = 0
	case piece.Orientation != p.target.Orientation && g.stats.Ticks%64 < 48:
		p.held = CW
	case piece.X > p.target.X && g.fits(piece.Moved(-1, 0)):
		p.held = Left
	case piece.X < p.target.X && g.fits(piece.Moved(1, 0)):
		p.held = Right
	case g.rules.HardDrop:
		p.held = Drop
	default:
		p.held = Down
	}
	return p.held &^ Continue
}

// flattest is the straight drop that lies lowest and covers the fewest gaps.
func flattest(g *Game, piece Piece) (best Piece) {
	least := math.MaxInt
	for facing := range Orientation(Orientations) {
		for x := int8(-2); x < Width; x++ {
			p := Piece{piece.Kind, facing, x, piece.Y}
			if !g.fits(p) {
				continue
			}
			p = g.geometry.Dropped(&g.field, p)
			cost, cells := 0, g.geometry.Cells(p)
			for _, cell := range cells {
				cost += cell.Y
				if under := (Point{cell.X, cell.Y - 1}); !g.field.blocked(under) && !slices.Contains(cells[:], under) {
					cost += 8
				}
			}
			if cost < least {
				best, least = p, cost
			}
		}
	}
	return best
}

// drawRules is a rule set as an operator might change it.
func drawRules(t *rapid.T, s System) *Rules {
	r := rulesFor(s)
	if rapid.IntRange(0, 3).Draw(t, "variation") == 0 {
		return r
	}
	delay := rapid.SampledFrom([]int{0, 1, 2, 7, 30})
	r.Height = rapid.IntRange(MinHeight, MaxHeight).Draw(t, "height")
	r.Randomizer = Randomizer(rapid.IntRange(0, int(DealHistory)).Draw(t, "randomizer"))
	r.Previews = rapid.IntRange(0, MaxPreviews).Draw(t, "previews")
	r.Hold, r.Ghost = rapid.Bool().Draw(t, "hold"), rapid.Bool().Draw(t, "ghost")
	r.HardDrop = rapid.Bool().Draw(t, "hard drop")
	r.DAS, r.Repeat = max(delay.Draw(t, "DAS"), 1), delay.Draw(t, "repeat")
	r.LockDelay, r.EntryDelay, r.ClearDelay = delay.Draw(t, "lock"), delay.Draw(t, "entry"), delay.Draw(t, "clear")
	r.LockReset = LockReset(rapid.IntRange(0, int(ResetAlways)).Draw(t, "reset"))
	r.LinesPerLevel, r.TicksPerLevel = delay.Draw(t, "lines per level"), 100*delay.Draw(t, "ticks per level")
	r.Goal = rapid.SampledFrom([]Goal{{}, {GoalLines, 12}, {GoalTicks, 1500}, {GoalLevel, 25}}).Draw(t, "goal")
	speed := rapid.SampledFrom([]Speed{
		{1, 60}, {1, 7}, {1, MaxSpeedTicks}, {2, 5}, {1, 1}, {20, 1}, {20 * MaxSpeedTicks, MaxSpeedTicks},
	})
	r.Gravity = Curve{
		{0, speed.Draw(t, "speed"), RulesDelay, RulesDelay},
		{5, speed.Draw(t, "later speed"), delay.Draw(t, "later lock"), delay.Draw(t, "later entry")},
	}
	return r
}

// shadow follows a game on a plain grid, from its reports alone.
type shadow struct {
	model *model
	grid  grid
	// cells is what should be in the well: four for each lock and nine for each risen row, less ten for each line.
	cells int
}

func (s *shadow) follow(g *Game) error {
	if report := g.Report(); report.Signals.Has(Locked) {
		if err := s.lock(g, &report.Lock); err != nil {
			return err
		}
	}
	if g.field != s.grid.field() {
		return fmt.Errorf("the bits are %v, want %v", g.field, s.grid.field())
	}
	p, ok := g.Piece()
	if ok && !s.grid.fits(s.model.cells(p)) && (g.rules.System != Classic || p != g.geometry.Spawn(p.Kind)) {
		return fmt.Errorf("%+v overlaps", p)
	}
	if g.phase == ToppedOut {
		return nil
	}
	if g.phase != Clearing && !slices.Equal(g.tiles[:len(s.grid)], s.grid) {
		return fmt.Errorf("the tiles are %v, want %v", g.tiles, s.grid)
	}
	cells := 0
	for _, row := range g.field.rows {
		cells += bits.OnesCount16(uint16(row))
	}
	if cells != s.cells {
		return fmt.Errorf("the well holds %d cells, want %d", cells, s.cells)
	}
	return nil
}

func (s *shadow) lock(g *Game, lock *Lock) error {
	cells := s.model.cells(lock.Piece)
	if !slices.Equal(cells, lock.Cells[:]) || !s.grid.fits(cells) || s.grid.fits(s.model.cells(lock.Piece.Moved(0, -1))) {
		return fmt.Errorf("%+v locked overlapping, or in the air", lock.Piece)
	}
	limit := len(s.grid)
	if g.rules.System == Classic {
		limit = g.rules.Height
	}
	for _, cell := range cells {
		if cell.Y < limit {
			s.cells++
		}
	}
	full := s.grid.settle(cells, lock.Piece.Kind.Tile(), limit)
	if full != lock.Rows || bits.OnesCount64(uint64(full)) != lock.Lines {
		return fmt.Errorf("cleared %d rows, %b, want %b", lock.Lines, lock.Rows, full)
	}
	copy(s.grid[lock.Risen:], s.grid)
	copy(s.grid[:lock.Risen], g.tiles[:])
	s.cells += (Width-1)*lock.Risen - Width*lock.Lines
	return nil
}

func TestAnyRulesUnderAnyButtons(t *testing.T) {
	eachSystem(t, func(t *testing.T, s System) {
		m := newModel(t, s)
		var total Stats
		seeded(t, func(t *rapid.T) {
			rules := drawRules(t, s)
			if rapid.Bool().Draw(t, "garbage") {
				withVersus(rules)
				rules.Versus.HoleChange = 30
			}
			if err := rules.Validate(); err != nil {
				t.Fatal(err)
			}
			start := Start{Seed: rapid.Uint64().Draw(t, "seed"), Level: rapid.IntRange(0, 9).Draw(t, "level"), Countdown: 3}
			p := player{random: Random(start.Seed), wild: rapid.SampledFrom([]int{5, 30, 100}).Draw(t, "wild")}
			g, twin := NewGame(rules, start), NewGame(rules, start)
			follower := shadow{model: m, grid: make(grid, g.field.ceiling)}
			for tick := 1; tick <= 3000 && !g.Over(); tick++ {
				if rules.Versus != nil && tick%200 == 0 {
					g.incoming.add(2, 1)
					twin.incoming.add(2, 1)
				}
				held, score := p.buttons(g), g.stats.Score
				g.Step(held)
				twin.Step(held)
				if err := follower.follow(g); err != nil {
					t.Fatalf("tick %d: %v", tick, err)
				}
				if g.tiles != twin.tiles || g.motion != twin.motion || g.stats != twin.stats || g.queue != twin.queue ||
					g.stats.Score < score {
					t.Fatalf("tick %d: the twins parted, or the score fell", tick)
				}
			}
			total = total.plus(g.stats)
		})
		if total.Lines < 100 || total.Risen < 50 {
			t.Errorf("the games were too dull to prove much: %+v", total)
		}
	})
}

// script is the buttons of a whole match between two greedy players.
func script(setup Setup, wild, limit int) (ticks [][2]Buttons) {
	m := NewMatch(setup)
	players := [2]player{{random: Random(setup.Seed), wild: wild}, {random: Random(^setup.Seed), wild: wild}}
	for !m.Over() && len(ticks) < limit {
		var held [2]Buttons
		for side := range m.Sides() {
			held[side] = players[side].buttons(m.Game(side))
		}
		m.Step(held)
		ticks = append(ticks, held)
	}
	return ticks
}

func TestATickAllocatesNothing(t *testing.T) {
	eachSystem(t, func(t *testing.T, s System) {
		setup := Setup{Rules: *rulesFor(s, withVersus), Format: Duel}
		ticks, matches := script(setup, 10, 50_000), []*Match{NewMatch(setup), NewMatch(setup)}
		// One run of a whole match, as an average over ticks would round a rare allocation down to none.
		expect(t, "allocations", alloctest.SecondRun(func() {
			for _, held := range ticks {
				matches[0].Step(held)
				matches[0].Hash()
			}
			matches = matches[1:]
		}), 0)
	})
}

func BenchmarkStep(b *testing.B) {
	for s := range Master + 1 {
		b.Run(systemNames()[s], func(b *testing.B) {
			setup := Setup{Rules: *rulesFor(s)}
			ticks, m := script(setup, 0, 20_000), NewMatch(setup)
			fresh := *m
			b.ReportAllocs()
			for b.Loop() {
				if m.steps == len(ticks) {
					*m = fresh
				}
				m.Step(ticks[m.steps])
			}
		})
	}
}
