package render

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bitfall/arcade"
	"bitfall/assets/paint"
	"bitfall/config/configtest"
)

// remapped is an image of w by h that takes each pixel from somewhere in another.
func remapped(from *image.RGBA, w, h int, source func(x, y int) (int, int)) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, w, h))
	for i := range w * h {
		img.SetRGBA(i%w, i/w, from.RGBAAt(source(i%w, i/w)))
	}
	return img
}

func TestTurnedAndStretchedPicturesKeepEveryPixel(t *testing.T) {
	const w, h = 320, 240
	v := stage(t, "versus", configtest.Settings(t), watcher(func(*arcade.View) {}))
	upright := shoot(t, openOffscreen(t, w, h), v)
	tube := arcade.Ratio{Width: 4, Height: 3}
	cases := []struct {
		display arcade.DisplaySettings
		w, h    int
		source  func(x, y int) (int, int)
	}{
		{arcade.DisplaySettings{Rotation: 90}, h, w, func(x, y int) (int, int) { return y, h - 1 - x }},
		{arcade.DisplaySettings{Rotation: 180}, w, h, func(x, y int) (int, int) { return w - 1 - x, h - 1 - y }},
		{arcade.DisplaySettings{Rotation: 270}, h, w, func(x, y int) (int, int) { return w - 1 - y, x }},
		{arcade.DisplaySettings{Mirror: true}, w, h, func(x, y int) (int, int) { return w - 1 - x, y }},
		{arcade.DisplaySettings{Mirror: true, Rotation: 90}, h, w, func(x, y int) (int, int) { return w - 1 - y, h - 1 - x }},
		{arcade.DisplaySettings{Aspect: tube}, 1920, h, func(x, y int) (int, int) { return x / 6, y }},
		{arcade.DisplaySettings{Aspect: arcade.Ratio{Width: 3, Height: 4}, Rotation: 90}, 2 * h, w,
			func(x, y int) (int, int) { return y, h - 1 - x/2 }},
	}
	for _, c := range cases {
		got := shoot(t, openOffscreen(t, c.w, c.h), restyled(v, func(d *arcade.DisplaySettings) {
			d.Rotation, d.Mirror, d.Aspect = c.display.Rotation, c.display.Mirror, c.display.Aspect
		}))
		if share := unlike(got, remapped(upright, c.w, c.h, c.source), 8); share > 0 {
			t.Errorf("%+v: %.2f%% of the pixels are wrong", c.display, 100*share)
		}
	}
}

func TestRedrawingOnlyChangesGivesTheWholePicture(t *testing.T) {
	settings := configtest.Settings(t, "attract.title_seconds = 2", "attract.demo_seconds = 5",
		"display.scanlines = true", "display.rotation = 270")
	thrifty, thorough := openOffscreen(t, 500, 650), openOffscreen(t, 500, 650)
	tick := idle(settings, thrifty, thorough)
	for frame := range 9 * second {
		v := tick()
		if frame%3 != 0 {
			continue
		}
		if thorough.canvas != nil {
			thorough.canvas.Spoil()
		}
		if share := unlike(shoot(t, thrifty, v), shoot(t, thorough, v), 0); share > 0 {
			t.Fatalf("on tick %d of %s, %.3f%% of the picture is stale", v.Age, v.Screen, 100*share)
		}
	}
}

func TestOverscanMarginHoldsOnlyScenery(t *testing.T) {
	const w, h, percent = 400, 300, 10
	for _, scene := range []string{"play", "versus", "operator", "scores", "howto"} {
		img := still(t, scene, w, h, fmt.Sprint("display.overscan = ", percent), `display.theme = "contrast"`)
		safe := image.Rect(w*percent/100, h*percent/100, w-w*percent/100, h-h*percent/100)
		var inside, outside int
		for i := range w * h {
			// This theme's scenery is dark, and all else is bright.
			if p := img.RGBAAt(i%w, i/w); max(p.R, p.G, p.B) > 150 && image.Pt(i%w, i/w).In(safe) {
				inside++
			} else if max(p.R, p.G, p.B) > 150 {
				outside++
			}
		}
		if outside > 0 || inside == 0 {
			t.Errorf("%s has %d bright pixels in the margin, and %d inside it", scene, outside, inside)
		}
	}
}

