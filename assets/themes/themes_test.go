package themes

import (
	"bytes"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/text/encoding/unicode"

	"bitfall/arcade"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/assets/themes/folder"
	"bitfall/assets/themes/internal/picture"
	"bitfall/assets/typeface"
)

var update = flag.Bool("update", false, "rewrite assets/icon.png")

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encode(t *testing.T, img image.Image) string {
	t.Helper()
	var file bytes.Buffer
	check(t, png.Encode(&file, img))
	return file.String()
}

func solid(t *testing.T, w, h int, hex uint32) string {
	t.Helper()
	img := image.NewRGBA(image.Rect(0, 0, w, h))
	paint.Rect(img, img.Rect, paint.RGB(hex))
	return encode(t, img)
}

// themeWith writes names and contents, in turn, into a theme that starts with an empty theme.toml.
func themeWith(t *testing.T, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	files = append([]string{settingsFile, ""}, files...)
	for i := 0; i < len(files); i += 2 {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, files[i])), 0o755))
		check(t, os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o644))
	}
	return dir
}

func TestBuiltInThemesAreWholeAndDistinct(t *testing.T) {
	seen := map[art.Style]bool{}
	for _, name := range arcade.BuiltInThemes() {
		theme, err := loadBuiltIn(name)
		check(t, err)
		if len(theme.Faults().English) > 0 || len(theme.Backgrounds) < 4 || seen[theme.Style] {
			t.Errorf("%s has style %d, %d backgrounds and the warnings %q",
				name, theme.Style, len(theme.Backgrounds), theme.Faults().English)
		}
		seen[theme.Style] = true
	}
}

func TestContrastPiecesDifferWithoutTheirColours(t *testing.T) {
	theme := Load("contrast", "")
	for _, size := range []int{9, 18, 44} {
		seen := map[string]int{}
		for tile := range art.Tiles {
			block := theme.Block(tile, art.Settled, size)
			block.Color = paint.White()
			pixels := string(block.Paint().Pix)
			if other, same := seen[pixels]; same {
				t.Errorf("at %d pixels, tiles %d and %d look alike", size, other, tile)
			}
			seen[pixels] = tile
		}
	}
}

func TestSettingsAsPeopleSaveThem(t *testing.T) {
	const clean = "base = \"pixel\"\n[colors]\ntext = \"#ff8800\"\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	check(t, err)
	for name, text := range map[string]string{
		"clean":        clean,
		"Notepad":      "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":       wide,
		"Windows-1252": "# caf\xe9\n" + clean,
		"any case":     "BASE = ' Pixel '\nColours.Text = 'F80'",
		"no quotes":    "base = pixel\n[colors]\ntext = #FF8800 # orange",
		"old Mac":      strings.ReplaceAll(clean, "\n", "\r"),
		"curly quotes": "base = “pixel”\ncolors = { text = “#FF8800” }",
	} {
		theme := Load("mine", themeWith(t, settingsFile, text))
		if theme.Style != art.Pixel || theme.Colors.Text != paint.RGB(0xFF8800) || len(theme.Warnings) > 0 {
			t.Errorf("%s: style %d, text %v, warnings %q", name, theme.Style, theme.Colors.Text, theme.Warnings)
		}
	}
}

func TestEachFaultIsNamedAndTheBuiltInPartStandsIn(t *testing.T) {
	good := solid(t, 16, 16, 0xFF0000)
	cases := []struct{ file, content, want string }{
		{settingsFile, "\n\n[colors]\ntext = '#fff", "theme.toml: line 4: the file is ignored"},
		{settingsFile, "colors.text = 'mauve'", `colors.text: "mauve" is not a colour`},
		{settingsFile, "colors.txet = '#fff'", "unknown key colors.txet"},
		{settingsFile, "style = 'glossy'\nStyle = 'flat'", "line 2: Style is set twice"},
		{settingsFile, "colors = 3", "colors should be a table"},
		{settingsFile, "stile = 'flat'", "unknown key stile"},
		{settingsFile, "style = 'shiny'", "use glossy, pixel, flat"},
		{settingsFile, "base = 'neon'", `no built-in theme is called "neon"`},
		{settingsFile, "a = " + strings.Repeat("[", 100_000), "over 32 deep"},
		{settingsFile, strings.Repeat("#", 2<<20), "larger than 1 MB"},
		{"logo.png", "", "logo.png: it is empty"},
		{"logo.png", good[:len(good)-20], "logo.png: it is damaged"},
		{"logo.png", solid(t, picture.MaxSide+1, 1, 0), "over 8192 pixels a side"},
		{"blocks.png", solid(t, 30, 30, 0), "must be 8 square blocks wide"},
		{"background1.png", "junk", "background1.png: it is not a PNG, JPEG, WebP, BMP or GIF"},
		{"background1.png", good[:len(good)-20], "background1.png: it is damaged"},
		{"background33.png", good, "numbered from 1 to 32"},
		{"lgoo.png", good, "lgoo.png: no part has that name; did you mean logo.png?"},
		{"sunset.webp", good, "sunset.webp: no part has that name; use blocks"},
		{"coin.mp3", "", "belongs in the folder sounds or music"},
		{"Arcade.OTF", string(gomono.TTF), "name it font.otf"},
		{"font.woff2", "wOF2", "it is a web font"},
		{"font.ttf", "junk", "font.ttf: it is not a TrueType"},
	}
	modern := Load("modern", "")
	for _, c := range cases {
		theme := Load("mine", themeWith(t, c.file, c.content))
		if len(theme.Warnings) != 1 || !strings.Contains(theme.Warnings[0], c.want) {
			t.Errorf("got %q, want one warning with %q", theme.Warnings, c.want)
		}
		if theme.Colors != modern.Colors || theme.Logo != nil || theme.Blocks != nil || theme.Backgrounds[0].HasPicture() {
			t.Errorf("after %q, the theme is not the built-in one", c.want)
		}
	}
}

