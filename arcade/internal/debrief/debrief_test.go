package debrief

import (
	"bytes"
	"log/slog"
	"runtime"
	"testing"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/logtest"
	"bitfall/arcade/replay"
)

// held begins a review that cannot get on until it is released.
func held(r *Reviewer) (d *Debrief, release func()) {
	gate := make(chan struct{})
	d = r.begin(func() (*replay.Replay, error) {
		<-gate
		rules := engine.Rules{Gravity: engine.Curve{{Speed: engine.Speed{Rows: 1, Ticks: 1}}}, Height: 20, DAS: 12}
		recorder := replay.Record(engine.Setup{Rules: rules})
		for !recorder.Match().Over() {
			recorder.Step([2]engine.Buttons{})
		}
		return replay.Decode(bytes.NewReader(recorder.Encode(replay.Info{})))
	}, 0)
	return d, func() { close(gate) }
}

func samples(d *Debrief) int {
	var results model.Results
	d.Show(&results)
	return len(results.Review.Heights)
}

func TestInRealTimeNoTickWaits(t *testing.T) {
	d, release := held(&Reviewer{Log: slog.Default(), RealTime: true})
	for range 10 * dueTicks {
		d.Update(600)
	}
	if samples(d) > 0 {
		t.Error("the review came before it was made")
	}
	release()
	for d.coming != nil {
		runtime.Gosched()
		d.Update(600)
	}
	if samples(d) == 0 {
		t.Error("the review is empty")
	}
}

func TestOtherwiseItComesOnOneTick(t *testing.T) {
	d, release := held(&Reviewer{Log: slog.Default()})
	release()
	for age := 1; age <= dueTicks; age++ {
		d.Update(600)
		if samples(d) > 0 != (age == dueTicks) {
			t.Fatalf("there are %d samples at age %d", samples(d), age)
		}
	}
}

func TestAClosedReviewIsNotFinished(t *testing.T) {
	d, release := held(&Reviewer{Log: slog.Default()})
	d.Close()
	release()
	if review := <-d.coming; review != nil {
		t.Error("it was finished")
	}
}

func TestAFailedReviewIsLoggedAndLeftEmpty(t *testing.T) {
	var log logtest.Buffer
	r := &Reviewer{Log: log.Logger()}
	for _, d := range []*Debrief{r.OfFile([]byte("no replay"), 0), r.Of(nil, 0)} {
		for range dueTicks {
			d.Update(600)
		}
		if samples(d) > 0 {
			t.Error("there is a review")
		}
	}
	if log.Count("review failed") != 2 {
		t.Errorf("the log is %s", log.String())
	}
}
