package pacer_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"bitfall/arcade/internal/pacer"
)

// card is a graphics card under SDL's KMSDRM driver, in simulated time.
type card struct {
	now, refresh time.Duration
	// flip is when the frame that was last queued reaches the screen.
	flip time.Duration
}

// awaitFlip is SDL's KMSDRM_WaitPageflip, and equally the window's own wait for the card's news.
func (c *card) awaitFlip() { c.now = max(c.now, c.flip) + 50*time.Microsecond }

// swap226 is the swap of SDL 2.26, in Debian 12: it waits for the frame before, and only queues this one.
func (c *card) swap226() {
	c.awaitFlip()
	c.flip = c.now + c.refresh - c.now%c.refresh
}

// swap232 is that of SDL 2.32, in Debian 13, with SDL_VIDEO_DOUBLE_BUFFER.
func (c *card) swap232() {
	c.swap226()
	c.awaitFlip()
}

// lags runs ten minutes after one to settle, and returns each frame's time from reading the controls to its flip.
func lags(t *testing.T, hertz float64, present func(*card)) []time.Duration {
	c := &card{now: time.Hour, refresh: time.Duration(float64(time.Second) / hertz)}
	p, random := pacer.New(c.now), rand.New(rand.NewPCG(1, 2))
	var lags []time.Duration
	for settled := c.now + time.Minute; c.now < settled+10*time.Minute; {
		c.now = max(c.now, p.Due()+time.Duration(random.IntN(300))*time.Microsecond)
		started, ticks := c.now, p.Begin(c.now)
		c.now += time.Duration(2000+random.IntN(1000)) * time.Microsecond
		drawn := c.now
		present(c)
		p.End(started, drawn, c.now, true)
		if started < settled {
			continue
		}
		if ticks != 1 {
			t.Fatalf("%v Hz: a frame ran %d ticks", hertz, ticks)
		}
		lags = append(lags, c.flip-started)
	}
	slices.Sort(lags)
	return lags
}

func TestTheControlsAreReadUnderHalfAFrameBeforeTheFlip(t *testing.T) {
	for name, present := range map[string]func(*card){
		"SDL 2.26, and the window's wait": func(c *card) { c.swap226(); c.awaitFlip() },
		"SDL 2.32":                        (*card).swap232,
	} {
		for _, hertz := range []float64{59.94, 60, 60.05, 120} {
			lags := lags(t, hertz, present)
			worst := slices.Max(lags)
			t.Logf("%s, %v Hz: median %v, worst %v", name, hertz, lags[len(lags)/2], worst)
			if worst >= pacer.TickLength/2 {
				t.Error("that is too long")
			}
		}
	}
}

// This is why a display's Present must wait for its own frame.
func TestTheSwapOfSDL226AloneCostsAWholeFrameMore(t *testing.T) {
	lags := lags(t, 59.94, (*card).swap226)
	median := lags[len(lags)/2]
	t.Logf("median %v", median)
	if median < pacer.TickLength {
		t.Error("the model no longer shows the fault")
	}
}
