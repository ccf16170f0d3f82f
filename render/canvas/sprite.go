package canvas

import (
	"image"
	"math"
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
	// turned sprites are painted on their heads.
	turned bool
	// missed is set once a frame has gone without it.
	missed bool
}

// Shelf keeps the sprites of one kind of Painter, for one Canvas. The zero Shelf is empty.
type Shelf[P Painter] struct{ upright, turned map[P]*Sprite }

// sprites are those that face as the canvas does.
func (s *Shelf[P]) sprites(c *Canvas) *map[P]*Sprite {
	if c.turned {
		return &s.turned
	}
	return &s.upright
}

// Get returns a painter's sprite. It paints it the first time, unless that is left to the background.
func (s *Shelf[P]) Get(c *Canvas, painter P) *Sprite {
	sprite := (*s.sprites(c))[painter]
	if sprite == nil {
		sprite = s.add(c, painter)
	}
	switch {
	case sprite.done, c.warmingUp:
	case c.neverWaits:
		if !sprite.missed {
			sprite.missed = true
			c.queue.missing++
			c.queue.missed = append(c.queue.missed, order{sprite, painter.Paint})
		}
	default:
		var painted painting
		painted.paint(sprite, painter.Paint(), &c.mapping)
		c.install(&painted)
		c.lateSprites++
	}
	return sprite
}

// Soon is Get for a sprite that a frame may go without. It comes a frame or two later.
func (s *Shelf[P]) Soon(c *Canvas, painter P) *Sprite {
	was := c.neverWaits
	c.neverWaits = true
	sprite := s.Get(c, painter)
	c.neverWaits = was
	return sprite
}

func (s *Shelf[P]) add(c *Canvas, painter P) *Sprite {
	sprites := s.sprites(c)
	if *sprites == nil {
		*sprites = map[P]*Sprite{}
	}
	c.sprites++
	sprite := &Sprite{id: c.sprites, turned: c.turned}
	(*sprites)[painter] = sprite
	if c.warmingUp {
		c.queue.orders = append(c.queue.orders, order{sprite, painter.Paint})
	}
	return sprite
}

// painting is a sprite's picture on its way to the atlas.
type painting struct {
	sprite *Sprite
	at     image.Point
	w, h   int
	texels texels
}

func (b *painting) paint(sprite *Sprite, img *image.RGBA, m *Mapping) {
	b.sprite = sprite
	img = trim(img)
	if img.Rect.Empty() {
		return
	}
	b.at = img.Rect.Min
	b.w = int(math.Ceil(float64(img.Rect.Dx())*m.ScaleX - 1e-6))
	b.h = int(math.Ceil(float64(img.Rect.Dy())*m.ScaleY - 1e-6))
	facing := m.halfTurned(sprite.turned)
	b.texels.convert(img, b.w, b.h, &facing)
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

func (c *Canvas) install(b *painting) {
	s := b.sprite
	if s.done {
		return
	}
	s.done = true
	if s.missed {
		c.queue.missing--
	}
	if b.w > 0 {
		var err error
		s.at, s.w, s.h = b.at, b.w, b.h
		c.queue.spent += b.w * b.h
		s.page, s.from, err = c.atlas.store(&b.texels)
		c.check(err)
	}
}
