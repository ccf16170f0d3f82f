package canvas

import (
	"image"
	"math"
	"runtime/debug"
)

// Painter describes a picture by value. Paint may be called from any goroutine.
// The point 0, 0 of its image is the sprite's anchor.
type Painter interface {
	comparable
	Paint() *image.RGBA
}

// Sprite is a picture that is ready to copy. One that is blank, or not painted yet, draws nothing.
type Sprite struct {
	id   uint64
	page *page
	from Box
	// at is where it lies from its anchor, in picture pixels. w and h are its stretched size.
	at   image.Point
	w, h int
	done bool
}

// Shelf keeps the sprites of one kind of Painter, for one Canvas. The zero Shelf is empty.
type Shelf[P Painter] struct{ sprites map[P]*Sprite }

// Get returns a painter's sprite. It paints it the first time, unless that is a rehearsal.
func (s *Shelf[P]) Get(c *Canvas, painter P) *Sprite {
	sprite := s.sprites[painter]
	if sprite == nil {
		sprite = s.add(c, painter)
	}
	if !sprite.done && !c.rehearsing {
		var baked bake
		baked.paint(sprite, painter.Paint(), &c.mapping)
		c.install(&baked)
		c.lateBakes++
	}
	return sprite
}

func (s *Shelf[P]) add(c *Canvas, painter P) *Sprite {
	if s.sprites == nil {
		s.sprites = map[P]*Sprite{}
	}
	c.sprites++
	sprite := &Sprite{id: c.sprites}
	s.sprites[painter] = sprite
	if c.rehearsing {
		c.oven.orders = append(c.oven.orders, order{sprite, painter.Paint})
	}
	return sprite
}

// bake is a painted sprite on its way to the atlas.
type bake struct {
	sprite *Sprite
	at     image.Point
	w, h   int
	texels texels
}

func (b *bake) paint(sprite *Sprite, img *image.RGBA, m *Mapping) {
	b.sprite = sprite
	if img = trim(img); img.Rect.Empty() {
		return
	}
	b.at = img.Rect.Min
	b.w = int(math.Ceil(float64(img.Rect.Dx())*m.ScaleX - 1e-6))
	b.h = int(math.Ceil(float64(img.Rect.Dy())*m.ScaleY - 1e-6))
	b.texels.convert(img, b.w, b.h, m)
}

// trim drops a picture's transparent margins.
func trim(img *image.RGBA) *image.RGBA {
	var ink image.Rectangle
	for y := range img.Rect.Dy() {
		row := img.Pix[y*img.Stride:]
		left, right := 0, img.Rect.Dx()
		for left < right && row[4*left+3] == 0 {
			left++
		}
		for left < right && row[4*right-1] == 0 {
			right--
		}
		ink = ink.Union(image.Rect(left, y, right, y+1).Add(img.Rect.Min))
	}
	return img.SubImage(ink).(*image.RGBA)
}

func (c *Canvas) install(b *bake) {
	s := b.sprite
	if s.done {
		return
	}
	s.done = true
	if b.w > 0 {
		var err error
		s.at, s.w, s.h = b.at, b.w, b.h
		c.oven.spent += b.w * b.h
		s.page, s.from, err = c.atlas.store(&b.texels)
		c.check(err)
	}
}

type order struct {
	sprite *Sprite
	paint  func() *image.RGBA
}

// oven paints rehearsed sprites on another goroutine, a batch at a time.
type oven struct {
	orders []order
	// baked is nil unless a batch is under way.
	baked chan *bake
	// spent is the pixels painted since the last release.
	spent int
}

const (
	batchSize    = 12
	releaseEvery = 200_000
)

// release hands the painters' scratch memory back to the system. Once play
// allocates nothing, no collection would ever come to do it.
func release(done chan<- *bake) {
	debug.FreeOSMemory()
	close(done)
}

// Rehearse runs drawing code without showing anything. The sprites that it
// asks for are painted in the background, so that they cost no frame later.
func (c *Canvas) Rehearse(draw func()) {
	was := c.rehearsing
	c.rehearsing = true
	draw()
	c.rehearsing = was
}

// Overlap runs some work while another goroutine paints the sprites that a drawing needs, and waits for both.
func (c *Canvas) Overlap(work, draw func()) {
	c.Rehearse(draw)
	baked := make(chan *bake, len(c.oven.orders))
	go bakeBatch(c.oven.orders, c.mapping, baked)
	c.oven.orders = nil
	work()
	for b := range baked {
		c.install(b)
	}
}

// Baking reports whether rehearsed sprites are still being painted.
func (c *Canvas) Baking() bool { return c.oven.baked != nil || len(c.oven.orders) > 0 }

// tend installs what the oven has finished, and starts its next batch.
func (c *Canvas) tend() {
	o := &c.oven
	for o.baked != nil {
		select {
		case b, more := <-o.baked:
			if more {
				c.install(b)
			} else {
				o.baked = nil
			}
		default:
			return
		}
	}
	if o.spent > releaseEvery {
		o.spent, o.baked = 0, make(chan *bake)
		go release(o.baked)
		return
	}
	var batch []order
	for ; len(o.orders) > 0 && len(batch) < batchSize; o.orders = o.orders[1:] {
		if !o.orders[0].sprite.done {
			batch = append(batch, o.orders[0])
		}
	}
	if len(batch) > 0 {
		o.baked = make(chan *bake, len(batch))
		go bakeBatch(batch, c.mapping, o.baked)
	}
}

func bakeBatch(batch []order, m Mapping, baked chan<- *bake) {
	defer close(baked)
	for _, o := range batch {
		b := new(bake)
		b.paint(o.sprite, o.paint(), &m)
		baked <- b
	}
}
