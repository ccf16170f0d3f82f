package art

import (
	"bytes"
	"image"
	"strings"
	"testing"

	"bitfall/assets/paint"
	"bitfall/assets/typeface"
)

func TestBackdropIsTheSameInStrips(t *testing.T) {
	const w, h = 333, 187
	for land := range Terraces + 1 {
		var b Backdrop
		b.Plan(Sky{land, paint.RGB(0x000020), paint.RGB(0x802060), paint.RGB(0xFFA080), paint.RGB(0x202050)}, Glossy, w, h)
		whole, stripped := image.NewRGBA(image.Rect(0, 0, w, h)), image.NewRGBA(image.Rect(0, 0, w, h))
		b.Paint(whole)
		for y := 0; y < h; y += 7 {
			b.Paint(stripped.SubImage(image.Rect(0, y, w, y+7)).(*image.RGBA))
		}
		if !bytes.Equal(whole.Pix, stripped.Pix) || !whole.Opaque() {
			t.Errorf("land %d has seams or holes", land)
		}
	}
}

func TestLandscapesStayWithinTheirMemory(t *testing.T) {
	for land := range Terraces + 1 {
		for _, size := range []image.Point{{1920, 1080}, {1080, 1920}, {2560, 1080}} {
			var b Backdrop
			if b.Plan(Sky{Land: land}, Glossy, size.X, size.Y); len(b.cubes) == maxCubes || len(b.quads) == maxQuads {
				t.Errorf("land %d at %v has blocks missing", land, size)
			}
		}
	}
}

func TestAnyNameFitsItsLogoAndFillsIt(t *testing.T) {
	names := []string{
		GameName, "Q", "Ångström's Café", "Größenwahn Spielhalle am Südbahnhof, Zürich", strings.Repeat("W", 40), "Зал игр",
	}
	for _, name := range names {
		img := Logo{Face: typeface.New(), Name: name, W: 640, H: 208, Cool: paint.White(), Warm: paint.White()}.Paint()
		var ink image.Rectangle
		for i := range img.Rect.Dx() * img.Rect.Dy() {
			if at := img.Rect.Min.Add(image.Pt(i%img.Rect.Dx(), i/img.Rect.Dx())); img.RGBAAt(at.X, at.Y).A > 0 {
				ink = ink.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
			}
		}
		if !ink.In(img.Rect.Inset(1)) || ink.Dx() < 640*8/10 && ink.Dy() < 208*6/10 {
			t.Errorf("%q covers %v of %v", name, ink, img.Rect)
		}
	}
}
