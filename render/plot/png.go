package plot

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"strconv"
)

const (
	pictureWidth = 1200
	plotHeight   = 540
	sideMargin   = 110
	topMargin    = 70
	legendGap    = 86
	legendRow    = 28
	// headroom keeps the fastest and slowest speeds off the frame, as a factor.
	headroom = 1.35
)

func textInk() color.Color { return color.Gray{Y: 0x30} }

// curveInk comes from Okabe and Ito's palette, which the colour-blind can tell apart.
func curveInk(i int) color.Color {
	inks := []uint32{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, 0x888888}
	ink := inks[i%len(inks)]
	return color.RGBA{R: uint8(ink >> 16), G: uint8(ink >> 8), B: uint8(ink), A: 0xff}
}

// WritePNG draws the curves together. Speed is on a log scale.
// So is the level, if one curve is far longer than another.
func WritePNG(w io.Writer, curves []Curve) error {
	const legendColumns = 7
	legendRows := (len(curves) + legendColumns - 1) / legendColumns
	canvas, err := newCanvas(pictureWidth, topMargin+plotHeight+legendGap+legendRows*legendRow)
	if err != nil {
		return fmt.Errorf("loading the plot's font: %w", err)
	}
	c := chart{
		canvas: canvas, extent: extentOf(curves),
		frame: image.Rect(sideMargin, topMargin, pictureWidth-sideMargin, topMargin+plotHeight),
	}
	c.slowest, c.fastest = c.slowest/headroom, c.fastest*headroom
	c.speedAxes()
	c.levelAxis()
	c.outline()
	for i, curve := range curves {
		c.steps(curve, curveInk(i))
		at := image.Pt(c.frame.Min.X+i%legendColumns*c.frame.Dx()/legendColumns,
			c.frame.Max.Y+legendGap+i/legendColumns*legendRow)
		c.line(at, at.Add(image.Pt(24, 0)), 4, curveInk(i))
		c.text(at.Add(image.Pt(34, 0)), leftEnd, c.shortened(curve.Name, c.frame.Dx()/legendColumns-40), textInk())
	}
	return png.Encode(w, c.RGBA)
}

type chart struct {
	*canvas
	extent
	frame image.Rectangle
}

func (c *chart) x(level int) int {
	return c.frame.Min.X + int(math.Round(c.across(level)*float64(c.frame.Dx())))
}

func (c *chart) y(g float64) int {
	return c.frame.Max.Y - int(math.Round(c.height(g)*float64(c.frame.Dy())))
}

// speedAxes labels 1, 2 and 5 of each decade: G on the left, and the same heights as frames a row on the right.
func (c *chart) speedAxes() {
	left, right := c.frame.Min.X, c.frame.Max.X
	for decade := -6; decade <= 1; decade++ {
		for _, digit := range []float64{1, 2, 5} {
			g := digit * math.Pow10(decade)
			if g < c.slowest || g > c.fastest {
				continue
			}
			y := c.y(g)
			c.line(image.Pt(left, y), image.Pt(right, y), 1, color.Gray{Y: 0xe0})
			c.text(image.Pt(left-10, y), rightEnd, short(g), textInk())
			c.text(image.Pt(right+10, y), leftEnd, short(1/g), textInk())
		}
	}
	c.text(image.Pt(left-50, topMargin-24), leftEnd, "G (rows a frame), log scale", textInk())
	c.text(image.Pt(right+50, topMargin-24), rightEnd, "Frames a row, log scale", textInk())
}

// short prints a round number without the noise of its last bits.
func short(number float64) string { return strconv.FormatFloat(number, 'f', -1, 32) }

func (c *chart) levelAxis() {
	for _, level := range c.labelledLevels() {
		x := c.x(level)
		c.line(image.Pt(x, c.frame.Min.Y), image.Pt(x, c.frame.Max.Y), 1, color.Gray{Y: 0xe0})
		c.text(image.Pt(x, c.frame.Max.Y+18), middle, strconv.Itoa(level), textInk())
	}
	title := "Level"
	if c.logLevels {
		title += ", log scale"
	}
	c.text(image.Pt(pictureWidth/2, c.frame.Max.Y+46), middle, title, textInk())
}

func (c *chart) outline() {
	r := c.frame
	for _, corner := range []image.Point{{r.Min.X, r.Max.Y}, {r.Max.X, r.Min.Y}} {
		c.line(r.Min, corner, 1, color.Gray{Y: 0x80})
		c.line(corner, r.Max, 1, color.Gray{Y: 0x80})
	}
}

// steps draws a curve as the game plays it: level for the whole of each level.
// Where its last speed only holds, it is thin.
func (c *chart) steps(curve Curve, ink color.Color) {
	for level := curve.First; level < c.end; level++ {
		y, thickness := c.y(rowsPerFrame(curve, level)), 3
		if level > curve.Last {
			thickness = 1
		}
		corner := image.Pt(c.x(level+1), y)
		c.line(image.Pt(c.x(level), y), corner, thickness, ink)
		c.line(corner, image.Pt(corner.X, c.y(rowsPerFrame(curve, level+1))), thickness, ink)
	}
}

func (c *chart) shortened(name string, width int) string {
	letters := []rune(name)
	for c.width(name) > width {
		letters = letters[:len(letters)-1]
		name = string(letters) + "…"
	}
	return name
}
