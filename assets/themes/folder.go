package themes

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/assets/typeface"
)

// Limits on a theme's files.
const (
	maxSide         = 8192
	keptSide        = 3072
	maxFileSize     = 64 << 20
	maxSettingsSize = 1 << 20
	maxBackgrounds  = 32
)

// The pictures of a theme, apart from its numbered backgrounds.
const (
	blocksFile = "blocks.png"
	logoFile   = "logo.png"
	panelFile  = "panel.png"
	panel1File = "panel1.png"
	panel2File = "panel2.png"
	well1File  = "well1.png"
	well2File  = "well2.png"
)

var errNoPart = errors.New("no part has that name")

func backgroundFile(index int) string { return fmt.Sprintf("background%d.png", index+1) }

func loadFolder(dir string) *Theme {
	reading := &Theme{}
	entries, err := os.ReadDir(dir)
	if err != nil {
		reading.warn("cannot read the folder %s: %v; using the built-in look", dir, cause(err))
	}
	var settings table
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), settingsFile) {
			source, err := readFile(filepath.Join(dir, entry.Name()), maxSettingsSize)
			if err != nil {
				reading.warn("%s: %v; it is ignored", entry.Name(), err)
			}
			settings = reading.parse(source)
		}
	}
	base := defaultName
	if name, set := settings["base"]; set {
		base = word(name)
	}
	t := Load(base, "")
	t.Warnings = append(t.Warnings, reading.Warnings...)
	t.apply(settings)
	t.loadFiles(dir, entries)
	if err == nil && !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), settingsFile) }) {
		t.warn("%s is missing from %s; using the built-in colours", settingsFile, dir)
	}
	return t
}

func (t *Theme) loadFiles(dir string, entries []fs.DirEntry) {
	var backgrounds [maxBackgrounds][]byte
	count := 0
	for _, entry := range entries {
		name, path := strings.ToLower(entry.Name()), filepath.Join(dir, entry.Name())
		var err error
		switch index, numbered := backgroundIndex(name); {
		case strings.HasPrefix(name, "."):
		case numbered:
			backgrounds[index], _, err = readPNG(path)
			count = max(count, index+1)
		case name == "font.ttf" || name == "font.otf":
			err = t.loadFont(path)
		case slices.Contains([]string{".png", ".jpg", ".jpeg", ".ttf", ".otf"}, filepath.Ext(name)):
			err = t.loadPicture(name, path)
		}
		switch {
		case errors.Is(err, errNoPart):
			t.warn("%s: %v, so it is ignored; use blocks, logo, panel, panel1, panel2, well1, well2 or background1 to 32, as .png, or font.ttf",
				entry.Name(), err)
		case err != nil:
			t.warn("%s: %v; using the built-in part", entry.Name(), err)
		}
	}
	if count > 0 {
		skies := t.Backgrounds
		t.Backgrounds = nil
		for i, file := range backgrounds[:count] {
			t.Backgrounds = append(t.Backgrounds, Background{Sky: skies[i%len(skies)].Sky, File: file})
		}
	}
}

// backgroundIndex reads a name such as background3.png. One with no number is the first.
func backgroundIndex(name string) (int, bool) {
	rest, prefixed := strings.CutPrefix(name, "background")
	digits, suffixed := strings.CutSuffix(rest, ".png")
	if digits == "" {
		digits = "1"
	}
	n, err := strconv.Atoi(strings.TrimLeft(digits, "-_ "))
	return n - 1, prefixed && suffixed && err == nil && n >= 1 && n <= maxBackgrounds
}

func (t *Theme) loadFont(path string) error {
	file, err := readFile(path, maxFileSize)
	if err != nil {
		return err
	}
	face, err := typeface.Parse(file)
	if err == nil {
		t.Face = face
	}
	return err
}

func (t *Theme) loadPicture(name, path string) error {
	target := map[string]**art.Picture{
		blocksFile: &t.Blocks, logoFile: &t.Logo, panelFile: &t.Panel,
		panel1File: &t.SeatPanels[0], panel2File: &t.SeatPanels[1], well1File: &t.Wells[0], well2File: &t.Wells[1],
	}[name]
	if target == nil {
		return errNoPart
	}
	_, img, err := readPNG(path)
	if err != nil {
		return err
	}
	size := img.Bounds().Size()
	if name == blocksFile && (size.X%art.Tiles != 0 || size.Y < size.X/art.Tiles) {
		return fmt.Errorf("it is %dx%d, but must be %d square blocks wide", size.X, size.Y, art.Tiles)
	}
	// Nothing is shown larger than this, so the rest would only take up memory and time.
	for ; max(size.X, size.Y) > keptSide; size = img.Bounds().Size() {
		img = paint.Halve(img, img.Bounds())
	}
	*target = &art.Picture{Image: img}
	return nil
}

func readPNG(path string) ([]byte, image.Image, error) {
	file, err := readFile(path, maxFileSize)
	if err != nil {
		return nil, nil, err
	}
	img, err := decodePNG(file)
	if err != nil {
		return nil, nil, err
	}
	return file, img, nil
}

func decodePNG(file []byte) (image.Image, error) {
	size, err := png.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return nil, errors.New("it is not a PNG file")
	}
	if max(size.Width, size.Height) > maxSide {
		return nil, fmt.Errorf("it is %dx%d, over %d pixels a side", size.Width, size.Height, maxSide)
	}
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("it is damaged (%w)", err)
	}
	return img, nil
}

// readFile looks before it opens, as opening a pipe would wait for ever.
func readFile(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, cause(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a plain file")
	case info.Size() > limit:
		return nil, fmt.Errorf("it is over %d MB", limit>>20)
	}
	file, err := os.ReadFile(path)
	return file, cause(err)
}

// cause drops the path from an error, for a message that names the file itself.
func cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
