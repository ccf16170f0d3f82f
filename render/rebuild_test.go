package render

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bitfall/arcade"
	"bitfall/assets/paint"
	"bitfall/config/configtest"
)

// smallWindow shows a scene until it has settled.
func smallWindow(t *testing.T, scene string, config ...string) (*Window, *arcade.View) {
	t.Setenv("SDL_VIDEODRIVER", "dummy")
	settings := configtest.Settings(t, config...)
	w, v := openWindow(t, settings, true), stage(t, scene, settings, watcher(func(*arcade.View) {}))
	w.window.SetSize(400, 300)
	settle(t, w, v)
	return w, v
}

// themeOf writes files into a folder, and returns the line of config that chooses it.
func themeOf(t *testing.T, files map[string][]byte) string {
	dir := t.TempDir()
	for name, content := range files {
		check(t, os.WriteFile(filepath.Join(dir, name), content, 0o644))
	}
	return fmt.Sprintf("display.theme = %q", dir)
}

func solidPNG(t *testing.T, hex uint32) []byte {
	img := image.NewRGBA(image.Rect(0, 0, 9, 9))
	paint.Rect(img, img.Rect, paint.RGB(hex))
	var file bytes.Buffer
	check(t, png.Encode(&file, img))
	return file.Bytes()
}

func TestAChangeShowsTheOldPictureAndThenTheNewWithEverySprite(t *testing.T) {
	w, v := smallWindow(t, "versus")
	for name, change := range map[string]func(*arcade.DisplaySettings){
		"theme":    func(d *arcade.DisplaySettings) { d.Theme.Name = "contrast" },
		"rotation": func(d *arcade.DisplaySettings) { d.Rotation = 90 },
		"overscan": func(d *arcade.DisplaySettings) { d.Overscan = 10 },
	} {
		before, old, meanwhile := shoot(t, w, v), w.canvas, 0
		v = restyled(v, change)
		for img := shoot(t, w, v); w.canvas == old; img = shoot(t, w, v) {
			meanwhile++
			if !bytes.Equal(img.Pix, before.Pix) {
				t.Fatalf("%s: the old picture was spoilt while the new one was painted", name)
			}
		}
		if meanwhile == 0 || w.canvas.Missing() || w.canvas.LateSprites() > 0 {
			t.Errorf("%s: after %d frames, sprites are missing (%t) or were painted on the frame loop (%d)",
				name, meanwhile, w.canvas.Missing(), w.canvas.LateSprites())
		}
		wantPicture(t, w, v, image.Pt(400, 300))
	}
}

func TestANewSizeFillsInWithoutPaintingOnTheFrameLoop(t *testing.T) {
	w, v := smallWindow(t, "title")
	for width := range int32(5) {
		w.window.SetSize(300+width, 420)
		drawWhile(t, w, v, func() bool { return false })
	}
	wantPicture(t, w, v, image.Pt(304, 420))
	if late := w.canvas.LateSprites(); late > 0 {
		t.Errorf("%d sprites were painted on the frame loop", late)
	}
}

func TestAChangeThatIsTakenBackLeavesNoTextures(t *testing.T) {
	w, v := smallWindow(t, "title")
	shown, textures := w.canvas, w.Textures()
	shoot(t, w, restyled(v, func(d *arcade.DisplaySettings) { d.Rotation = 180 }))
	during := w.Textures()
	shoot(t, w, v)
	if w.canvas != shown || during <= textures || w.Textures() != textures {
		t.Errorf("there were %d textures, then %d, and now %d", textures, during, w.Textures())
	}
}

func TestADamagedBackgroundGivesWayToTheLandscapeAndIsNamed(t *testing.T) {
	rotten := bytes.Replace(solidPNG(t, 0xFF0000), []byte("IDAT"), []byte("IDAT\xff\xff"), 1)
	w, v := smallWindow(t, "title", themeOf(t, map[string][]byte{"theme.toml": nil, "background1.png": rotten}))
	if got := w.ThemeWarnings(); len(got) != 1 || !strings.Contains(got[0].String(), "background1.png: it is damaged") {
		t.Errorf("got the warnings %q", got)
	}
	builtIn := restyled(v, func(d *arcade.DisplaySettings) { d.Theme = arcade.Theme{Name: "modern"} })
	if share := unlike(shoot(t, w, v), shoot(t, openOffscreen(t, 400, 300), builtIn), 12); share > 0.001 {
		t.Errorf("%.1f%% differs from the built-in theme", 100*share)
	}
}

func TestEachSeatHasItsOwnPanelPictureWhenTheColoursAreAlike(t *testing.T) {
	theme := themeOf(t, map[string][]byte{
		"theme.toml": []byte("colors = {accent = '#fff', player1 = '#fff', player2 = '#fff'}"),
		"panel.png":  solidPNG(t, 0x010101), "panel1.png": solidPNG(t, 0x020202), "panel2.png": solidPNG(t, 0x030303),
	})
	count := func(img *image.RGBA, level byte) int { return bytes.Count(img.Pix, []byte{level, level, level, 255}) }
	versus, menu := still(t, "versus", 640, 360, theme), still(t, "operator", 640, 360, theme)
	if first, other := count(versus, 2), count(versus, 3); min(first, other) < 1000 {
		t.Errorf("in versus, %d pixels are of the first seat's picture and %d of the second's", first, other)
	}
	if shared, seats := count(menu, 1), count(menu, 2); shared < 1000 || seats > 100 {
		t.Errorf("in the menu, %d pixels are of the shared picture and %d of the first seat's", shared, seats)
	}
}
