package picture

import (
	"image"
	"io"

	"github.com/bep/imagemeta"
)

// orientation leads from a pixel of the upright picture to the stored one: first transposed, then flipped.
type orientation struct{ transpose, flipX, flipY bool }

// readOrientation finds the turn that a camera noted. A picture with damaged metadata is shown as it is stored.
func readOrientation(file io.ReadSeeker, format imagemeta.ImageFormat) (found orientation) {
	if format == imagemeta.ImageFormatAuto {
		return found
	}
	byNumber := map[uint16]orientation{
		2: {flipX: true}, 3: {flipX: true, flipY: true}, 4: {flipY: true},
		5: {transpose: true}, 6: {transpose: true, flipY: true},
		7: {transpose: true, flipX: true, flipY: true}, 8: {transpose: true, flipX: true},
	}
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: file, ImageFormat: format, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Tag == "Orientation" && tag.Namespace == "IFD0" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			number, _ := tag.Value.(uint16)
			found = byNumber[number]
			return imagemeta.ErrStopWalking
		},
	})
	return found
}

// size turns a stored size into an upright one, or back.
func (o orientation) size(size image.Point) image.Point {
	if o.transpose {
		return image.Pt(size.Y, size.X)
	}
	return size
}

func (o orientation) apply(stored *image.RGBA) *image.RGBA {
	if o == (orientation{}) {
		return stored
	}
	upright := image.NewRGBA(image.Rectangle{Max: o.size(stored.Rect.Max)})
	for y := range upright.Rect.Dy() {
		for x := range upright.Rect.Dx() {
			at := o.size(image.Pt(x, y))
			if o.flipX {
				at.X = stored.Rect.Dx() - 1 - at.X
			}
			if o.flipY {
				at.Y = stored.Rect.Dy() - 1 - at.Y
			}
			upright.SetRGBA(x, y, stored.RGBAAt(at.X, at.Y))
		}
	}
	return upright
}
