package art

import (
	"image"

	"bitfall/assets/paint"
)

// BlockState is a row of a block sheet.
type BlockState uint8

// The states of a block.
const (
	Settled BlockState = iota
	// Live is the piece in play, and those to come.
	Live
	Ghost
	// BlockStates is how many there are.
	BlockStates = 3
)

// Tiles is the columns of a block sheet: the seven pieces, then garbage.
const Tiles = 8

// Block is one cell. Its anchor is its top-left corner.
type Block struct {
	// Sheet replaces the drawing, if it is set and has a row for the state.
	Sheet *Picture
	Color paint.Color
	Size  int32
	Tile  uint8
	State BlockState
	Style Style
}

// Paint draws the block.
func (b Block) Paint() *image.RGBA {
	img := square(int(b.Size))
	switch {
	case b.paintFromSheet(img):
	case b.State == Ghost:
		paint.Shade(img, img.Rect, b.ghost)
	case b.Style == Flat:
		paint.Shade(img, img.Rect, b.patterned)
	case b.Style == Pixel || b.Size < 14:
		paint.Shade(img, img.Rect, b.pixelled)
	default:
		paint.Shade(img, img.Rect, b.gem)
	}
	return img
}

func (b Block) paintFromSheet(img *image.RGBA) bool {
	if b.Sheet == nil {
		return false
	}
	sheet := b.Sheet.Bounds()
	side, row := sheet.Dx()/Tiles, int(b.State)
	if (row+1)*side > sheet.Dy() {
		if b.State == Ghost {
			return false
		}
		row = 0
	}
	cell := image.Rect(0, 0, side, side).Add(sheet.Min).Add(image.Pt(int(b.Tile)*side, row*side))
	paint.Scale(img, img.Rect, b.Sheet.Image, cell, b.Style.crisp())
	return true
}

// gem is a cut stone: four facets around a table that glows from within, under a slanting gleam.
func (b Block) gem(x, y float32) paint.Color {
	size := float32(b.Size)
	half := size / 2
	dx, dy := x-half, y-half
	base := b.Color.Lit(-0.07)
	if b.State == Live {
		base = b.Color.Lit(0.06)
	}
	rim := chamfered(dx, dy, half-size*0.02, half-size*0.02, size*0.08)
	table := chamfered(dx, dy, size*0.345, size*0.345, size*0.05)

	upright := base.Lit(0.5).Mix(base.Lit(-0.55), paint.Clamp(dy+0.5))
	sideways := base.Lit(0.12).Mix(base.Lit(-0.32), paint.Clamp(dx+0.5))
	facet := upright.Mix(sideways, paint.Clamp((paint.Abs(dx)-paint.Abs(dy))*0.7+0.5))

	top := base.Lit(-0.18).Mix(base, y/size*1.3)
	top = top.Lit(0.2 * falloff(paint.Hypot(dx-size*0.1, dy-size*0.26), size*0.55))
	top = top.Lit(0.15 * paint.Clamp((-dy-dx*0.55-size*0.06)*0.9) * (0.4 - 1.8*dy/size))
	top = top.Lit(0.045 * (paint.Noise(int(x/size*9), int(y/size*9)+int(b.Tile)*9) - 0.5))
	core := chamfered(dx, dy, size*0.14, size*0.14, size*0.04)
	top = top.Lit(0.13 * paint.Cover(core, false))
	top = top.Lit(-0.2 * paint.Clamp(1-paint.Abs(core-size*0.015)/max(size*0.025, 0.8)))

	c := facet.Mix(top, paint.Cover(table, false))
	c = c.Lit(0.4 * paint.Clamp(1-paint.Abs(table)/max(size*0.022, 0.8)) * paint.Clamp(0.55-(dx+dy)/size))
	c = c.Lit(falloff(paint.Hypot(dx+size*0.33, dy+size*0.33), size*0.17))
	return b.Color.Lit(-0.86).Mix(c, paint.Cover(rim, false))
}

// pixelled is a tile in five shades, with a one-pixel bevel.
func (b Block) pixelled(fx, fy float32) paint.Color {
	x, y, last := int(fx), int(fy), int(b.Size)-1
	base := b.Color.Lit(-0.06)
	if b.State == Live {
		base = b.Color.Lit(0.14)
	}
	inner := last >= 7 && min(x, y) >= 2 && max(x, y) <= last-3
	switch {
	case x == last || y == last:
		return b.Color.Lit(-0.82)
	case x == 0 && y == 0, inner && x+y <= 5:
		return base.Lit(0.9)
	case x == 0 || y == 0:
		return base.Lit(0.45)
	case last > 4 && (x == last-1 || y == last-1):
		return base.Lit(-0.4)
	case inner && x+y >= last-1 && (x+y)%2 == 0, inner && x+y >= last+2:
		return base.Lit(-0.2)
	default:
		return base
	}
}

// patterned tells the pieces apart without their colours.
func (b Block) patterned(x, y float32) paint.Color {
	gap := float32(max(b.Size/14, 1))
	size := float32(b.Size) - gap
	if x > size || y > size {
		return paint.Black()
	}
	fill := b.Color
	if edge := min(x, y, size-x, size-y); b.State == Live && edge < gap && b.Size >= 14 {
		return paint.White()
	}
	return fill.Mix(paint.Black(), paint.Cover(size*pattern(b.Tile, x/size-0.5, y/size-0.5), b.Size < 14))
}

// pattern is the distance to a tile's mark, in a cell one wide with 0, 0 in its middle.
func pattern(tile uint8, x, y float32) float32 {
	ax, ay := paint.Abs(x), paint.Abs(y)
	inside := max(ax, ay) - 0.31
	switch tile {
	case 0: // two level bars
		return max(paint.Abs(ay-0.17)-0.07, inside)
	case 1: // a disc
		return paint.Hypot(x, y) - 0.22
	case 2: // a triangle
		return max((2*ax-y-0.3)*0.447, y-0.25)
	case 3: // a hollow square
		return paint.Abs(max(ax, ay)-0.23) - 0.06
	case 4: // a slash
		return max(paint.Abs(x+y)*0.707-0.1, inside)
	case 5: // a plus
		return max(min(ax, ay)-0.08, inside-0.03)
	case 6: // four dots
		return max(paint.Abs(ax-0.2), paint.Abs(ay-0.2)) - 0.1
	default: // a cross
		return paint.Abs(ax-ay)*0.707 - 0.04
	}
}

func (b Block) ghost(x, y float32) paint.Color {
	size := float32(b.Size)
	line := float32(max(b.Size/16, 1))
	edge := min(x, y, size-x-1, size-y-1)
	if b.Style == Glossy && b.Size >= 14 {
		edge = -chamfered(x-size/2, y-size/2, size/2-line/2, size/2-line/2, size*0.1)
		glow := 0.1 + 0.3*falloff(edge-line, size*0.25)
		return b.Color.Lit(0.15).Faded(paint.Clamp(edge+0.5) * max(0.85*paint.Clamp(line+0.5-edge), glow))
	}
	switch {
	case edge < 0:
		return paint.Color{}
	case edge < line && b.Style == Flat:
		return paint.White()
	case edge < line:
		return b.Color.Faded(0.8)
	default:
		return b.Color.Faded(0.15)
	}
}
