package scene

import (
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/render/canvas"
)

// frame draws a nine-slice frame around a box, repeating its edges.
func (s *Scene) frame(b box, f art.Frame) {
	sprite := s.frames.Get(s.canvas, f)
	corner, run := int(f.Corner), int(f.Run)
	outer, saved := b.Inset(-f.Margin(), -f.Margin()), s.clip
	part := func(to box, fromX, fromY int) {
		s.canvas.Clip(to.Intersect(saved))
		s.canvas.Draw(sprite, to.X-fromX, to.Y-fromY)
	}
	w, h, side := min(corner, outer.W/2), min(corner, outer.H/2), 2*corner+run
	middle := outer.Inset(w, h)
	for i := range 2 {
		x, fromX := outer.X+i*(outer.W-w), i*(side-w)
		y, fromY := outer.Y+i*(outer.H-h), i*(side-h)
		part(box{X: x, Y: outer.Y, W: w, H: h}, fromX, 0)
		part(box{X: x, Y: middle.Bottom(), W: w, H: h}, fromX, side-h)
		for at := middle.X; at < middle.Right(); at += run {
			part(box{X: at, Y: y, W: min(run, middle.Right()-at), H: h}, corner, fromY)
		}
		for at := middle.Y; at < middle.Bottom(); at += run {
			part(box{X: x, Y: at, W: w, H: min(run, middle.Bottom()-at)}, fromX, corner)
		}
	}
	s.canvas.Clip(saved)
	s.canvas.Fill(middle, f.Fill)
}

func (s *Scene) frameRun() int { return min(max(s.u(14), 48), 96) }

// panel draws a sheet of glass, and returns the room inside it.
func (s *Scene) panel(b box) box {
	s.frame(b, s.theme.PanelFrame(s.accent, s.u(6), s.frameRun()))
	return b.Inset(s.u(3), s.u(2))
}

// dialog is a panel that hides what is behind it.
func (s *Scene) dialog(b box, edge paint.Color) box { return s.sheet(b, edge, 246) }

// sheet is a large panel of at least some opacity.
func (s *Scene) sheet(b box, edge paint.Color, alpha uint8) box {
	f := s.theme.PanelFrame(edge, s.u(9), s.frameRun())
	f.Fill.A = max(f.Fill.A, alpha)
	s.frame(b, f)
	return b.Inset(s.u(6), s.u(4))
}

// plate draws a solid key.
func (s *Scene) plate(b box, fill, edge paint.Color) {
	s.frame(b, art.Frame{Edge: edge, Fill: fill, Corner: int32(s.u(4)), Run: int32(s.frameRun()), Kind: art.PlateFrame, Style: s.theme.Style})
}

// litPlate is a key in a bright colour. It returns the colour to write on it in.
func (s *Scene) litPlate(b box, colour paint.Color) paint.Color {
	s.plate(b, colour, colour.Lit(0.6))
	if s.theme.Style != art.Flat {
		s.gloss(b.Inset(s.hairline(), s.hairline()), colour)
	}
	return colour.Lit(-0.88)
}

// gloss lights the upper half of a key and shades the lower, in bands that follow its cut corners.
func (s *Scene) gloss(b box, colour paint.Color) {
	cut, pitch := s.u(3.2), s.u(0.7)
	for y := 0; y < b.H; y += pitch {
		band, down := box{X: b.X, Y: b.Y + y, W: b.W, H: min(pitch, b.H-y)}, float32(y)/float32(b.H)
		band.CutLeft(max(cut-y, 0))
		band.CutRight(max(cut-(b.H-y-band.H), 0))
		if down < 0.48 {
			s.canvas.Fill(band, colour.Lit(0.5-0.7*down))
		} else {
			s.canvas.Fill(band, colour.Lit(0.3*down-0.27))
		}
	}
}

// tag is a lit key with a word on it.
func (s *Scene) tag(text string, b box, size int, colour paint.Color) {
	s.label(text, b.Inset(s.u(2), 0), s.stamped(size, s.litPlate(b, colour)), centre)
}

// stamped is the ink for dark words on a lit key.
func (s *Scene) stamped(size int, colour paint.Color) art.Ink {
	ink := s.strong(size, colour)
	ink.Top, ink.Bottom, ink.Finish = colour, colour, art.Bare
	return ink
}

// heading takes a line off the top of a panel for a title, and rules it off.
func (s *Scene) heading(text string, inside *box) {
	line := inside.CutTop(s.sizes.tiny + s.u(4))
	if s.theme.Style == art.Glossy {
		s.wash(line, s.accent, 0, 0.24)
	}
	s.label(text, line, s.strong(s.sizes.tiny, s.accent.Lit(0.2)), centre)
	s.rule(inside)
}