func TestFilesThatMustNotBeRead(t *testing.T) {
	dir := themeWith(t, "logo.png", "")
	check(t, os.Truncate(filepath.Join(dir, "logo.png"), folder.MaxFileSize+1))
	check(t, syscall.Mkfifo(filepath.Join(dir, "panel.png"), 0o644))
	check(t, os.Symlink("gone", filepath.Join(dir, "well1.png")))
	got := strings.Join(append(Load("mine", dir).Warnings, Load("mine", filepath.Join(dir, "absent")).Warnings...), "\n")
	for _, want := range []string{
		"logo.png: it is over 64 MB", "panel.png: it is not a plain file", "well1.png: no such file",
		"absent: the folder cannot be read",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no warning has %q:\n%s", want, got)
		}
	}
}

func TestPicturesAndAFontReplaceTheirParts(t *testing.T) {
	theme := Load("mine", themeWith(t,
		"Logo.PNG", solid(t, 4000, 1000, 0xFF0000), "blocks.png", solid(t, 64, 8, 0x00FF00),
		"well2.png", solid(t, 9, 9, 0x0000FF), "background2.png", solid(t, 30, 40, 0x123456),
		"font.ttf", string(gomono.TTF), "._logo.png", "junk", "notes.txt", "hello"))
	if len(theme.Warnings) > 0 || len(theme.Backgrounds) != 2 || theme.Backgrounds[0].File != nil {
		t.Fatalf("%d backgrounds, and the warnings %q", len(theme.Backgrounds), theme.Warnings)
	}
	for want, img := range map[uint32]*image.RGBA{
		0xFF0000: theme.Wordmark("ANY", 100, 100).Paint(),
		0x00FF00: theme.Block(3, art.Live, 20).Paint(),
		0x0000FF: theme.WellFrame(1, 12, 12).Paint(),
		0x123456: theme.Backgrounds[1].Cover(64, 36, theme.Style),
	} {
		if got := paint.Color(img.RGBAAt(5, 5)); got != paint.RGB(want) {
			t.Errorf("got %v, want %06x", got, want)
		}
	}
	if ghost := theme.Block(3, art.Ghost, 20).Paint(); ghost.Opaque() {
		t.Error("a sheet with no row of ghosts made a solid ghost")
	}
	if cut := (typeface.Cut{Size: 20}); theme.Face.Advance('i', cut) != theme.Face.Advance('W', cut) {
		t.Error("the monospaced font is not in use")
	}
}

func TestExportOverwritesNothing(t *testing.T) {
	dir := themeWith(t, settingsFile, "# mine")
	err := Export("pixel", dir)
	entries, _ := os.ReadDir(dir)
	if err == nil || !strings.Contains(err.Error(), settingsFile) || len(entries) != 1 {
		t.Errorf("got %v, and %d files", err, len(entries))
	}
	if err := Export("neon", t.TempDir()); err == nil {
		t.Error("an unknown theme was exported")
	}
}

func TestTheManualsExampleLoads(t *testing.T) {
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", "themes.md"))
	check(t, err)
	_, example, _ := strings.Cut(string(page), "```toml\nbase")
	example, _, _ = strings.Cut(example, "```")
	theme := Load("mine", themeWith(t, settingsFile, "base"+example))
	if len(theme.Warnings) > 0 || len(theme.Backgrounds) != 1 ||
		theme.Backgrounds[0].Sky.Land != art.Terraces || theme.Colors.Well.A != 0xC0 {
		t.Errorf("got %+v", theme)
	}
}

// The first release's export must load in every later one.
func TestVersion1ThemeLoads(t *testing.T) {
	theme := Load("v1", filepath.Join("testdata", "v1"))
	if len(theme.Warnings) > 0 || theme.Style != art.Pixel ||
		theme.Pieces[0] != paint.RGB(0xF05038) || theme.Backgrounds[0].File == nil {
		t.Errorf("style %d, first piece %v, warnings %q", theme.Style, theme.Pieces[0], theme.Warnings)
	}
	for _, loaded := range []*art.Picture{
		theme.Blocks, theme.Logo, theme.Panel, theme.SeatPanels[0], theme.SeatPanels[1], theme.Wells[0], theme.Wells[1],
	} {
		if loaded == nil {
			t.Error("a picture was not loaded")
		}
	}
}

func TestPackagedIconIsCurrent(t *testing.T) {
	path, want := filepath.Join("..", "icon.png"), Icon(256)
	if *update {
		check(t, os.WriteFile(path, []byte(encode(t, want)), 0o644))
	}
	file, err := os.ReadFile(path)
	check(t, err)
	decoded, err := png.Decode(bytes.NewReader(file))
	check(t, err)
	got := image.NewNRGBA(want.Rect)
	draw.Draw(got, got.Rect, decoded, image.Point{}, draw.Src)
	different := 0
	for i := range got.Pix {
		if max(got.Pix[i], want.Pix[i])-min(got.Pix[i], want.Pix[i]) > 8 {
			different++
		}
	}
	if different > len(got.Pix)/1000 {
		t.Error("the icon has changed; run go test ./assets/themes -update")
	}
}
