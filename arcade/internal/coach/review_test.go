package coach_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"syscall"
	"testing"
	"time"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/coach"
	"bitfall/arcade/replay"
	"bitfall/config/configtest"
)

// gameAt is one side's game after some steps of a replay.
func gameAt(recorded *replay.Replay, side engine.Side, steps int) engine.Game {
	playback := recorded.Play()
	for range steps {
		playback.Step()
	}
	return *playback.Match().Game(side)
}

// lockedBy is where a piece locks after some buttons, if it is then left alone.
func lockedBy(game engine.Game, buttons []engine.Buttons) [4]engine.Point {
	for tick := 0; ; tick++ {
		var held engine.Buttons
		if tick < len(buttons) {
			held = buttons[tick]
		}
		game.Step(held)
		if game.Report().Signals.Has(engine.Locked | engine.Ended) {
			return game.Report().Lock.Cells
		}
	}
}

func TestInEveryModeTheBetterPlaceIsWithinThePlayersReach(t *testing.T) {
	for _, mode := range configtest.Settings(t).Modes {
		t.Run(mode.Name, func(t *testing.T) {
			checked := 0
			for seed := uint64(1); checked == 0 && seed < 20; seed++ {
				p := plan{setup: setupOf(t, mode.Name, seed), skill: 3, pieces: 25, blunderFrom: 5, holes: 2}
				recorder, _ := p.play()
				recorded := decoded(t, recorder)
				r := review(t, recorded, 0)
				for _, m := range r.Mistakes {
					checkReach(t, gameAt(recorded, 0, m.Step), &m, r.Hand)
					checked++
				}
			}
			if checked == 0 {
				t.Error("no mistake was found")
			}
		})
	}
}

func checkReach(t *testing.T, start engine.Game, m *coach.Mistake, hand bot.Dexterity) {
	t.Helper()
	for name, a := range map[string]*coach.Attempt{"played": &m.Played, "better": &m.Better} {
		if got := lockedBy(start, a.Buttons); got != a.Cells() {
			t.Errorf("piece %d: the %s buttons lead to %v, not to %v", m.Piece, name, got, a.Cells())
		}
	}
	before, earliest := start.Held(), hand.Reaction
	for tick, held := range m.Better.Buttons {
		if held&^before != 0 {
			if tick < earliest {
				t.Errorf("piece %d: a press in tick %d is too quick for the hand %+v", m.Piece, tick, hand)
			}
			earliest = tick + hand.Gap
		}
		before = held
	}
}

func TestTheHandIsThePlayersOwn(t *testing.T) {
	handOf := func(skill bot.Skill) bot.Dexterity {
		recorder, _ := plan{setup: setupOf(t, "sprint", 1), skill: skill, pieces: 30}.play()
		return review(t, decoded(t, recorder), 0).Hand
	}
	slow, quick := handOf(bot.Beginner), handOf(bot.Top-1)
	if slow.Gap < 2*quick.Gap || slow.Reaction < 2*quick.Reaction || slow.Tucks {
		t.Errorf("a beginner's hand is %+v, and a strong player's %+v", slow, quick)
	}
}

// scripted plays each piece with taps so many ticks apart, the last of which must lock it.
func scripted(t *testing.T, setup engine.Setup, gap int, pieces ...[]engine.Buttons) *replay.Replay {
	recorder := replay.Record(setup)
	for _, taps := range pieces {
		for recorder.Match().Game(0).Phase() != engine.Falling {
			recorder.Step([2]engine.Buttons{})
		}
		for _, tap := range taps {
			for range gap - 1 {
				recorder.Step([2]engine.Buttons{})
			}
			recorder.Step([2]engine.Buttons{tap})
		}
	}
	return decoded(t, recorder)
}

// seedFor finds a marathon that begins with some pieces.
func seedFor(t *testing.T, first ...engine.Kind) engine.Setup {
	setup := setupOf(t, "marathon", 0)
	for setup.Level = 1; !slices.Equal(engine.NewMatch(setup).Game(0).Previews()[:len(first)], first); {
		setup.Seed++
	}
	return setup
}

func TestAHoleThatCouldNotBeHelpedIsNoMistake(t *testing.T) {
	// An S covers a cell wherever it goes on a flat floor.
	left := engine.Left
	recorded := scripted(t, seedFor(t, engine.S), 10, []engine.Buttons{left, left, left, engine.Drop})
	if r := review(t, recorded, 0); r.Pieces != 1 || len(r.Mistakes) > 0 {
		t.Errorf("%d pieces, with the mistakes %+v", r.Pieces, r.Mistakes)
	}
}

func TestAMistakeHasItsHolesAndItsPath(t *testing.T) {
	recorded := scripted(t, seedFor(t, engine.L), 10, []engine.Buttons{engine.CCW, engine.Drop})
	r := review(t, recorded, 0)
	if len(r.Mistakes) != 1 {
		t.Fatalf("the mistakes are %+v", r.Mistakes)
	}
	m := r.Mistakes[0]
	if want := []engine.Point{{X: 3, Y: 0}, {X: 3, Y: 1}}; m.Piece != 1 || m.Reason != coach.LeftHole ||
		!slices.Equal(m.Played.Holes, want) || len(m.Better.Holes) > 0 {
		t.Errorf("the mistake is %+v", m)
	}
	if len(m.Played.Path) < r.Rows-2 || m.Played.Path[0] != m.Better.Path[0] {
		t.Errorf("the pieces should start together, and pass through each row: %v", m.Played.Path)
	}
}

