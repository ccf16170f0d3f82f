package canvas

import (
	"image"
	"runtime/debug"
	"sync/atomic"

	"bitfall/render/internal/background"
)

type order struct {
	sprite *Sprite
	paint  func() *image.RGBA
}

// paintQueue paints the sprites of a warm-up on another goroutine, a batch at a time.
type paintQueue struct {
	orders []order
	// missed are sprites that a frame has gone without. They go first. missing counts those not installed yet.
	missed  []order
	missing int
	// abandoned tells the painting goroutine that the canvas is closed.
	abandoned atomic.Bool
	// painted is nil unless a batch is under way.
	painted chan *painting
	// spent is the pixels painted since the last release.
	spent int
}

const (
	batchSize = 12
	// These are in pixels. installPerFrame is a millisecond or two of uploading.
	releaseEvery    = 200_000
	installPerFrame = 400_000
)

// release hands the painters' scratch memory back to the system. Once play
// allocates nothing, no collection would ever come to do it.
func release(done chan<- *painting) {
	debug.FreeOSMemory()
	close(done)
}

// WarmUp runs drawing code without showing anything. The sprites that it
// asks for are painted in the background, so that they cost no frame later.
func (c *Canvas) WarmUp(draw func()) {
	was := c.warmingUp
	c.warmingUp = true
	draw()
	c.warmingUp = was
}

// Overlap runs some work while another goroutine paints the sprites that a drawing needs, and waits for both.
func (c *Canvas) Overlap(work, draw func()) {
	c.WarmUp(draw)
	painted := make(chan *painting, len(c.queue.orders))
	go c.queue.paintBatch(c.queue.orders, c.mapping, painted)
	c.queue.orders = nil
	work()
	for b := range painted {
		c.install(b)
	}
}

// WarmingUp reports whether the sprites of a warm-up are still being painted.
func (c *Canvas) WarmingUp() bool {
	return c.queue.painted != nil || len(c.queue.orders)+len(c.queue.missed) > 0
}

// SetNeverWait has a frame go without a sprite that is not painted yet, which then comes a frame or two later.
func (c *Canvas) SetNeverWait(on bool) { c.neverWaits = on }

// Missing reports whether a sprite that a frame went without has yet to come.
func (c *Canvas) Missing() bool { return c.queue.missing > 0 }

// serveQueue installs what the queue has finished, and starts its next batch.
func (c *Canvas) serveQueue() {
	q := &c.queue
	for limit := q.spent + installPerFrame; q.painted != nil; {
		if q.spent > limit {
			return
		}
		select {
		case b, more := <-q.painted:
			if more {
				c.install(b)
			} else {
				q.painted = nil
			}
		default:
			return
		}
	}
	if q.spent > releaseEvery && len(q.missed) == 0 {
		done := make(chan *painting)
		q.spent, q.painted = 0, done
		background.Go(func() { release(done) })
		return
	}
	batch := q.missed
	q.missed = nil
	for ; len(q.orders) > 0 && len(batch) < batchSize; q.orders = q.orders[1:] {
		if sprite := q.orders[0].sprite; !sprite.done && !sprite.missed {
			batch = append(batch, q.orders[0])
		}
	}
	if len(batch) > 0 {
		q.begin(batch, c.mapping)
	}
}

func (q *paintQueue) begin(batch []order, m Mapping) {
	painted := make(chan *painting, len(batch))
	q.painted = painted
	background.Go(func() { q.paintBatch(batch, m, painted) })
}

func (q *paintQueue) paintBatch(batch []order, m Mapping, painted chan<- *painting) {
	defer close(painted)
	for _, o := range batch {
		if q.abandoned.Load() {
			return
		}
		b := new(painting)
		b.paint(o.sprite, o.paint(), &m)
		painted <- b
	}
}
