package render

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/showcase"
	"bitfall/assets/paint"
)

var update = flag.Bool("update", false, "rewrite the golden images")

// look is one way to show a scene.
type look struct {
	theme string
	w, h  int
}

// looks has every scene on a tube, and those with several layouts on the other shapes of screen.
func looks(scene string) []look {
	all := []look{{"modern", 320, 240}}
	if slices.Contains([]string{"title", "demo", "scores", "howto", "select", "play", "versus", "gameover"}, scene) {
		all = append(all, look{"modern", 960, 540}, look{"modern", 540, 960})
	}
	if scene == "battle" || scene == "battle2" {
		all = append(all, look{"pixel", 960, 540}, look{"contrast", 540, 960})
	}
	if scene == "title" || scene == "versus" {
		all = append(all, look{"pixel", 640, 480}, look{"contrast", 640, 480})
	}
	return all
}

func TestGoldenImages(t *testing.T) {
	for _, scene := range showcase.Scenes() {
		t.Run(scene, func(t *testing.T) {
			var screens []*offscreen
			for _, l := range looks(scene) {
				screens = append(screens, openOffscreen(t, l.w, l.h))
			}
			v := goldenView(t, scene, watcher(func(v *arcade.View) {
				for _, o := range screens {
					o.Observe(v)
				}
			}))
			for i, l := range looks(scene) {
				img := shoot(t, screens[i], restyled(v, func(d *arcade.DisplaySettings) { d.Theme.Name = l.theme }))
				compareGolden(t, fmt.Sprintf("%s-%s-%dx%d.png", scene, l.theme, l.w, l.h), thumbnail(img))
			}
		})
	}
}

// thumbnail keeps the files small. It has fewer pixels and fewer colours.
func thumbnail(img *image.RGBA) *image.RGBA {
	for max(img.Rect.Dx(), img.Rect.Dy()) > 240 {
		img = paint.Halve(img, img.Rect)
	}
	for i := range img.Pix {
		img.Pix[i] = img.Pix[i] >> 4 * 0x11
	}
	return img
}

func compareGolden(t *testing.T, name string, got *image.RGBA) {
	t.Helper()
	path := filepath.Join("testdata", "golden", name)
	if *update {
		var encoded bytes.Buffer
		check(t, (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&encoded, got))
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		check(t, os.WriteFile(path, encoded.Bytes(), 0o644))
	}
	file, err := os.ReadFile(path)
	check(t, err)
	decoded, err := png.Decode(bytes.NewReader(file))
	check(t, err)
	want := image.NewRGBA(decoded.Bounds())
	draw.Draw(want, want.Rect, decoded, image.Point{}, draw.Src)
	// The tolerance is for rounding, which differs between processors and SDL's blitters.
	if share := unlike(got, want, 2*0x11); share > 0.002 {
		t.Errorf("%.1f%% of %s has changed; if that is meant, run go test ./render -run Golden -update, and look at it",
			100*share, path)
	}
}
