package render

import (
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// smallestStamp is the least height of type that can still be read, in pixels.
const smallestStamp = 9

// stamp labels a finished picture in its top right corner. The label is for whoever looks at the file,
// so it follows neither the theme nor the monitor's rotation.
func stamp(picture *image.RGBA, label string) error {
	typeface, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return err
	}
	size := max(min(picture.Rect.Dx(), picture.Rect.Dy())/48, smallestStamp)
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(size), DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		return err
	}
	margin := size / 3
	plate := picture.Rect
	plate.Min.X = plate.Max.X - font.MeasureString(face, label).Ceil() - 2*margin
	plate.Max.Y = plate.Min.Y + size + margin
	draw.Draw(picture, plate, image.NewUniform(color.RGBA{R: 255, G: 214, A: 255}), image.Point{}, draw.Src)
	pen := font.Drawer{Dst: picture, Src: image.Black, Face: face, Dot: fixed.P(plate.Min.X+margin, plate.Max.Y-margin)}
	pen.DrawString(label)
	return face.Close()
}
