// Package canvas turns fills and sprites into SDL render calls. Drawing code
// sees an upright picture with square pixels; rotation, mirroring and stretch
// are painted into the textures. Where the output keeps its pixels from frame to
// frame, only the parts that changed are drawn again.
package canvas

import (
	"image"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/assets/paint"
)

// command is one fill or one unscaled copy, in output pixels.
type command struct {
	to Box
	// sprite is nil for a fill. dx and dy lead from the output to its texture.
	sprite *Sprite
	dx, dy int
	// color is a fill's. A copy uses only its opacity.
	color paint.Color
}

func (c *command) hash() uint64 {
	place := uint64(c.to.X) | uint64(c.to.Y)<<16 | uint64(c.to.W)<<32 | uint64(c.to.H)<<48
	look := uint64(c.color.R) | uint64(c.color.G)<<8 | uint64(c.color.B)<<16 | uint64(c.color.A)<<24
	if c.sprite != nil {
		look = mix(look|c.sprite.id<<32, uint64(uint32(c.dx))|uint64(c.dy)<<32)
	}
	return mix(mix(1, place), look)
}

// Canvas collects a frame and draws it. It keeps the first error, for Flush to return.
type Canvas struct {
	renderer *sdl.Renderer
	mapping  Mapping
	// facing is the mapping, with half a turn more while turned is set.
	facing Mapping
	turned bool
	// retained says that the output keeps its pixels between frames.
	retained bool
	atlas    atlas
	damage   damage
	queue    paintQueue
	swatch   swatch
	err      error

	sprites     uint64
	lateSprites int
	neverWaits  bool
	warmingUp   bool

	backdrop Sprite
	strip    texels

	commands []command
	clip     Box
	origin   image.Point
	// scanPitch is the output rows from one scanline to the next, or 0.
	scanPitch int

	// SDL is handed pointers to these, which would make a local escape to the heap.
	from, to sdl.Rect
	whole    [1]Box
}

// New returns a canvas on a renderer. Close it before the renderer is destroyed.
func New(renderer *sdl.Renderer, m Mapping, retained bool) *Canvas {
	c := &Canvas{
		renderer: renderer, mapping: m, facing: m, retained: retained,
		atlas: atlas{renderer: renderer}, damage: newDamage(m.Width, m.Height),
		commands: make([]command, 0, 4096), whole: [1]Box{{W: m.Width, H: m.Height}},
	}
	c.backdrop.w, c.backdrop.h = m.uprightSize()
	var err error
	c.backdrop.page, err = c.atlas.newPage(m.Width, m.Height, true)
	c.check(err)
	if retained {
		c.swatch.pixels = make([]uint32, swatchWidth*swatchHeight)
		c.swatch.page, err = c.atlas.newPage(swatchWidth, swatchHeight, canFadeOpaque())
		c.check(err)
	}
	c.clip = c.whole[0]
	return c
}

// Close frees the textures, and stops the painting of more.
func (c *Canvas) Close() {
	c.queue.abandoned.Store(true)
	c.atlas.free()
}

// Textures counts the live textures.
func (c *Canvas) Textures() int { return len(c.atlas.pages) }

// TextureArea is the pixels of all live textures.
func (c *Canvas) TextureArea() int { return c.atlas.area }

// LateSprites counts the sprites that had to be painted in the frame that first showed them.
func (c *Canvas) LateSprites() int { return c.lateSprites }

// Bounds is the whole picture.
func (c *Canvas) Bounds() Box {
	w, h := c.mapping.pictureSize()
	return Box{W: w, H: h}
}

func (c *Canvas) check(err error) {
	if c.err == nil {
		c.err = err
	}
}

// Spoil has the next frame drawn whole.
func (c *Canvas) Spoil() { c.damage.spoil(c.whole[0]) }

// SetScanlines darkens a line in every pitch rows of the output. 0 turns that off.
func (c *Canvas) SetScanlines(pitch int) {
	if pitch != c.scanPitch {
		c.scanPitch = pitch
		c.Spoil()
	}
}

// SetOrigin shifts all later drawing.
func (c *Canvas) SetOrigin(origin image.Point) { c.origin = origin }

// SetTurned stands all later drawing on its head, for a reader across a table, or ends that.
// A sprite must be drawn as the canvas stood when it was got.
func (c *Canvas) SetTurned(turned bool) { c.turned, c.facing = turned, c.mapping.halfTurned(turned) }

