package arcade_test

import (
	"bytes"
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/replay"
)

func TestTheViewerPausesChangesSpeedAndEnds(t *testing.T) {
	played := newRig(t)
	played.start(0, "marathon")
	played.wait(20 * second)
	played.lose(0)
	recorded, err := replay.Decode(bytes.NewReader(played.journal.replays[1]))
	if err != nil {
		t.Fatal(err)
	}

	// The replay carries its own rules.
	r := newRig(t, "[modes.marathon]", `gravity = "20g"`)
	r.cabinet.ShowReplay(recorded)
	r.wait(1)
	match := r.station(0).Match
	for _, step := range []struct {
		keys  []key
		steps int
	}{
		{nil, 60}, {[]key{r.p1.right}, 120}, {[]key{keyPause}, 0}, {[]key{r.p1.start, r.p1.left, r.p1.left}, 30},
	} {
		r.tap(step.keys...)
		before := match.Steps()
		if r.wait(second); match.Steps()-before != step.steps {
			t.Errorf("%s: %d steps in a second, want %d", r.view.Subcaption, match.Steps()-before, step.steps)
		}
	}
	r.until("the end", 120*second, r.cabinet.Done)
	if r.wantStage(0, arcade.StageResults); match.Hash() != played.station(0).Match.Hash() || r.journal.entries > 0 {
		t.Error("the replay ended differently, or reached the books")
	}
}
