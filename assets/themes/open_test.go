package themes

import (
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/assets/themes/folder"
)

func open(dir string) *Theme { return Open("mine", dir, folder.List(dir)) }

func colourAt(img *image.RGBA, x, y int) paint.Color { return paint.Color(img.RGBAAt(x, y)) }

func TestABackgroundGoesByItsContentUnderAnyName(t *testing.T) {
	for _, name := range []string{
		"background1.jpg", "BACKGROUND1.WEBP", "background1", "background.png", "Background 01.png.jpeg", "background_1.dat",
	} {
		theme := open(themeWith(t, name, solid(t, 8, 8, 0x123456)))
		img := theme.Backgrounds[0].Cover(16, 9, art.Glossy)
		if img == nil || colourAt(img, 5, 5) != paint.RGB(0x123456) || len(theme.Warnings) > 0 {
			t.Errorf("%s is not used; warnings: %q", name, theme.Warnings)
		}
	}
}

func TestAnUnzippedThemeLoads(t *testing.T) {
	dir := themeWith(t, "Neon/Theme.toml.txt", "style = flat", "Neon/logo.png", solid(t, 9, 3, 0),
		"__MACOSX/Neon/._logo.png", "junk", "Neon/README.md", "hello", "preview.png", solid(t, 1, 1, 0))
	check(t, os.Remove(filepath.Join(dir, settingsFile)))
	if theme := open(dir); theme.Style != art.Flat || theme.Logo == nil || len(theme.Warnings) > 0 {
		t.Errorf("style %d, logo %v, warnings %q", theme.Style, theme.Logo, theme.Warnings)
	}
}

func TestCheckNamesEveryUnusedFileAndNoOther(t *testing.T) {
	red, blue := solid(t, 8, 8, 0xFF0000), solid(t, 8, 8, 0x0000FF)
	rotten := strings.Replace(red, "IDAT", "IDAT\xff\xff", 1)
	dir := themeWith(t, "logo.png", red, "logo.jpg", blue, "logo.psd", "8BPS", "panel.png", "junk", "panel.gif", blue,
		"well1.png.bak", red, "background1.png", red, "background2.png", rotten, "art/well2.png", red,
		"readme.txt", "", "more.zip", "", ".DS_Store", "", "sounds/nonsense.wav", "")
	got := map[string]string{}
	for _, unused := range Check(dir) {
		got[unused.File], _, _ = strings.Cut(unused.Reason, " (")
	}
	want := map[string]string{
		"logo.jpg":  "logo.png is used instead; remove one of them",
		"logo.psd":  "logo.png is used instead; remove one of them",
		"panel.png": "it is not a PNG, JPEG, WebP, BMP or GIF picture", "background2.png": "it is damaged",
		"art/well2.png": "only the folders sounds and music are read; move it beside theme.toml",
		"well1.png.bak": "it is no part of a theme", "readme.txt": "it is no part of a theme",
		"more.zip": "it is an archive; unpack it",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	theme := open(dir)
	if colourAt(theme.Wordmark("", 8, 8).Paint(), 0, 0) != paint.RGB(0xFF0000) ||
		theme.Panel == nil || theme.Wells[0] != nil {
		t.Error("the wrong one of two files is used")
	}
	if len(theme.Warnings) != 3 {
		t.Errorf("the operator should hear of logo.jpg, panel.png and art/well2.png, but got %q", theme.Warnings)
	}
}

func TestABackgroundIsReadOnlyWhenShownAndThenItsFaultIsNamedOnce(t *testing.T) {
	dir := themeWith(t, "background1.png", solid(t, 8, 8, 0xFF0000))
	theme := open(dir)
	background := &theme.Backgrounds[0]
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if background.Picture(stopped, 8, 8, art.Glossy) != nil || len(theme.Faults().English) > 0 {
		t.Errorf("a picture that was no longer wanted was read, or blamed: %q", theme.Faults().English)
	}
	check(t, os.WriteFile(filepath.Join(dir, "background1.png"), []byte(solid(t, 90, 90, 0x00FF00)), 0o644))
	if img := background.Cover(8, 8, art.Glossy); img == nil || colourAt(img, 0, 0) != paint.RGB(0x00FF00) {
		t.Error("the picture was not read from the disk")
	}
	check(t, os.Remove(filepath.Join(dir, "background1.png")))
	for range 2 {
		img, want := background.Cover(8, 8, art.Glossy), []string{"Theme: background1.png: no such file or folder"}
		if img != nil || !cmp.Equal(theme.Faults().English, want) {
			t.Errorf("got the warnings %q", theme.Faults().English)
		}
	}
}

func TestPanelPicturesGoBySeatWhateverTheColours(t *testing.T) {
	theme := open(themeWith(t, settingsFile, "colors = {accent = '#fff', player1 = '#fff', player2 = '#fff'}",
		"panel.png", solid(t, 9, 9, 1), "panel1.png", solid(t, 9, 9, 2), "panel2.png", solid(t, 9, 9, 3)))
	for want, frame := range map[uint32]art.Frame{
		1: theme.SharedPanelFrame(theme.Colors.Accent, 6, 6),
		2: theme.SeatPanelFrame(0, 6, 6), 3: theme.SeatPanelFrame(1, 6, 6),
	} {
		if got := colourAt(frame.Paint(), 2, 2); got != paint.RGB(want) {
			t.Errorf("got %v, want picture %d", got, want)
		}
	}
}

func TestLargeAndOddlyShapedPicturesAreKeptSmallAndStillPaint(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {8192, 1}, {8, 8192}, {4008, 501}} {
		file := solid(t, size.X, size.Y, 0xFF0000)
		theme := open(themeWith(t, "logo.png", file, "blocks.png", file, "panel.png", file, "background1.png", file))
		theme.Wordmark("", 300, 100).Paint()
		theme.SeatPanelFrame(0, 12, 48).Paint()
		if got := colourAt(theme.Backgrounds[0].Cover(64, 36, art.Glossy), 63, 35); got != paint.RGB(0xFF0000) {
			t.Errorf("%v: the background's corner is %v", size, got)
		}
		if kept := theme.Panel.Bounds().Size(); max(kept.X, kept.Y) > keptFrameSide {
			t.Errorf("%v: a frame is kept at %v", size, kept)
		}
		if isSheet := size.X%8 == 0 && size.Y >= size.X/8; isSheet != (theme.Blocks != nil) {
			t.Errorf("%v: warnings %q", size, theme.Warnings)
		} else if isSheet && colourAt(theme.Block(7, art.Settled, 20).Paint(), 19, 19) != paint.RGB(0xFF0000) {
			t.Errorf("%v: the last block is not from the sheet", size)
		}
	}
}