func TestAPieceDroppedAsItEntersIsReviewed(t *testing.T) {
	recorder := replay.Record(seedFor(t, engine.O, engine.I))
	for m := recorder.Match(); m.Total(0).Pieces < 2; {
		var held [2]engine.Buttons
		if game := m.Game(0); game.Phase() == engine.Falling || game.TicksToEntry() == 0 {
			held[0] = engine.Drop &^ game.Held()
		}
		recorder.Step(held)
	}
	if r := review(t, decoded(t, recorder), 0); len(r.Mistakes) != 1 || r.Mistakes[0].Piece != 2 {
		t.Errorf("an I across an O gave the mistakes %+v", r.Mistakes)
	}
}

func TestPiecesThatWereNotOnScreenChangeNothing(t *testing.T) {
	var betters [][4]engine.Point
	var futures [][]engine.Kind
	setup := seedFor(t, engine.L, engine.T)
	for len(betters) < 4 {
		setup.Rules.Previews = engine.MaxPreviews
		setup.Seed++
		if queue := engine.NewMatch(setup).Game(0).Previews(); queue[0] == engine.L && queue[1] == engine.T {
			setup.Rules.Previews = 1
			r := review(t, scripted(t, setup, 10, []engine.Buttons{engine.CCW, engine.Drop}), 0)
			betters, futures = append(betters, r.Mistakes[0].Better.Cells()), append(futures, queue)
		}
	}
	if len(slices.Compact(betters)) != 1 {
		t.Errorf("the queues %v gave different advice: %v", futures, betters)
	}
}

func TestAStackThatCouldNotBeSeenIsNotJudged(t *testing.T) {
	setup := seedFor(t, engine.L)
	setup.Rules.Stack = engine.StackInvisible
	if r := review(t, scripted(t, setup, 10, []engine.Buttons{engine.CCW, engine.Drop}), 0); len(r.Mistakes) > 0 {
		t.Errorf("the mistakes are %+v", r.Mistakes)
	}
}

func TestTheGraphFollowsTheGame(t *testing.T) {
	drop := []engine.Buttons{engine.Drop}
	slowly := []engine.Buttons{0, 0, 0, engine.Drop}
	pieces := slices.Concat(slices.Repeat([][]engine.Buttons{slowly}, 6), slices.Repeat([][]engine.Buttons{drop}, 6))
	recorded := scripted(t, setupOf(t, "sprint", 1, "modes.sprint.height = 30"), 23, pieces...)
	graph := review(t, recorded, 0).Graph
	end := gameAt(recorded, 0, recorded.Length())
	// A quick piece takes 23 ticks and 7 more to enter, and a slow one 99 in all.
	if first, last := graph[0], graph[len(graph)-1]; len(graph) != 12 || first.Pace != 36 || last.Pace != 120 ||
		first.Height > 2 || last.Height != end.Field().Top() {
		t.Errorf("the graph is %v", graph)
	}
	if empty := review(t, scripted(t, setupOf(t, "sprint", 1), 1), 0); len(empty.Graph)+len(empty.Mistakes) > 0 {
		t.Errorf("a game with no pieces has the review %+v", empty)
	}
}

func TestAReviewRepeatsAndCanBeCancelled(t *testing.T) {
	recorder, _ := plan{setup: setupOf(t, "classic", 1), skill: 2, pieces: 40, blunderFrom: 5, holes: 2}.play()
	recorded := decoded(t, recorder)
	if !reflect.DeepEqual(review(t, recorded, 0), review(t, recorded, 0)) {
		t.Error("two reviews of one game differ")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if r, err := coach.Of(ctx, recorded, 0); r != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled review gave %v, %v", r, err)
	}
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkReview includes the longest replay that there can be: twelve hours of wild play, continued at each loss.
func BenchmarkReview(b *testing.B) {
	measure := func(name string, record func() *replay.Recorder) {
		b.Run(name, func(b *testing.B) {
			recorded, pieces := decoded(b, record()), 0
			before := cpuTime(b)
			for b.Loop() {
				pieces = review(b, recorded, 0).Pieces
			}
			b.ReportMetric((cpuTime(b)-before).Seconds()*1000/float64(b.N), "cpu-ms/op")
			b.ReportMetric(float64(pieces), "pieces")
		})
	}
	measure("marathon", func() *replay.Recorder {
		recorder, _ := plan{setup: setupOf(b, "marathon", 1), skill: 3, pieces: 1000}.play()
		return recorder
	})
	measure("12h", func() *replay.Recorder {
		recorder, random := replay.Record(setupOf(b, "marathon", 1, `modes.marathon.goal = "endless"`)), engine.Random(1)
		presses := [...]engine.Buttons{engine.Left, engine.Left, engine.Right, engine.Right, engine.CW, engine.Drop}
		for tick := range 12 * 60 * 60 * engine.TicksPerSecond {
			var held [2]engine.Buttons
			if recorder.Match().Over() {
				held[0] = engine.Continue
			} else if tick%2 == 0 {
				held[0] = presses[random.Below(len(presses))]
			}
			recorder.Step(held)
		}
		return recorder
	})
}