func (s *Scene) hairline() int { return s.u(0.35) }

// rule takes a thin line off the top of a box.
func (s *Scene) rule(b *box) { s.canvas.Fill(b.CutTop(s.hairline()), s.accent.Faded(0.5)) }

// meter fills a share of a bar.
func (s *Scene) meter(b box, share float32, colour paint.Color) {
	s.canvas.Fill(b, colour.Faded(0.22))
	b.W = scale(b.W, paint.Clamp(share))
	s.canvas.Fill(b, colour)
}

// outline draws the edge of a box, inside it.
func (s *Scene) outline(b box, thickness int, colour paint.Color) {
	s.canvas.Fill(b.CutTop(thickness), colour)
	s.canvas.Fill(b.CutBottom(thickness), colour)
	s.canvas.Fill(b.CutLeft(thickness), colour)
	s.canvas.Fill(b.CutRight(thickness), colour)
}

// wash fills a box in bands, fading from one opacity at the top to another at the bottom.
func (s *Scene) wash(b box, colour paint.Color, top, bottom float32) {
	bands := min(max(b.H/s.u(1), 1), 32)
	for i := range bands {
		from, to := b.H*i/bands, b.H*(i+1)/bands
		s.canvas.Fill(box{X: b.X, Y: b.Y + from, W: b.W, H: to - from}, colour.Faded(top+(bottom-top)*(float32(i)+0.5)/float32(bands)))
	}
}

func (s *Scene) iconSprite(shape art.Shape, radius int, colour paint.Color) *canvas.Sprite {
	return s.icons.Get(s.canvas, art.Icon{Color: colour, Radius: int32(max(radius, 1)), Shape: shape, Style: s.theme.Style})
}

func (s *Scene) icon(shape art.Shape, x, y, radius int, colour paint.Color) {
	s.canvas.Draw(s.iconSprite(shape, radius, colour), x, y)
}

// twinkle is a spark that swells and shrinks as life runs from 0 to 1.
func (s *Scene) twinkle(x, y, radius int, colour paint.Color, life float32) {
	const sizes = 4
	if life >= 0 && life < 1 {
		s.icon(art.Spark, x, y, radius*min(int((1-paint.Abs(2*life-1))*sizes)+1, sizes)/sizes, colour)
	}
}

func (s *Scene) logo(b box) {
	s.canvas.Draw(s.logos.Get(s.canvas, s.theme.Wordmark(s.view.Settings.Cabinet.Name, b.W, b.H)), b.MidX(), b.MidY())
}

// logoHeight is that of the logo at the head of a page. All pages share the one sprite.
func (s *Scene) logoHeight() int { return s.u(56) }

func (s *Scene) headLogo(b box) { s.logo(b.AtMost(s.u(152), s.logoHeight())) }

func (s *Scene) block(tile engine.Tile, state art.BlockState, size int) *canvas.Sprite {
	return s.blocks.Get(s.canvas, s.theme.Block(int(tile)-1, state, size))
}

func (s *Scene) tileColor(tile engine.Tile) paint.Color { return s.theme.Pieces[tile-1] }

// piece draws a shape in the middle of a box.
func (s *Scene) piece(shape *engine.Shape, tile engine.Tile, b box, size int) {
	low, high := shape.Cells[0], shape.Cells[0]
	for _, cell := range shape.Cells {
		low = engine.Point{X: min(low.X, cell.X), Y: min(low.Y, cell.Y)}
		high = engine.Point{X: max(high.X, cell.X), Y: max(high.Y, cell.Y)}
	}
	b = b.Centred((high.X-low.X+1)*size, (high.Y-low.Y+1)*size)
	sprite := s.block(tile, art.Live, size)
	s.rehearseTiles(size)
	for _, cell := range shape.Cells {
		s.canvas.Draw(sprite, b.X+(cell.X-low.X)*size, b.Y+(high.Y-cell.Y)*size)
	}
}

// countdown takes the right end of a line for the seconds left, if there is a timer.
func (s *Scene) countdown(seconds int, line *box) {
	if seconds <= 0 {
		return
	}
	colour := s.colors.Highlight
	if seconds <= 5 {
		colour = s.colors.Danger
	}
	s.tag(s.number(seconds), line.CutRight(max(s.u(20), 18)).AtMost(line.W, s.sizes.body+s.u(6)), s.sizes.body, colour)
	line.CutRight(s.u(3))
}