func TestWarningsAreBoundedAndSafeToPrint(t *testing.T) {
	files := []string{"\x1b[2J.png", ""}
	for i := range 3 * maxWarnings {
		files = append(files, fmt.Sprintf("photo%d.jpg", i), "")
	}
	dir := themeWith(t, files...)
	warnings := open(dir).Warnings
	if len(warnings) != maxWarnings+1 || strings.Contains(warnings[0], "\x1b") || len(Check(dir)) != len(files)/2 {
		t.Errorf("%d warnings, the first %q, and %d files checked", len(warnings), warnings[0], len(Check(dir)))
	}
}

// FuzzSettings checks that any theme.toml leaves a theme that paints, and warnings of one line each.
func FuzzSettings(f *testing.F) {
	for _, name := range []string{"modern", "pixel"} {
		source, _ := builtInFiles.ReadFile(name + ".toml")
		f.Add(source[:900])
	}
	f.Add([]byte("base = [pixel]\nbackgrounds = [1, {land = tunnel, sun = #fff}]\n[[colors]]\n'a\\n' = 1"))
	f.Fuzz(func(t *testing.T, source []byte) {
		r := settingsReader{file: settingsFile, faults: new(faultList)}
		root := r.parse(source)
		theme := r.base(root)
		theme.faults = r.faults
		r.apply(theme, root)
		theme.Block(0, art.Live, 4).Paint()
		var landscape art.Backdrop
		landscape.Plan(theme.Backgrounds[0].Sky, theme.Style, 8, 8)
		landscape.Paint(image.NewRGBA(image.Rect(0, 0, 8, 8)))
		for _, warning := range theme.Faults().English {
			if strings.ContainsAny(warning, "\n\r\x1b") || len(warning) > 8000 {
				t.Errorf("%q cannot be shown", warning)
			}
		}
	})
}
