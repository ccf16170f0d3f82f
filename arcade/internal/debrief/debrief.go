// Package debrief has the coach review a finished game away from the frame loop, and paces how the review is shown.
package debrief

import (
	"bytes"
	"context"
	"log/slog"
	"runtime/debug"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/coach"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/replay"
)

// dueTicks is when a cabinet that is not in real time takes a review. The board is still collapsing then.
const dueTicks = engine.TicksPerSecond / 2

// Reviewer starts reviews.
type Reviewer struct {
	Log *slog.Logger
	// RealTime takes each review whenever it is ready, and never waits. Otherwise one tick waits for it, always the
	// same one, so that the same controls always give the same Views.
	RealTime bool
}

// Debrief is one side's review, from when it is asked for until it has been read. Close it when it is not wanted.
type Debrief struct {
	realTime bool
	cancel   context.CancelFunc
	// coming gives the review once, or is closed without one. It is nil after that.
	coming <-chan *model.Review
	review *model.Review

	// age counts the ticks since it began, and playing those for which its mistake has been playing.
	age, playing int
	// onReview is the page on show, and turned says that the player has taken charge of that.
	onReview, turned bool
}

// OfFile begins to review a side of an encoded replay, which must not change afterwards.
func (r *Reviewer) OfFile(file []byte, side engine.Side) *Debrief {
	return r.begin(func() (*replay.Replay, error) { return replay.Decode(bytes.NewReader(file)) }, side)
}

// Of begins to review a side of a replay.
func (r *Reviewer) Of(recorded *replay.Replay, side engine.Side) *Debrief {
	return r.begin(func() (*replay.Replay, error) { return recorded, nil }, side)
}

func (r *Reviewer) begin(load func() (*replay.Replay, error), side engine.Side) *Debrief {
	ctx, cancel := context.WithCancel(context.Background())
	coming, log := make(chan *model.Review, 1), r.Log
	go func() {
		defer close(coming)
		// The frame loop's own rescue cannot reach here, and no review is worth the cabinet.
		defer func() {
			if reason := recover(); reason != nil {
				log.Error("a game's review failed", "panic", reason, "stack", string(debug.Stack()))
			}
		}()
		recorded, err := load()
		if err != nil {
			log.Error("a game's review failed", "error", err)
			return
		}
		if review, err := coach.Of(ctx, recorded, side); err == nil {
			coming <- shown(review)
		}
	}()
	return &Debrief{realTime: r.RealTime, cancel: cancel, coming: coming, review: &model.Review{}}
}

// Close stops the review, if it is still being made.
func (d *Debrief) Close() { d.cancel() }

// HasMistake reports whether there is a placement to show.
func (d *Debrief) HasMistake() bool { return d.review.Mistake != nil }

// Update runs one tick of a results screen that lasts so many ticks if it is left alone.
func (d *Debrief) Update(length int) {
	d.age++
	d.playing++
	d.collect()
	// A mistake takes longer to take in than the figures do, and a graph alone less.
	turnAt := length * 2 / 3
	if d.HasMistake() {
		turnAt = length * 2 / 5
	}
	if d.age >= turnAt && len(d.review.Heights) > 0 && !d.turned && !d.onReview {
		d.turn()
	}
}

func (d *Debrief) collect() {
	var review *model.Review
	switch {
	case d.coming == nil || !d.realTime && d.age < dueTicks:
		return
	case d.realTime:
		select {
		case review = <-d.coming:
		default:
			return
		}
	default:
		review = <-d.coming
	}
	d.coming = nil
	if review != nil {
		d.review, d.playing = review, 0
	}
}

// Steer turns the page if the stick has just been moved, and reports whether it has.
func (d *Debrief) Steer(pressed input.ActionSet) (moved bool) {
	if pressed&input.SetOf(input.Left, input.Right, input.Up, input.Down) == 0 {
		return false
	}
	d.turned = true
	d.turn()
	return true
}

// ReturnToFigures turns back to them for good, unless the player has taken charge of the pages.
func (d *Debrief) ReturnToFigures() {
	if !d.turned {
		d.onReview, d.turned = false, true
	}
}

func (d *Debrief) turn() {
	d.onReview = !d.onReview
	if d.onReview {
		d.playing = 0
	}
}

// Show adds the review to a game's results.
func (d *Debrief) Show(r *model.Results) {
	r.Review, r.OnReview, r.ReviewAge = d.review, d.onReview, d.playing
}
