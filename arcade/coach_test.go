package arcade_test

import (
	"bytes"
	"reflect"
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/replay"
)

func (r *rig) mistake(seat int) *arcade.Mistake {
	r.Helper()
	r.wantStage(seat, arcade.StageResults)
	review := r.station(seat).Results.Review
	if review.Mistake == nil || len(review.Heights) == 0 {
		r.Fatalf("seat %d has the review %+v", seat, review)
	}
	return review.Mistake
}

func TestResultsTurnToTheReviewAndTheViewerHasTheSame(t *testing.T) {
	r := newRig(t)
	r.start(0, "marathon")
	r.lose(0)
	r.wait(2 * second)
	mistake := r.mistake(0)
	if r.station(0).Results.OnReview {
		t.Error("the figures should come first")
	}
	r.until("the review's page", 4*second, func() bool { return r.station(0).Results.OnReview })
	r.tap(r.p1.left)
	r.wait(8 * second)
	if r.wantStage(0, arcade.StageResults); r.station(0).Results.OnReview {
		t.Error("the page that the player turned to should stay")
	}

	recorded, err := replay.Decode(bytes.NewReader(r.journal.replays[1]))
	if err != nil {
		t.Fatal(err)
	}
	viewer := newRig(t)
	viewer.cabinet.ShowReplay(recorded)
	viewer.wait(recorded.Length() + 10*second)
	if !reflect.DeepEqual(viewer.mistake(0), mistake) || !viewer.station(0).Results.OnReview || viewer.cabinet.Done() {
		t.Error("the viewer does not show the same mistake")
	}
}

func TestTheStickBuysOnlySoMuchTimeForResults(t *testing.T) {
	for toml, want := range map[string]int{paid: 24, "": 36} {
		r := newRig(t, toml)
		r.tap(r.p1.coin)
		r.start(0, "marathon")
		r.lose(0)
		ticks := 0
		for ; r.station(0).Stage == arcade.StageResults && ticks < 60*second; ticks += 5 {
			r.tap(r.p1.left)
		}
		if got := (ticks + second/2) / second; got != want {
			t.Errorf("with %q the results were held for %d s, want %d", toml, got, want)
		}
	}
}

func TestEachPlayerOfAMatchIsReviewed(t *testing.T) {
	for _, mode := range []string{"versus", "battle"} {
		r := newRig(t)
		r.choose(0, mode)
		r.choose(1, mode)
		r.tap(r.p1.start, r.p2.start)
		var mistakes [arcade.Seats]*arcade.Mistake
		for taps := 0; mistakes[0] == nil || mistakes[1] == nil; taps++ {
			if taps == 2000 {
				t.Fatalf("%s: the mistakes are %v", mode, mistakes)
			}
			for seat, keys := range [][]key{{r.p1.drop}, {r.p2.cw, r.p2.drop}} {
				if s := r.station(seat); s.Stage == arcade.StagePlaying {
					r.tap(keys...)
				} else if s.Stage == arcade.StageResults {
					mistakes[seat] = s.Results.Review.Mistake
				}
			}
			r.wait(1)
		}
		if reflect.DeepEqual(mistakes[0], mistakes[1]) {
			t.Errorf("%s: both players have the same mistake", mode)
		}
	}
}

func TestOnlyAModeWithHintsShowsThem(t *testing.T) {
	for _, c := range []struct {
		mode, toml string
		want       bool
	}{
		{"easy", "", true}, {"marathon", "", false},
		{"classic", "modes.classic.hints = true", true}, {"easy", "modes.easy.hints = false", false},
	} {
		r := newRig(t, c.toml)
		r.start(0, c.mode)
		r.wait(10)
		if hint := r.station(0).Hint; hint.Strength > 0 != c.want {
			t.Errorf("%s with %q has the hint %+v", c.mode, c.toml, hint)
		}
	}
}
