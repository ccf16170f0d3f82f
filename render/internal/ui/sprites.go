package ui

import (
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/render/canvas"
)

// IconSprite is the sprite of an Icon.
func (p Pen) IconSprite(shape art.Shape, radius int, colour paint.Color) *canvas.Sprite {
	icon := art.Icon{Color: colour, Radius: int32(max(radius, 1)), Shape: shape, Style: p.Theme.Style}
	return p.icons.Get(p.Canvas, icon)
}

// Icon draws a small shape around a point.
func (p Pen) Icon(shape art.Shape, x, y, radius int, colour paint.Color) {
	p.Canvas.Draw(p.IconSprite(shape, radius, colour), x, y)
}

// Twinkle is a spark that swells and shrinks as life runs from 0 to 1.
func (p Pen) Twinkle(x, y, radius int, colour paint.Color, life float32) {
	const sizes = 4
	if life >= 0 && life < 1 {
		p.Icon(art.Spark, x, y, radius*min(int((1-paint.Abs(2*life-1))*sizes)+1, sizes)/sizes, colour)
	}
}

// Logo draws the cabinet's name, as large as fits.
func (p Pen) Logo(b Box) {
	logo := p.Theme.Wordmark(p.CabinetName, b.W, b.H)
	logo.Region = p.NameRegion
	p.Canvas.Draw(p.logos.Get(p.Canvas, logo), b.MidX(), b.MidY())
}

// LogoHeight is that of the logo at the head of a page. All pages share the one sprite.
func (p Pen) LogoHeight() int { return p.U(56) }

// HeadLogo draws the logo at the head of a page.
func (p Pen) HeadLogo(b Box) { p.Logo(b.AtMost(p.U(152), p.LogoHeight())) }

// Block is the sprite of one cell.
func (p Pen) Block(tile engine.Tile, state art.BlockState, size int) *canvas.Sprite {
	return p.blocks.Get(p.Canvas, p.Theme.Block(int(tile)-1, state, size))
}

// TileColor is the colour of a tile's blocks.
func (p Pen) TileColor(tile engine.Tile) paint.Color { return p.Theme.Pieces[tile-1] }

// Piece draws a shape in the middle of a box.
func (p Pen) Piece(shape *engine.Shape, tile engine.Tile, b Box, size int) {
	low, high := shape.Cells[0], shape.Cells[0]
	for _, cell := range shape.Cells {
		low = engine.Point{X: min(low.X, cell.X), Y: min(low.Y, cell.Y)}
		high = engine.Point{X: max(high.X, cell.X), Y: max(high.Y, cell.Y)}
	}
	b = b.Centred((high.X-low.X+1)*size, (high.Y-low.Y+1)*size)
	sprite := p.Block(tile, art.Live, size)
	p.WarmUpTiles(size)
	for _, cell := range shape.Cells {
		p.Canvas.Draw(sprite, b.X+(cell.X-low.X)*size, b.Y+(high.Y-cell.Y)*size)
	}
}

// WarmUpTiles asks for every piece at a size that shows any.
func (p Pen) WarmUpTiles(size int) {
	for tile := engine.Tile(1); p.WarmingUp && tile <= engine.Garbage; tile++ {
		p.Block(tile, art.Live, size)
	}
}
