package coach_test

import (
	"slices"
	"testing"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/coach"
	"bitfall/internal/alloctest"
)

// pupil plays a game that has hints.
type pupil struct {
	testing.TB
	game   *engine.Game
	hinter *coach.Hinter
	scout  bot.Scout
}

func newPupil(tb testing.TB, setup engine.Setup) *pupil {
	game := engine.NewGame(&setup.Rules, engine.Start{Seed: setup.Seed, Level: setup.Level})
	return &pupil{TB: tb, game: game, hinter: coach.NewHinter()}
}

func (p *pupil) step(held engine.Buttons) {
	p.game.Step(held)
	p.hinter.Follow(p.game)
}

// look waits for a piece, and a moment longer, and returns its hint.
func (p *pupil) look() (place [4]engine.Point, strength int) {
	for p.game.Phase() != engine.Falling && !p.game.Over() {
		p.step(0)
	}
	for range 5 {
		p.step(0)
	}
	return p.hinter.Hint()
}

// play locks the piece in play, after some buttons.
func (p *pupil) play(buttons []engine.Buttons) {
	pieces := p.game.Stats().Pieces
	for _, held := range buttons {
		p.step(held)
	}
	for p.game.Stats().Pieces == pieces && !p.game.Over() {
		p.step(dropping(p.game))
	}
}

// follow takes the piece to its hint with a slow hand that cannot tuck, and returns the hint's strength.
func (p *pupil) follow() int {
	p.Helper()
	place, strength := p.look()
	p.scout.Begin(p.game, bot.Dexterity{Reaction: 25, Gap: 14})
	p.scout.Explore(1 << 20)
	for i := range p.scout.Found() {
		if p.scout.Place(i).Cells == place {
			p.play(p.scout.Buttons(i))
			return strength
		}
	}
	p.Fatalf("piece %d cannot get to its hint, %v", p.game.Stats().Pieces+1, place)
	return 0
}

func TestFollowingTheHintsFinishesEasy(t *testing.T) {
	for seed := range uint64(10) {
		p, highest := newPupil(t, setupOf(t, "easy", seed)), 0
		for !p.game.Over() {
			p.follow()
			highest = max(highest, p.game.Field().Top())
		}
		if p.game.Phase() != engine.Completed || highest > 10 {
			t.Errorf("seed %d ended in phase %d, with a stack of up to %d rows", seed, p.game.Phase(), highest)
		}
	}
}

func TestHintsAreWithinReachUnderEveryRuleSet(t *testing.T) {
	for _, mode := range []string{"marathon", "classic", "master", "original", "dig"} {
		setup := setupOf(t, mode, 1)
		setup.Level = min(setup.Level, 5)
		for p := newPupil(t, setup); p.game.Stats().Pieces < 25 && !p.game.Over(); {
			p.follow()
		}
	}
}

func TestHintsFadeAndComeBack(t *testing.T) {
	p := newPupil(t, setupOf(t, "easy", 1, `modes.easy.goal = "endless"`))
	var strengths []int
	for range 40 {
		strengths = append(strengths, p.follow())
	}
	slices.Reverse(strengths)
	if !slices.IsSorted(strengths) || strengths[0] != 0 || strengths[35] != coach.FullStrength {
		t.Fatalf("from last to first, the strengths were %v", strengths)
	}

	p.look()
	for range 8 * engine.TicksPerSecond {
		p.step(0)
	}
	if _, strength := p.hinter.Hint(); strength != coach.FullStrength {
		t.Errorf("after eight seconds with one piece, the hint has strength %d", strength)
	}
	p.follow()

	random := engine.Random(1)
	for blunders := 0; blunders < 2; {
		p.look()
		if script, found := blunderScript(p.game, 1, &random); found {
			p.play(script)
			blunders++
		} else {
			p.follow()
		}
	}
	if _, strength := p.look(); strength < coach.FullStrength*3/4 {
		t.Errorf("after two blunders, the hint has strength %d", strength)
	}
}

func TestAHintStaysUntilItIsOutOfReach(t *testing.T) {
	p := newPupil(t, setupOf(t, "original", 1))
	first, _ := p.look()
	last, changedAt := first, -1
	for tick := 0; p.game.Phase() == engine.Falling; tick++ {
		if place, strength := p.hinter.Hint(); strength > 0 && place != last {
			last = place
			piece, _ := p.game.Piece()
			changedAt = max(changedAt, int(piece.Y))
		}
		// The piece is kept at the far wall.
		away := engine.Left
		if first[0].X < engine.Width/2 {
			away = engine.Right
		}
		p.step(away)
	}
	if changedAt < 0 || changedAt > 15 {
		t.Errorf("the hint first moved with the piece in row %d", changedAt)
	}
}

func TestHintsAllocateNothing(t *testing.T) {
	setup := setupOf(t, "easy", 1)
	pupils := []*pupil{newPupil(t, setup), newPupil(t, setup)}
	// The first run is a warm-up, and must not hide anything.
	if n := alloctest.SecondRun(func() {
		for range 2000 {
			pupils[0].step(engine.Down)
		}
		pupils = pupils[1:]
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

// BenchmarkHint is the whole work for a new piece, which takes up to three ticks.
func BenchmarkHint(b *testing.B) {
	p := newPupil(b, setupOf(b, "easy", 1))
	for range 12 {
		p.follow()
	}
	for p.game.Phase() != engine.Falling {
		p.step(0)
	}
	entered := *p.game
	before := cpuTime(b)
	for b.Loop() {
		*p.game = entered
		p.hinter.Follow(p.game)
		for _, strength := p.hinter.Hint(); strength == 0; _, strength = p.hinter.Hint() {
			p.step(0)
		}
	}
	b.ReportMetric((cpuTime(b)-before).Seconds()*1000/float64(b.N), "cpu-ms/op")
}
