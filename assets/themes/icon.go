package themes

import (
	"image"
	"image/draw"

	"bitfall/assets/art"
	"bitfall/assets/paint"
)

// Icon is the program's icon: a piece falling into the gap that it will fill.
func Icon(side int) *image.NRGBA {
	t := Load(defaultName, "")
	sky := t.Backgrounds[0].Sky
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	size := float32(side)
	paint.Shade(img, img.Rect, func(x, y float32) paint.Color {
		dx, dy := paint.Abs(x-size/2)-size/2, paint.Abs(y-size/2)-size/2
		edge := max(dx, dy, (dx+dy+size/8)*0.7071)
		glow := paint.Clamp(1 - paint.Hypot(x-size/2, y-size*0.7)/size*1.5)
		c := sky.High.Mix(sky.Low, y/size).Mix(sky.Sun, glow*glow)
		return c.Mix(t.Colors.Accent, paint.Cover(-edge-size/32, false)).Faded(paint.Cover(edge, false))
	})
	const picture = ".555" + "..5." + "33.0" + "3340"
	block := side * 11 / 64
	for i, tile := range picture {
		if tile == '.' {
			continue
		}
		at := image.Pt((side-4*block)/2+i%4*block, side*7/8-(4-i/4)*block)
		if tile == '5' {
			at.Y -= block / 3
		}
		cell := t.Block(int(tile-'0'), art.Live, block).Paint()
		draw.Draw(img, cell.Rect.Add(at), cell, image.Point{}, draw.Over)
	}
	plain := image.NewNRGBA(img.Rect)
	draw.Draw(plain, plain.Rect, img, image.Point{}, draw.Src)
	return plain
}
