package plot

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const textSize = 17

// anchor says which part of a text is at its position, as a share of its width.
type anchor float64

const (
	leftEnd  anchor = 0
	middle   anchor = 0.5
	rightEnd anchor = 1
)

// A canvas draws what a chart of steps needs: upright and level lines, and text.
type canvas struct {
	*image.RGBA
	face font.Face
}

func newCanvas(width, height int) (*canvas, error) {
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: textSize, DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		return nil, err
	}
	c := &canvas{image.NewRGBA(image.Rect(0, 0, width, height)), face}
	draw.Draw(c.RGBA, c.Rect, image.White, image.Point{}, draw.Src)
	return c, nil
}

// line joins two points that share an x or a y.
func (c *canvas) line(from, to image.Point, thickness int, ink color.Color) {
	r := image.Rectangle{from, to}.Canon()
	r.Max = r.Max.Add(image.Pt(thickness, thickness))
	draw.Draw(c.RGBA, r.Sub(image.Pt(thickness/2, thickness/2)), image.NewUniform(ink), image.Point{}, draw.Src)
}

// text is centred on its position from top to bottom.
func (c *canvas) text(at image.Point, a anchor, text string, ink color.Color) {
	x := at.X - int(math.Round(float64(a)*float64(c.width(text))))
	drawer := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(ink), Face: c.face, Dot: fixed.P(x, at.Y+textSize/3)}
	drawer.DrawString(text)
}

func (c *canvas) width(text string) int { return font.MeasureString(c.face, text).Ceil() }
