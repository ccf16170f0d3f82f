package ui

import (
	"bitfall/assets/art"
	"bitfall/assets/paint"
)

// Frame draws a nine-slice frame around a box, repeating its edges.
func (p Pen) Frame(b Box, f art.Frame) {
	p.reportPanel(b, f.Fill)
	sprite := p.frames.Get(p.Canvas, f)
	corner, run := int(f.Corner), int(f.Run)
	outer, saved := b.Inset(-f.Margin(), -f.Margin()), p.clip
	part := func(to Box, fromX, fromY int) {
		p.Canvas.Clip(to.Intersect(saved))
		p.Canvas.Draw(sprite, to.X-fromX, to.Y-fromY)
	}
	w, h, side := min(corner, outer.W/2), min(corner, outer.H/2), 2*corner+run
	middle := outer.Inset(w, h)
	for i := range 2 {
		x, fromX := outer.X+i*(outer.W-w), i*(side-w)
		y, fromY := outer.Y+i*(outer.H-h), i*(side-h)
		part(Box{X: x, Y: outer.Y, W: w, H: h}, fromX, 0)
		part(Box{X: x, Y: middle.Bottom(), W: w, H: h}, fromX, side-h)
		for at := middle.X; at < middle.Right(); at += run {
			part(Box{X: at, Y: y, W: min(run, middle.Right()-at), H: h}, corner, fromY)
		}
		for at := middle.Y; at < middle.Bottom(); at += run {
			part(Box{X: x, Y: at, W: w, H: min(run, middle.Bottom()-at)}, fromX, corner)
		}
	}
	p.Canvas.Clip(saved)
	p.Canvas.Fill(middle, f.Fill)
}

// FrameRun is the length of edge that a frame repeats.
func (p Pen) FrameRun() int { return min(max(p.U(14), 48), 96) }

// panelFrame has the picture of the pen's seat, if the theme has one.
func (p Pen) panelFrame(edge paint.Color, corner int) art.Frame {
	if p.Seat == NoSeat {
		return p.Theme.SharedPanelFrame(edge, corner, p.FrameRun())
	}
	f := p.Theme.SeatPanelFrame(p.Seat, corner, p.FrameRun())
	f.Edge = edge
	return f
}

// Panel draws a sheet of glass, and returns the room inside it.
func (p Pen) Panel(b Box) Box {
	p.Frame(b, p.panelFrame(p.Accent, p.U(6)))
	return b.Inset(p.U(3), p.U(2))
}

// Dialog is a panel that hides what is behind it.
func (p Pen) Dialog(b Box, edge paint.Color) Box { return p.Sheet(b, edge, 246) }

// Sheet is a large panel of at least some opacity.
func (p Pen) Sheet(b Box, edge paint.Color, alpha uint8) Box {
	f := p.panelFrame(edge, p.U(9))
	f.Fill.A = max(f.Fill.A, alpha)
	p.Frame(b, f)
	return b.Inset(p.U(6), p.U(4))
}

// Plate draws a solid key.
func (p Pen) Plate(b Box, fill, edge paint.Color) {
	p.Frame(b, art.Frame{
		Edge: edge, Fill: fill, Corner: int32(p.U(4)), Run: int32(p.FrameRun()),
		Kind: art.PlateFrame, Style: p.Theme.Style,
	})
}

// LitPlate is a key in a bright colour. It returns the colour to write on it in.
func (p Pen) LitPlate(b Box, colour paint.Color) paint.Color {
	p.Plate(b, colour, colour.Lit(0.6))
	if p.Theme.Style != art.Flat {
		p.gloss(b.Inset(p.Hairline(), p.Hairline()), colour)
	}
	return colour.Lit(-0.88)
}

// gloss lights the upper half of a key and shades the lower, in bands that follow its cut corners.
func (p Pen) gloss(b Box, colour paint.Color) {
	cut, pitch := p.U(3.2), p.U(0.7)
	for y := 0; y < b.H; y += pitch {
		band, down := Box{X: b.X, Y: b.Y + y, W: b.W, H: min(pitch, b.H-y)}, float32(y)/float32(b.H)
		band.CutLeft(max(cut-y, 0))
		band.CutRight(max(cut-(b.H-y-band.H), 0))
		if down < 0.48 {
			p.Canvas.Fill(band, colour.Lit(0.5-0.7*down))
		} else {
			p.Canvas.Fill(band, colour.Lit(0.3*down-0.27))
		}
	}
}