// Clip confines later drawing to a box.
func (c *Canvas) Clip(b Box) { c.clip = c.output(b).Intersect(c.whole[0]) }

func (c *Canvas) output(b Box) Box {
	return c.facing.place(c.facing.stretch(b.Moved(c.origin.X, c.origin.Y)))
}

func (c *Canvas) record(cmd command) {
	cmd.to = cmd.to.Intersect(c.clip)
	if !cmd.to.Empty() && cmd.color.A != 0 && !c.warmingUp {
		c.commands = append(c.commands, cmd)
	}
}

// Fill lays a colour over a box.
func (c *Canvas) Fill(b Box, color paint.Color) { c.record(command{to: c.output(b), color: color}) }

// Draw copies a sprite, with its anchor at x, y.
func (c *Canvas) Draw(s *Sprite, x, y int) { c.Fade(s, x, y, 1) }

// Fade is Draw at an opacity from 0 to 1. Under 1 it is several times slower in software.
func (c *Canvas) Fade(s *Sprite, x, y int, opacity float32) {
	if s.page == nil {
		return
	}
	m := &c.facing
	to := m.place(Box{scaled(x+s.at.X+c.origin.X, m.ScaleX), scaled(y+s.at.Y+c.origin.Y, m.ScaleY), s.w, s.h})
	c.record(command{to: to, sprite: s, dx: s.from.X - to.X, dy: s.from.Y - to.Y, color: paint.White().Faded(opacity)})
}

// DrawBackdrop covers the picture with what SetBackdrop has stored.
func (c *Canvas) DrawBackdrop() { c.Draw(&c.backdrop, -c.origin.X, -c.origin.Y) }

// SetBackdrop replaces the rows of the backdrop that a strip covers.
func (c *Canvas) SetBackdrop(strip *image.RGBA) {
	upright := c.mapping.stretch(Box{strip.Rect.Min.X, strip.Rect.Min.Y, strip.Rect.Dx(), strip.Rect.Dy()})
	all := c.facing.place(upright)
	shown := all.Intersect(c.whole[0])
	if shown.Empty() || c.backdrop.page == nil {
		return
	}
	c.strip.convert(strip, upright.W, upright.H, &c.facing)
	c.check(c.atlas.upload(c.backdrop.page, shown, c.strip.pixels[(shown.Y-all.Y)*all.W+shown.X-all.X:], all.W))
	c.damage.spoil(shown)
}

// Discard forgets what has been drawn since the last Flush.
func (c *Canvas) Discard() { c.commands = c.commands[:0] }

// Flush draws the frame, and returns the parts of the output that it touched. They are valid until the next Flush.
func (c *Canvas) Flush() ([]Box, error) {
	changed := c.whole[:]
	if c.retained {
		changed = c.damage.compare(c.commands)
	}
	for _, area := range changed {
		for i := range c.commands {
			cmd := &c.commands[i]
			if cmd.to.Y >= area.Bottom() || cmd.to.Bottom() <= area.Y {
				continue
			}
			if part := cmd.to.Intersect(area); !part.Empty() {
				c.execute(cmd, part)
			}
		}
		c.scanlines(area)
	}
	c.commands = c.commands[:0]
	c.check(c.renderer.Flush())
	c.serveQueue()
	err := c.err
	c.err = nil
	return changed, err
}

func (c *Canvas) execute(cmd *command, part Box) {
	if cmd.sprite == nil {
		c.fill(cmd.to, part, cmd.color)
		return
	}
	c.copy(cmd.sprite.page, part.Moved(cmd.dx, cmd.dy), part, cmd.color.A)
}

func (c *Canvas) copy(p *page, from, to Box, alpha uint8) {
	c.from, c.to = from.sdl(), to.sdl()
	c.check(p.prepare(alpha))
	c.check(c.renderer.Copy(p.texture, &c.from, &c.to))
}

// scanlines run along the output's rows whatever the rotation, as a tube's do.
func (c *Canvas) scanlines(area Box) {
	if c.scanPitch == 0 {
		return
	}
	for y := area.Y / c.scanPitch * c.scanPitch; y < area.Bottom(); y += c.scanPitch {
		thickness := max(c.scanPitch/3, 1)
		if line := (Box{area.X, y + c.scanPitch - thickness, area.W, thickness}).Intersect(area); !line.Empty() {
			c.fill(c.whole[0], line, paint.Color{A: 96})
		}
	}
}
