package render

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"

	"bitfall/arcade"
	"bitfall/config/configtest"
	"bitfall/internal/qrtest"
)

// scan reads the code that a phone finds in a part of a picture, or gives "".
func scan(tb testing.TB, picture *image.RGBA, part image.Rectangle) string {
	tb.Helper()
	return qrtest.Scan(tb, picture.SubImage(part))
}

// scanAll points a phone at the whole picture, and at each half of it either way.
func scanAll(tb testing.TB, picture *image.RGBA) (texts []string) {
	tb.Helper()
	w, h := picture.Rect.Dx(), picture.Rect.Dy()
	for _, part := range []image.Rectangle{
		picture.Rect, image.Rect(0, 0, w/2, h), image.Rect(w/2, 0, w, h),
		image.Rect(0, 0, w, h/2), image.Rect(0, h/2, w, h),
	} {
		if text := scan(tb, picture, part); text != "" && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	slices.Sort(texts)
	return texts
}

func codesIn(v *arcade.View) (texts []string) {
	for _, s := range v.Stations {
		for _, code := range []*arcade.QR{s.SignIn.Code, s.Results.Code} {
			if code != nil && !slices.Contains(texts, code.Text) {
				texts = append(texts, code.Text)
			}
		}
	}
	slices.Sort(texts)
	return texts
}

// withLargestCodes is a view with the codes of a hub that has a long address.
func withLargestCodes(tb testing.TB, v *arcade.View) *arcade.View {
	tb.Helper()
	larger := *v
	for i := range larger.Stations {
		for _, code := range []**arcade.QR{&larger.Stations[i].SignIn.Code, &larger.Stations[i].Results.Code} {
			if *code == nil {
				continue
			}
			text := strings.Replace((*code).Text, "198.51.100.200", "SCORES.THE-BAR-ON-THE-CORNER.EXAMPLE", 1)
			modules, err := qrcode.NewQRCodeWriter().EncodeWithoutHint(text, gozxing.BarcodeFormat_QR_CODE, 0, 0)
			check(tb, err)
			*code = &arcade.QR{Text: text, Side: modules.GetWidth()}
			for at := range modules.GetWidth() * modules.GetHeight() {
				if x, y := at%modules.GetWidth(), at/modules.GetWidth(); modules.Get(x, y) {
					(*code).Dark = append((*code).Dark, arcade.QRRun{X: x, Y: y, Length: 1})
				}
			}
		}
	}
	return &larger
}

func TestEveryCodeScansInEveryLayoutAt320x240(t *testing.T) {
	upright := func(d *arcade.DisplaySettings) { d.Rotation = 90 }
	table := func(d *arcade.DisplaySettings) { d.Cocktail = true }
	layouts := map[string]func(*arcade.DisplaySettings){
		"plain": func(*arcade.DisplaySettings) {}, "portrait": upright, "cocktail": table,
		"portrait cocktail":    func(d *arcade.DisplaySettings) { upright(d); table(d) },
		"portrait in overscan": func(d *arcade.DisplaySettings) { upright(d); d.Overscan = 5 },
		"overscan":             func(d *arcade.DisplaySettings) { d.Overscan = 5 },
		"scanlines":            func(d *arcade.DisplaySettings) { d.Scanlines = true },
	}
	for _, theme := range arcade.BuiltInThemes() {
		layouts[theme] = func(d *arcade.DisplaySettings) { d.Theme = arcade.Theme{Name: theme} }
	}
	type shot struct {
		name  string
		view  *arcade.View
		codes []string
	}
	var shots []shot
	for _, language := range []string{"en", "ja"} {
		settings := configtest.Settings(t, fmt.Sprintf("cabinet.languages = [%q]", language),
			"display.reduced_motion = true")
		for scene, count := range map[string]int{
			"signin": 1, "signintogether": 2, "signedin": 1, "battlesignin": 1, "gamecode": 1, "gamecodes": 1,
		} {
			v := stage(t, scene, settings, watcher(func(*arcade.View) {}))
			if len(codesIn(v)) != count {
				t.Fatalf("%s has the codes %q, want %d", scene, codesIn(v), count)
			}
			// The narrowest select shows its code by turns, and first.
			v.Stations[0].Age, v.Stations[1].Age = 3*second, 3*second
			shots = append(shots, shot{scene + " in " + language, v, codesIn(v)})
			if larger := withLargestCodes(t, v); language == "en" {
				shots = append(shots, shot{scene + " with a long address", larger, codesIn(larger)})
			}
		}
	}
	for name, layout := range layouts {
		o := openOffscreen(t, 320, 240)
		for _, s := range shots {
			if got := scanAll(t, shoot(t, o, restyled(s.view, layout))); !slices.Equal(got, s.codes) {
				t.Errorf("%s, %s: scanned %q, want %q", s.name, name, got, s.codes)
			}
		}
	}
}

func TestALoneCabinetShowsNoCode(t *testing.T) {
	for _, scene := range []string{"together", "gameover"} {
		if got := scanAll(t, still(t, scene, 320, 240)); len(got) > 0 {
			t.Errorf("%s shows %q", scene, got)
		}
	}
}

func TestDrawingACodeAllocatesNothing(t *testing.T) {
	for _, scene := range []string{"signintogether", "signedin", "gamecode"} {
		o := openOffscreen(t, 320, 240)
		v := stage(t, scene, configtest.Settings(t), o)
		draw := func() { check(t, o.Draw(v)) }
		draw()
		if allocations := testing.AllocsPerRun(20, draw); allocations > 0 {
			t.Errorf("%s: %v allocations a frame", scene, allocations)
		}
	}
}