func TestScanlinesDarkenEveryOtherLine(t *testing.T) {
	plain, lined := still(t, "title", 640, 480), still(t, "title", 640, 480, "display.scanlines = true")
	for y := 200; y < 210; y++ {
		row := image.Rect(0, y, 640, y+1)
		share := unlike(plain.SubImage(row).(*image.RGBA), lined.SubImage(row).(*image.RGBA), 4)
		if dark := share > 0.9; dark != (y%2 == 1) || !dark && share > 0 {
			t.Errorf("%.0f%% of line %d is darker", 100*share, y)
		}
	}
}

func TestGridCanBeTurnedOff(t *testing.T) {
	lined := still(t, "play", 320, 240, "display.grid = true")
	if unlike(lined, still(t, "play", 320, 240, "display.grid = false"), 4) < 0.01 {
		t.Error("the grid makes no difference")
	}
}

func TestOddSizesDraw(t *testing.T) {
	for _, scene := range []string{"title", "select", "versus", "curve", "gameover"} {
		settings := configtest.Settings(t, `cabinet.name = "`+strings.Repeat("Å", 40)+`"`)
		v := stage(t, scene, settings, watcher(func(*arcade.View) {}))
		for _, size := range []image.Point{{MinSide, MinSide}, {1920, 240}, {121, 777}, {333, 331}} {
			view := restyled(v, func(d *arcade.DisplaySettings) { d.Overscan = arcade.MaxOverscan })
			if light := brightness(shoot(t, openOffscreen(t, size.X, size.Y), view)); light < 0.03 {
				t.Errorf("%s at %v is black", scene, size)
			}
		}
	}
	if _, err := newOffscreen(MinSide-1, 600); err == nil {
		t.Error("a picture too narrow to use was accepted")
	}
}

func TestExportedThemeLoadsBackToTheSamePicture(t *testing.T) {
	for _, name := range arcade.BuiltInThemes() {
		dir := filepath.Join(t.TempDir(), "mine")
		check(t, ExportTheme(name, dir))
		builtIn, o := openOffscreen(t, 1920, 1080), openOffscreen(t, 1920, 1080)
		for _, scene := range []string{"title", "versus"} {
			v := stage(t, scene, configtest.Settings(t, `display.theme = "`+name+`"`), watcher(func(*arcade.View) {}))
			want := shoot(t, builtIn, v)
			got := shoot(t, o, restyled(v, func(d *arcade.DisplaySettings) { d.Theme = arcade.Theme{Name: "mine", Dir: dir} }))
			// Blocks are scaled from the sheet, rather than drawn at their size.
			share := unlike(paint.Halve(got, got.Rect), paint.Halve(want, want.Rect), 48)
			if share > 0.01 || len(o.Warnings()) > 0 {
				t.Errorf("%s, %s: %.1f%% differs; warnings: %q", name, scene, 100*share, o.Warnings())
			}
		}
	}
}

func TestEditedThemeIsTakenUpWithTheNextSettings(t *testing.T) {
	t.Setenv("SDL_VIDEODRIVER", "dummy")
	dir := t.TempDir()
	settings := configtest.Settings(t, "display.grid = false")
	settings.Display.Theme = arcade.Theme{Name: "mine", Dir: dir}
	w := openWindow(t, settings, true)
	v := stage(t, "play", settings, w)
	settle(t, w, v)
	if len(w.Warnings()) != 1 || !strings.Contains(w.Warnings()[0], "theme.toml") {
		t.Errorf("an empty folder gave the warnings %q", w.Warnings())
	}

	check(t, os.WriteFile(filepath.Join(dir, "theme.toml"), []byte("colors.well = '#00ff00'"), 0o644))
	v = restyled(v, func(*arcade.DisplaySettings) {})
	settle(t, w, v)
	img := shoot(t, w, v)
	if green := bytes.Count(img.Pix, []byte{0, 255, 0, 255}); green < len(img.Pix)/4/20 || len(w.Warnings()) > 0 {
		t.Errorf("%d pixels have the well's new colour; warnings: %q", green, w.Warnings())
	}
}

func TestEditBehindALinkIsTakenUp(t *testing.T) {
	choice, target := arcade.Theme{Name: "mine", Dir: t.TempDir()}, filepath.Join(t.TempDir(), "shared.toml")
	check(t, os.WriteFile(target, nil, 0o644))
	check(t, os.Symlink(target, filepath.Join(choice.Dir, "theme.toml")))
	held := loadedTheme{}.updated(choice)
	if held.updated(choice).theme != held.theme {
		t.Error("an unchanged theme was loaded again")
	}
	check(t, os.WriteFile(target, []byte("colors.well = '#00ff00'"), 0o644))
	if held.updated(choice).theme.Colors.Well != paint.RGB(0x00ff00) {
		t.Error("the well's new colour was not taken up")
	}
}
