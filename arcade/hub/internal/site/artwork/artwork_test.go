package artwork

import (
	"image"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"bitfall/arcade/engine"
	"bitfall/assets/paint"
	"bitfall/assets/typeface"
)

func TestTheFontDrawsTheGamesOwnLetters(t *testing.T) {
	parsed, err := opentype.Parse(Font())
	if err != nil {
		t.Fatal(err)
	}
	drawn, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: unitsPerEm / unitsPerPixel, DPI: 72})
	if err != nil {
		t.Fatal(err)
	}
	own, cut := typeface.New(), typeface.Cut{Size: tracedSize, Weight: typeface.Bold}
	for _, r := range "AB8%gyÄçñß¿" {
		bounds := image.Rect(-tracedSize, -tracedSize, 2*tracedSize, 2*tracedSize)
		want, got := paint.NewField(bounds, 1), image.NewAlpha(bounds)
		own.Trace(want, r, cut.Gap()/2, 0, cut)
		(&font.Drawer{Dst: got, Src: image.Opaque, Face: drawn, Dot: fixed.P(0, tracedSize)}).DrawString(string(r))
		inked, wrong := 0, 0
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			for x := bounds.Min.X; x < bounds.Max.X; x++ {
				if want.At(x, y) < 0 {
					inked++
				}
				if (want.At(x, y) < 0) != (got.AlphaAt(x, y).A > 127) {
					wrong++
				}
			}
		}
		if inked == 0 || wrong*25 > inked {
			t.Errorf("%c: %d pixels differ, of %d", r, wrong, inked)
		}
	}
}

// The script finds a block by its tile's number.
func TestTheSheetHasAColumnForEachTileInOrder(t *testing.T) {
	for kind := range engine.Kind(engine.Kinds) {
		if int(kind.Tile()) != int(kind)+1 || colors()[kind] == colors()[engine.Garbage-1] {
			t.Errorf("%v has tile %d", kind, kind.Tile())
		}
	}
}
